"""Reading a user's file as a time series."""

import warnings
from collections import Counter
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd

from mirrorlake.io.binary import read_mat, read_netcdf, read_npy
from mirrorlake.io.calendar_columns import name_calendar_columns, stack_months
from mirrorlake.io.columns import assign_roles
from mirrorlake.io.header import read_table
from mirrorlake.io.missing import fill_missing, mask_missing
from mirrorlake.io.times import check_single_series, order_rows, read_times


def read_series(
    path: str | PathLike[str],
    *,
    time: str | int | bool | None = None,
    columns: Sequence[str | int] | str | int | None = None,
    header: int | bool | None = None,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    encoding: str | None = None,
    missing: Sequence[float | str] | float | str | None = None,
    fill: str | None = None,
) -> pd.DataFrame:
    """The value columns of a text, .xlsx, .npy, .mat or netCDF file, oldest first, indexed by time.

    time: the time column, by name or counted from 1, or False to take the rows as even steps.
    columns: the value columns. By default, all numeric columns except time columns.
    header: the line that names the columns, or False if none does.
    decimal: the decimal mark, "." or ",".
    dayfirst: whether 01/02/2024 is in February.
    encoding: a code page other than Windows-1252, such as "cp1251".
    missing: the codes that mean "no value", or [] if there are none.
    fill: "linear" interpolates missing values. `attrs["filled_rows"]` then lists their labels in the index.

    A fault or an ambiguity raises a ValueError with the line and the cause. Ignored content gives a warning.
    """
    if not isinstance(path, str | PathLike):
        raise ValueError(f"path must be the path of a file, got {type(path).__name__}")
    for name, value, choices in (("dayfirst", dayfirst, (True, False)), ("fill", fill, ("linear",))):
        if value not in (None, *choices):
            raise ValueError(f"{name} must be one of {list(choices)}, got {value!r}")
    codes = np.ravel(np.array([] if missing is None else missing, object))
    if any(isinstance(code, bool) or not np.isscalar(code) for code in codes):
        raise ValueError(f"missing must be a list of numbers or strings, got {missing!r}")
    file = Path(path).expanduser()
    if (suffix := file.suffix.lower()) in (".nc", ".nc4", ".cdf", ".netcdf"):
        table = read_netcdf(file, time)
    elif suffix in (".npy", ".mat"):
        table = read_npy(file) if suffix == ".npy" else read_mat(file)
    else:
        table = read_table(file, header, decimal, encoding)

    name_calendar_columns(table)
    is_stacked = columns is None and stack_months(table)
    times, values = assign_roles(table, time, [columns] if isinstance(columns, str | int) else columns)
    index = read_times(table, times[0], dayfirst) if times and time is not False else None
    if index is None and time is None:
        check_single_series(table)
    if index is None and (gaps := np.flatnonzero(np.diff(table.lines) > 1)).size:
        table.notes.append(f"lines without data, first line {table.lines[gaps[0]] + 1}, are skipped")
    order = order_rows(table, index, values, dayfirst)
    counts = Counter(names := [column.name or f"x{column.position}" for column in values])
    names = [f"{n} ({c.position})" if counts[n] > 1 else n for n, c in zip(names, values, strict=True)]
    numbers = mask_missing(table, values, None if missing is None else list(map(str, codes)))
    frame = fill_missing(table, values, pd.DataFrame(numbers[order], order, names), bool(fill), is_stacked)
    for note in table.notes:
        warnings.warn(f"{file}: {note}.", stacklevel=2)
    frame = frame.reset_index(drop=True) if index is None else frame.set_axis(index[frame.index])
    if "filled_rows" in frame.attrs:  # Unlike positions, labels stay valid in a slice.
        frame.attrs["filled_rows"] = frame.index[frame.attrs["filled_rows"]].tolist()
    return frame
