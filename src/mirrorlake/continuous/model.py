"""A trained reservoir."""

import json
import os
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from mirrorlake import limits
from mirrorlake.checks import Array, check_array, check_integer
from mirrorlake.continuous import arguments, closed_loop, tracing, vector_field
from mirrorlake.continuous.dynamics import RESERVOIR_KEYS
from mirrorlake.continuous.network import Network
from mirrorlake.continuous.reservoir import Reservoir
from mirrorlake.io import labels
from mirrorlake.io.formats import READOUT_DIMENSIONS
from mirrorlake.progress import show_progress

if TYPE_CHECKING:
    from scipy.sparse.linalg import LinearOperator

Start = Any  # The index of a training signal, or a state as an array or a labelled row.
TRAINING_KEYS = ("t_listen", "beta", "input_noise")
_MAX_SILENT_RUNS = 10_000  # Of several models from several starts.


@dataclass(frozen=True, eq=False)
class Model:
    """û = W⁽¹⁾r + W⁽²⁾r² + bias, Eq. (4), with the state in which each training signal left the reservoir."""

    reservoir: Reservoir
    dt: float
    w_linear: Array = field(repr=False)
    w_square: Array = field(repr=False)
    bias: Array = field(repr=False)
    last_states: Array = field(repr=False)
    labels: list[Any] | None = field(default=None, repr=False)
    # None if the file that the model came from does not record them.
    t_listen: float | None = None
    beta: float | None = None
    input_noise: float | Array | None = None

    def predict(self, duration: float, start: Start = 0) -> Any:
        """Run Eq. (8) for round(duration / dt) steps. The first row is one step after the start.

        `start` is the index of the training signal to continue, or a state such as a row of `listen`.
        """
        return predict(self, duration, [start])[0]

    def lyapunov(self, duration: float, start: Start = 0, count: int = 1) -> Array:
        """The `count` largest Lyapunov exponents of Eq. (8). The first quarter of the run aligns the tangents."""
        return lyapunov(self, duration, [start], count)[0]

    def predict_states(self, duration: float, start: Start = 0) -> Array:
        """r(t), one row for each row of `predict`. The last row can be a later `start`."""
        return tracing.predict_states(self._build_job(duration, start, 0))

    def compute_field(self, r: ArrayLike) -> Array:
        """ṙ of Eq. (8), at a state or at each row of an array of states."""
        return vector_field.compute_field(self.reservoir, self.w_linear, self.w_square, self.bias, r)

    def compute_jacobian(self, r: ArrayLike) -> "LinearOperator":
        """∂ṙ/∂r of Eq. (8) at a state, as a SciPy operator. `J @ np.eye(size)` is the dense matrix."""
        return vector_field.compute_jacobian(self.reservoir, self.w_linear, self.w_square, self.bias, r)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model, matrices included, as netCDF."""
        from mirrorlake.io import netcdf

        settings = {key: getattr(self.reservoir, key) for key in RESERVOIR_KEYS}
        settings |= {key: x for key in ("dt", *TRAINING_KEYS) if (x := getattr(self, key)) is not None}
        attributes = {key: x for key, x in settings.items() if not np.ndim(x)} | {
            "labels": json.dumps(self.labels),
            "precision": self.reservoir.precision,
        }
        if self.reservoir.input_interpolation == "hold":
            attributes["input_interpolation"] = "hold"
        arrays = {name: (dimensions, getattr(self, name)) for name, dimensions in READOUT_DIMENSIONS.items()}
        arrays |= {key: (("variable",), x) for key, x in settings.items() if np.ndim(x)}
        with netcdf.create_file(path, "model", attributes) as file:
            netcdf.write_variables(file, {**self.reservoir.network.to_variables(), **arrays})

    def _build_job(self, duration: float, start: Start, count: int) -> closed_loop.PredictionJob:
        size = self.reservoir.size
        if hasattr(start, "__len__") and not isinstance(start, str):
            state = check_array("start", start, ndim=(1,))
            if len(state) != size:
                raise ValueError(f"start must be a state of {size} neurons, got shape {state.shape}")
        else:
            state = self.last_states[check_integer("start", start, maximum=len(self.last_states) - 1)]
        sample_count = arguments.count_samples("duration", duration, self.dt)
        count = check_integer("count", count, maximum=size)
        readout = self.w_linear, self.w_square, self.bias
        return closed_loop.PredictionJob(self.reservoir, *readout, state, self.dt, sample_count, count)


def load(path: str | os.PathLike[str]) -> Model:
    """Read a model that `Model.save` wrote."""
    from mirrorlake.io import netcdf

    with netcdf.open_file(path, "model") as file:
        values = vars(file) | {name: x[:] for name, x in file.variables.items()}
        return build_model(Network.from_variables(file), values, json.loads(values["labels"]))


def build_model(network: Network, values: Mapping[Any, Any], signal_labels: list[Any] | None = None) -> Model:
    """`values` holds the readout and the settings, as a saved model or a point of a readout file does."""
    keys = values.keys() & {*RESERVOIR_KEYS, "dt", *TRAINING_KEYS, *READOUT_DIMENSIONS}
    fields: dict[str, Any] = {
        key: values[key] if np.ndim(values[key]) else float(values[key]) for key in keys
    }
    precision = str(values.get("precision", "double"))  # Format 1 has no other.
    reservoir = Reservoir(network, **{key: fields.pop(key) for key in RESERVOIR_KEYS}, precision=precision)
    if "input_interpolation" in values:  # Stored only if it is "hold", or swept.
        reservoir = reservoir.replace(input_interpolation=str(values["input_interpolation"]))
    return Model(reservoir, **fields, labels=signal_labels)


def predict(models: Model | list[Model], duration: float, starts: Start | list[Start] = 0) -> list[Any]:
    """Many predictions at once: one for each model and each start, model by model.

    `starts` is one start, a list of them, an array of indices, or an array with one state in each row.
    """
    return [
        run.u_hat
        if hasattr(start, "__len__") or not model.labels
        else labels.label_prediction(model.labels[int(start)], run.u_hat)
        for model, start, run in _run_jobs("predicting", models, duration, starts, 0)
    ]


def lyapunov(
    models: Model | list[Model], duration: float, starts: Start | list[Start] = 0, count: int = 1
) -> list[Array]:
    """Many sets of exponents at once, in the order of `predict`."""
    count = check_integer("count", count, minimum=1)
    return [run.exponents for _, _, run in _run_jobs("Lyapunov exponents", models, duration, starts, count)]


def _run_jobs(
    description: str, models: Model | list[Model], duration: float, starts: Start | list[Start], count: int
) -> list[tuple[Model, Start, closed_loop.PredictionResult]]:
    model_list = arguments.ensure_list("models", models, Model)
    if isinstance(starts, range) or getattr(starts, "ndim", 0) > 0:
        array = np.asarray(starts)  # One dimension holds indices, unless it can be a state.
        if array.ndim == 2 or (array.dtype.kind in "iu" and len(array) != model_list[0].reservoir.size):
            starts = list(array)
    start_list = arguments.ensure_list("starts", starts, object)
    sample_count = len(start_list) * sum(
        arguments.count_samples("duration", duration, x.dt) for x in model_list
    )
    size = (
        f"each of {len(model_list):,} models runs from each of {len(start_list):,} starts: "
        f"{len(model_list) * len(start_list):,} runs, {sample_count:,} samples in all"
    )
    if sample_count > limits.MAX_SAMPLES:
        raise ValueError(
            f"{size}; the limit is {limits.MAX_SAMPLES:,}. Pass fewer models or starts in one call."
        )
    if min(len(model_list), len(start_list)) > 1 and len(model_list) * len(start_list) > _MAX_SILENT_RUNS:
        warnings.warn(size, stacklevel=3)
    pairs = [(x, start) for x in model_list for start in start_list]
    jobs = [model._build_job(duration, start, count) for model, start in pairs]
    with show_progress(description, sample_count) as update_progress:
        results = closed_loop.run_predictions(jobs, update_progress)
    return [(*pair, result) for pair, result in zip(pairs, results, strict=True)]
