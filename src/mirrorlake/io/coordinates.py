"""The coordinates that stage files share."""

import math
from collections.abc import Sequence

import numpy as np

from mirrorlake.config import specs
from mirrorlake.io.netcdf import Coordinate
from mirrorlake.variables import name_variables

Labels = dict[str, Coordinate]


def name_setting(key: str) -> str:
    """The setting `lyapunov` has the name of a variable, and so its coordinate has another."""
    return "exponent_count" if key == "lyapunov" else key


def label_signals(settings: specs.BatchSettings, variables: int | Sequence[str]) -> Labels:
    """`variables` is their count, or their names."""
    return {
        "draw": Coordinate((), settings.draw),
        "signal": Coordinate("signal", settings.signal_names),
        "variable": Coordinate(
            "variable", name_variables(variables) if isinstance(variables, int) else variables
        ),
    }


def label_rows(dimension: str, rows: Sequence[specs.Coordinates]) -> Labels:
    """Return each swept setting along `dimension`. NaN marks a row that serves all values of that setting."""
    keys = sorted({key for row in rows for key in row})
    return {name_setting(key): Coordinate(dimension, [x.get(key, math.nan) for x in rows]) for key in keys}


def label_points(
    rows: Sequence[specs.Coordinates],
    reservoir: specs.ReservoirSpec,
    dimension: str = "point",
    **fixed: float | None,
) -> Labels:
    """Return the swept settings along `dimension`, and the reservoir's other settings and `fixed` as scalars."""
    scalars = {key: Coordinate((), x) for key, x in (vars(reservoir) | fixed).items() if x is not None}
    if reservoir.input_interpolation == "cubic":  # Format 2 has this coordinate only for "hold", or a sweep.
        del scalars["input_interpolation"]
    return scalars | label_rows(dimension, rows)


def label_time(dimension: str, dts: Sequence[float], sample_count: int, first_step: int) -> Labels:
    """Return `time`, or `t` if the rows along `dimension` differ in dt."""
    steps = first_step + np.arange(sample_count)
    if len(set(dts)) == 1:
        return {"time": Coordinate("time", dts[0] * steps)}
    return {"t": Coordinate((dimension, "time"), np.outer(dts, steps))}


def stack_padded(
    cells: Sequence[tuple[tuple[int | slice, ...], np.ndarray]], shape: tuple[int, ...]
) -> np.ndarray:
    """Put each array at its index of a grid of `shape`. NaN fills what is missing or shorter than the rest."""
    is_filled = np.zeros(shape, bool)
    for index, _ in cells:
        is_filled[index] = True
    shapes, dtype = {array.shape for _, array in cells}, np.result_type(*{array.dtype for _, array in cells})
    grid = np.empty((*shape, *map(max, zip(*shapes, strict=True))), dtype)
    if len(shapes) > 1 or not is_filled.all():
        padded_type = dtype if dtype.kind == "f" else object if dtype.kind in "OU" else float
        grid = np.full(grid.shape, np.nan, padded_type)
    for index, array in cells:
        grid[(*index, *map(slice, array.shape))] = array
    return grid
