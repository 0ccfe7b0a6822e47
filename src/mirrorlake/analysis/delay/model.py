"""Regression with a delay line from Python. It makes the same calls as the workflow's scripts."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from pydantic import ValidationError

from mirrorlake.analysis.delay.driving import DrivenLine
from mirrorlake.analysis.delay.regression import build_regression_problem, standardise_columns, to_frame
from mirrorlake.analysis.delay.tasks import TRAIN
from mirrorlake.analysis.delay.training import train_regression
from mirrorlake.checks import Array
from mirrorlake.config.delay import RegressionSettings
from mirrorlake.config.delay_batches import DelayBatches
from mirrorlake.config.errors import to_config_error
from mirrorlake.delay.line import DelayLine
from mirrorlake.delay.states import view_states


@dataclass(frozen=True, eq=False)
class DelayModel:
    """A trained line, y(t) = x(t)·w + c. `y` is its output on the test rows, and the scores are NRMSEs."""

    line: DelayLine
    w: Array = field(repr=False)
    c: Array = field(repr=False)
    y: Array = field(repr=False)
    validation: float
    test: float
    baseline: float
    ridge: float
    _driven: DrivenLine = field(repr=False)
    _training_inputs: pd.DataFrame = field(repr=False)

    def predict(self, u: ArrayLike) -> Array:
        """The output, of shape (rows, outputs), for inputs that follow the last row of the training call."""
        frame, expected = to_frame("input", u), self._training_inputs
        names, expected_names = list(frame.columns), list(expected.columns)
        if len(names) != len(expected_names) or (names != expected_names and {*names} == {*expected_names}):
            raise ValueError(f"u must have the columns {expected_names}, got {names}")
        scaled = standardise_columns(frame.to_numpy(), np.ascontiguousarray(expected))
        return self._driven.predict_output(self.w, self.c, scaled)


def train_delay_line(u: ArrayLike, target: ArrayLike, **settings: Any) -> DelayModel:
    """Fit a line whose output at row t, for `u` up to that row, is row t of `target`.

    Both have a row for each time and a column for each variable, or are 1-D. `settings` are the keys of a
    `delay_regression` experiment, without `input`, `target`, `draws` and `sweep`.
    """
    for key in sorted(settings.keys() & {"draws", "sweep"}):
        raise ValueError(f"{key} applies only in the config, got {key} = {settings[key]!r}")
    try:
        stages = DelayBatches(RegressionSettings.model_validate(settings)).entries
    except ValidationError as error:
        raise to_config_error(error, "settings") from None
    specs: list[Any] = [entry.spec for batches in stages.values() for (entry,) in batches.values()]
    problem_spec, line_spec, weights = specs
    problem = build_regression_problem(u, target, problem_spec)
    driven = DrivenLine(problem, line_spec)
    x = view_states(driven.compute_sequences(), driven.line.nodes, driven.line.hold)
    loop = driven.predict_held_out if line_spec.output_feedback else None
    result: dict[str, Any] = train_regression(problem, x, weights.readout, weights.ridge, weights.delta, loop)
    return DelayModel(
        line=driven.line,
        **{name: result[name] for name in ("w", "c", "y", "validation", "test", "baseline")},
        ridge=result.get("ridge_used", weights.ridge),
        _driven=driven,
        _training_inputs=to_frame("input", u)[problem.part == TRAIN],
    )
