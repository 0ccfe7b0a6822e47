"""Labelled data in the API: results have the pandas or xarray type of the input. Arrays import neither."""

import math
import sys
from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict

from mirrorlake import defaults
from mirrorlake.checks import Array, check_number

if TYPE_CHECKING:
    import pandas as pd
    import xarray as xr

Signal: TypeAlias = "Array | pd.DataFrame | pd.Series | xr.DataArray"
JsonName = str | float | None


class Label(TypedDict):
    """The metadata that label_prediction needs of a training signal, as JSON values."""

    kind: str  # The class name: "DataFrame", "Series" or "DataArray".
    name: JsonName
    axes: list[JsonName]
    columns: list[JsonName] | None
    steps: list[Any]  # The fields of TimeSteps.


def label_states(u: Any, states: Array) -> Signal:
    """`states`, indexed by the times of the signal `u`."""
    kind = _get_kind(u)
    if kind is None:
        return states
    if kind == "DataArray":
        time = u.dims[0]
        coordinates = {name: values for name, values in u.coords.items() if values.dims == (time,)}
        return sys.modules["xarray"].DataArray(states, coordinates, (time, "neuron"))
    return sys.modules["pandas"].DataFrame(states, u.index, copy=False).rename_axis(columns="neuron")


def extract_labels(signals: Sequence[object]) -> list[Label | None] | None:
    """The Label of each signal, or None if all are plain arrays. Shared columns must have the same order."""
    labels = [_extract_label(f"signals[{i}]", u) for i, u in enumerate(signals)]
    named_columns = [(i, label["columns"]) for i, label in enumerate(labels) if label and label["columns"]]
    for i, columns in named_columns[1:]:
        first, expected = named_columns[0]
        if any(name in expected and name != other for name, other in zip(columns, expected, strict=True)):
            raise ValueError(
                f"signals[{i}] must have its columns in the order of signals[{first}], {expected}, got {columns}"
            )
    return labels if any(labels) else None


def resolve_dt(signals: Sequence[object], dt: float | None) -> float:
    """Return the time step. Times that are numbers set it, and a `dt` that contradicts them is refused.

    Dates and durations have no unit that dt could contradict, and count 1 a row if it is None.
    """
    source, default = "dt", defaults.DT
    dt = dt if dt is None else check_number("dt", dt, greater_than=0)
    for i, u in enumerate(signals):
        if (times := _get_times(u)) is None:
            continue
        from mirrorlake.io.steps import get_time_step

        step = get_time_step(times, name := f"the times of signals[{i}]")
        if times.dtype.kind not in "iuf":
            default = step
        elif dt is None:
            source, dt = f"the step of {name}", step
        elif not math.isclose(dt, step, rel_tol=1e-3):
            raise ValueError(f"{source} must equal the step of {name}, {step:g}, got {dt:g}")
    return dt or default


def _get_times(u: Any) -> "pd.Index | None":
    """Return the index of a labelled signal, unless it is not temporal or only numbers the rows."""
    if (kind := _get_kind(u)) is None:
        return None
    import pandas as pd

    times = u.indexes.get(next(iter(u.dims), None)) if kind == "DataArray" else u.index
    if (
        times is None
        or len(times) < 2
        or not (times.dtype.kind in "iufmM" or isinstance(times, pd.PeriodIndex))
    ):
        return None
    is_count = isinstance(times, pd.RangeIndex) or (times.dtype.kind in "iu" and times[1] - times[0] == 1)
    return None if is_count and times.name in (None, "dim_0") else times


def label_prediction(label: Label | None, u_hat: Array) -> Signal:
    """A prediction, labelled as the continuation of a training signal."""
    if label is None:
        return u_hat
    import pandas as pd

    from mirrorlake.io.steps import TimeSteps

    time, *variable = label["axes"]
    times = TimeSteps(*label["steps"]).get_next_times(len(u_hat)).rename(time)
    if label["kind"] == "Series":
        return pd.Series(u_hat[:, 0], times, name=label["name"])
    if label["kind"] == "DataFrame":
        return pd.DataFrame(u_hat, times, pd.Index(label["columns"], name=variable[0]))
    import xarray as xr

    coordinates = {time: times, **({variable[0]: label["columns"]} if label["columns"] else {})}
    return xr.DataArray(u_hat if variable else u_hat[:, 0], coordinates, label["axes"], label["name"])


def _get_kind(u: object) -> str | None:
    for module, kind in (("pandas", "DataFrame"), ("pandas", "Series"), ("xarray", "DataArray")):
        if module in sys.modules and isinstance(u, getattr(sys.modules[module], kind)):
            return kind
    return None


def _extract_label(name: str, u: Any) -> Label | None:
    if (kind := _get_kind(u)) is None:
        return None
    import pandas as pd

    from mirrorlake.io.steps import TimeSteps

    if kind == "DataArray":
        axes, times = list(u.dims), u.get_index(u.dims[0])
        columns = u.indexes.get(u.dims[1]) if u.ndim == 2 else None
    else:
        axes, times = [axis.name for axis in u.axes], u.index
        columns = u.columns if kind == "DataFrame" else None
    if times.dtype.kind not in "iufmM" and not isinstance(times, pd.PeriodIndex):
        times = pd.RangeIndex(len(times))  # The index is not temporal, so use row numbers.
    return {
        "kind": kind,
        "name": None if kind == "DataFrame" else _to_json_name(u.name),
        "axes": [_to_json_name(axis) for axis in axes],
        "columns": None if columns is None else [_to_json_name(column) for column in columns],
        "steps": list(TimeSteps.from_times(times, f"the times of {name}")),
    }


def _to_json_name(name: Hashable) -> JsonName:
    """`name` as a JSON-serialisable value."""
    return name if name is None or isinstance(name, str | int | float) else str(name)
