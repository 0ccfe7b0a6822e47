"""From an input series and its target to a regression problem."""

import numpy as np
import pandas as pd

from mirrorlake.analysis.delay.tasks import PARTS, TEST, TRAIN, VALIDATION, WASHOUT, Problem
from mirrorlake.checks import Array, check_array
from mirrorlake.config import specs
from mirrorlake.limits import MAX_MAGNITUDE, MAX_VARIABLES, MIN_FITTED_ROWS

_MAX_DEFAULT_WASHOUT = 200


def build_regression_problem(u: object, target: object, spec: specs.RegressionSpec) -> Problem:
    """Row t of `target` is the output for `u` up to its row t. A filled row of `target` is neither fitted nor scored."""
    inputs, outputs = to_frame("input", u), to_frame("target", target)
    _check_alignment(inputs, outputs)
    part = split_rows(len(inputs), spec)
    part[outputs.index.isin(outputs.attrs.get("filled_rows", ()))] = WASHOUT
    U, Y = np.ascontiguousarray(inputs), np.ascontiguousarray(outputs)
    for label, frame, index, part_name in (
        ("input", inputs, TRAIN, "training"),
        ("target", outputs, TRAIN, "training"),
        ("target", outputs, VALIDATION, "validation"),
        ("target", outputs, TEST, "test"),
    ):
        if (is_constant := frame[part == index].nunique().to_numpy() < 2).any():
            raise ValueError(
                f"{label} column {frame.columns[is_constant][0]!r} must vary in the {np.sum(part == index)} "
                f"{part_name} rows, but is constant"
            )
    for name, y in zip(outputs.columns, Y.T, strict=True):
        if (y == U.T).all(axis=1).any():
            raise ValueError(f"target column {name!r} is also an input column; select different `columns`")
    U = standardise_columns(U, U[part == TRAIN])
    return Problem(U[None], Y, part, list(outputs.columns), inputs=list(inputs.columns))


def split_rows(row_count: int, spec: specs.RegressionSpec) -> np.ndarray:
    """The part of each row. They are counted from the end, so that t_train does not move the scored rows."""
    validation, test = (row_count // 5 if t is None else t for t in (spec.t_validation, spec.t_test))
    washout = min(row_count // 10, _MAX_DEFAULT_WASHOUT) if spec.t_washout is None else spec.t_washout
    available = row_count - washout - validation - test
    train = max(available, 0) if spec.t_train is None else spec.t_train
    if train > available or min(train, validation, test) < MIN_FITTED_ROWS:
        raise ValueError(
            f"cannot split {row_count} rows into t_washout = {washout}, t_train = {train}, t_validation = "
            f"{validation} and t_test = {test}; each of the last three needs at least {MIN_FITTED_ROWS} rows"
        )
    return np.repeat(PARTS, [washout + available - train, train, validation, test])


def standardise_columns(x: Array, reference: Array) -> Array:
    """x in units in which each column of `reference` has mean 0 and variance 1."""
    return (x - reference.mean(axis=0)) / reference.std(axis=0)


def to_frame(name: str, series: object) -> pd.DataFrame:
    """A checked series with named columns. A pandas or xarray series keeps its labels."""
    x = check_array(name, series, ndim=(1, 2))
    x = x.reshape(len(x), -1)
    if x.shape[1] > MAX_VARIABLES:
        raise ValueError(f"{name} must have at most {MAX_VARIABLES:,} columns, got shape {x.shape}")
    if (magnitude := np.abs(x).max()) > MAX_MAGNITUDE:
        raise ValueError(f"{name} must be at most {MAX_MAGNITUDE:g} in magnitude, got {magnitude:g}")
    labelled = series.to_pandas() if hasattr(series, "to_pandas") else series
    is_labelled = isinstance(labelled, pd.Series | pd.DataFrame)
    frame = pd.DataFrame(labelled) if is_labelled else pd.DataFrame(x)
    names = [f"{name} {column + 1}" if isinstance(column, int) else str(column) for column in frame.columns]
    result = pd.DataFrame(x, frame.index, names)
    result.attrs = getattr(labelled, "attrs", {})
    return result


def _check_alignment(inputs: pd.DataFrame, outputs: pd.DataFrame) -> None:
    if len(inputs) != len(outputs):
        raise ValueError(f"target must have as many rows as input, {len(inputs)}, got {len(outputs)}")
    a, b = inputs.index, outputs.index
    if isinstance(a, pd.RangeIndex) or isinstance(b, pd.RangeIndex):
        return
    if a.dtype.kind in "iuf" and b.dtype.kind in "iuf":  # Two files may round their times differently.
        differs = np.abs(a.to_numpy(float) - b.to_numpy(float)) > 0.25 * np.ptp(a.to_numpy(float)) / len(a)
    else:
        differs = a.to_numpy(object) != b.to_numpy(object)
    if differs.any():
        k = differs.argmax()
        raise ValueError(
            f"target must have the times of input, got {b[k]} for {a[k]} in row {k + 1}. To pair the rows by "
            "position, set `time: false` for a file, or pass an array"
        )
