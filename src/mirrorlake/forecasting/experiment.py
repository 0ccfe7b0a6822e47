"""The series of an experiment that reads files, each with its split, at one sweep point."""

import dataclasses
import hashlib
import json
import logging
import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from mirrorlake import limits
from mirrorlake.checks import check_integer
from mirrorlake.config import specs
from mirrorlake.continuous.arguments import get_first_row
from mirrorlake.forecasting.export import drop_bounds
from mirrorlake.forecasting.series import RawSeries
from mirrorlake.forecasting.settings import Settings
from mirrorlake.forecasting.split import MAX_TRAIN_ROWS, Split
from mirrorlake.io import labels, netcdf
from mirrorlake.io.series import read_series
from mirrorlake.io.steps import get_time_step
from mirrorlake.signals.generation import generate_input_noise, generate_source, transform_source


class ExperimentSeries:
    """Reads each file once. `paths` begins with the files of the signals, in their order."""

    def __init__(
        self, signals: Sequence[specs.SignalSpec], paths: Sequence[str], log_warnings: bool = False
    ) -> None:
        sources = {i: x.source for i, x in enumerate(signals) if isinstance(x.source, specs.SeriesFile)}
        self._paths = dict(zip(sources, paths, strict=False))
        with warnings.catch_warnings(record=True, action="always", category=UserWarning) as caught:
            self._frames = {
                i: drop_bounds(read_series(self._paths[i], **x.options)) for i, x in sources.items()
            }
        for message in dict.fromkeys(str(warning.message) for warning in caught if log_warnings):
            logging.warning("mirrorlake: %s", message)
        labels.extract_labels(list(self._frames.values()))
        self._sources = {
            i: dataclasses.replace(source, file=hashlib.sha256(Path(self._paths[i]).read_bytes()).hexdigest())
            for i, source in sources.items()
        }

    def get_dt(self, point: specs.ForecastPoint) -> float:
        return point.dt or get_time_step(next(iter(self._frames.values())).index)

    def read_choice(self, path: str, point: specs.ForecastPoint) -> tuple[Settings, int]:
        """Return the chosen settings, overridden by those that `point` gives, and the horizon."""
        with netcdf.open_file(path, "settings") as file:
            chosen = Settings(**json.loads(file.chosen))
            return chosen.replace(**point.fixed, dt=self.get_dt(point)), int(file.horizon)

    def build_series(
        self, point: specs.ForecastPoint, horizon: int | None = None
    ) -> tuple[list[pd.DataFrame], list[RawSeries]]:
        """Return each source with its labels, and the signal made from it. `t_predict` takes precedence over `horizon`."""
        dt = self.get_dt(point)
        listen = None if point.t_listen is None else get_first_row(point.t_listen, dt)
        if point.t_predict is not None and not (horizon := round(point.t_predict / dt)):
            raise ValueError(f"t_predict must be at least one step, dt = {dt:g}, got {point.t_predict:g}")
        train_rows = [round(t_train / dt) + 1 if t_train else None for t_train in point.t_train]
        signals = [
            dataclasses.replace(x, source=self._sources.get(i, x.source)) for i, x in enumerate(point.signals)
        ]
        frames = []
        for i, (signal, row_count) in enumerate(zip(signals, train_rows, strict=True)):
            # A system runs as long as the longest file, or as its training and its test need.
            count = min(max(map(len, self._frames.values())), MAX_TRAIN_ROWS)
            if row_count:
                count = (listen or 200) + row_count + max(row_count // 4, 2 * (horizon or 0))
            source = signal.source
            frames.append(
                self._frames[i]
                if isinstance(source, specs.SeriesFile)
                else _generate_frame(source, dt, count)
            )
        if len(widths := {frame.shape[1] for frame in frames}) > 1:
            raise ValueError(f"the signals must all have the same number of variables, got {sorted(widths)}")

        def split_frame(i: int, horizon: int | None) -> RawSeries:
            try:
                split = Split.from_shape(
                    len(frames[i]), frames[i].shape[1], horizon, None, listen, train_rows[i]
                )
                return RawSeries.from_frame(frames[i], split)
            except ValueError as error:
                unit = f" (one row is dt = {dt:g} of t_listen, t_train and t_predict)"
                unit *= any([train_rows[i], listen, horizon])
                raise ValueError(f"{self._paths.get(i, f'signal {i + 1}')}: {error}{unit}") from None

        horizon = min(split_frame(i, horizon).split.horizon for i in range(len(frames)))
        us = [transform_source(frame.to_numpy(), x) for frame, x in zip(frames, signals, strict=True)]
        noises = generate_input_noise(us, signals, point.noise) if point.noise else [None] * len(us)
        series = []
        for i, x in enumerate(signals):
            factor, offset = x.sign * np.array([*np.broadcast_arrays(x.scale, x.shift)], float)
            sample = split_frame(i, horizon)._replace(u=us[i], factor=factor, offset=offset)
            series.append(sample._replace(weight=point.weight[i], input_noise=noises[i]))
        return frames, series


def _generate_frame(source: specs.Circle | specs.Flow, dt: float, sample_count: int) -> pd.DataFrame:
    u = generate_source(
        source, dt, check_integer("the number of samples", sample_count, maximum=limits.MAX_SAMPLES)
    )
    return pd.DataFrame(
        u, pd.Index(dt * np.arange(len(u)), name="t"), [f"x{j + 1}" for j in range(u.shape[1])]
    )
