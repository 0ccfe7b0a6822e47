"""Missing values: codes that stand for them, their refusal, and their interpolation."""

import re

import numpy as np
import pandas as pd

from mirrorlake.checks import Array
from mirrorlake.io.table import Column, Table
from mirrorlake.io.text import MISSING_PATTERN, parse_numbers

_NINES = [float("9" * digits + "." + "9" * decimals) for digits in range(2, 9) for decimals in range(5)]
_CODES = np.array([*_NINES, *(-x for x in _NINES), -1, -9, -9.9, -9.99, -0.99, -888, -8888, -7777])
_CODES = np.append(_CODES, [-32768, -32767, 32767, 65535, 1e20, -1e20, 1e30, -1e30, 9.96921e36])


def mask_missing(table: Table, columns: list[Column], missing: list[str] | None) -> Array:
    """The values of `columns`, with NaN where one is missing. Refuses malformed cells and undeclared codes."""
    values, suspects = np.column_stack([column.numbers for column in columns]), []
    values[np.isinf(values) | _match_codes(values, parse_numbers(missing or []))] = np.nan
    for column, x in zip(columns, values.T, strict=True):
        for row in np.flatnonzero(np.isnan(column.numbers)).tolist():
            if not ((cell := column.get_text(row)) in (missing or ()) or MISSING_PATTERN.fullmatch(cell)):
                advice = "Correct it, list it in `missing`, or exclude the column with `columns`."
                advice += " For decimal commas, set decimal to ','." * bool(re.search(r"\d,\d", cell))
                raise table.make_error(row, f"{cell!r} in {column} is not a number. {advice}")
        suspects += [(row, code, column) for row, code in _find_codes(x)] if missing != [] else []
    for row, code, column in suspects:
        cause = f"{code} in {column} looks like a code for a missing value"
        if missing is None:
            codes = ", ".join(dict.fromkeys(code for _, code, _ in suspects))
            advice = f"Set missing to [{codes}] and fill to 'linear', select other columns with `columns`"
            raise table.make_error(row, f"{cause}. {advice}, or set missing to [] for true values.")
        table.notes.append(f"{cause}, but is not in `missing` and is read as a value")
    return values


def fill_missing(
    table: Table, columns: list[Column], frame: pd.DataFrame, fill: bool, trim: bool
) -> pd.DataFrame:
    """`frame`, which is indexed by the table's rows, without missing values. Its ends are never filled."""
    complete = np.flatnonzero(frame.notna().all(axis=1))
    if (fill or trim) and len(complete) > 1 and (count := len(frame) - np.ptp(complete) - 1):
        table.notes.append(f"{count} row(s) with missing values at the start or the end are dropped")
        frame = frame.iloc[complete[0] : complete[-1] + 1]
    if not len(gaps := np.flatnonzero(frame.isna().any(axis=1))):
        return frame
    if not fill or len(complete) < 2:
        column = columns[frame.loc[row := frame.index[gaps].min()].isna().argmax()]
        cause = f"{column} has a missing value, {column.get_text(row)!r}; incomplete rows: {len(gaps)}."
        advice = "Correct them" if fill else "Set fill to 'linear'"
        raise table.make_error(row, f"{cause} {advice}, or exclude the column with `columns`.")
    table.notes.append(f"{len(gaps)} of {len(frame)} rows are filled by linear interpolation")
    frame = frame.interpolate("linear")
    frame.attrs["filled_rows"] = gaps.tolist()
    return frame


def _match_codes(values: Array, codes: Array) -> np.ndarray:
    """Where the values equal a code, also if the file stores them in single precision."""
    return np.isin(values, np.append(codes, codes[abs(codes) < 1e38].astype(np.float32)))


def _find_codes(values: Array) -> list[tuple[int, str]]:
    """The first row and the text of each usual code that stands apart from the other values."""
    is_code, suspects = _match_codes(values, _CODES), []
    measured = values[~is_code & np.isfinite(values)]
    # Rounded, as the values of a periodic signal recur up to rounding errors.
    decimals = 7 - int(np.log10(abs(measured).max(initial=1e-200)))
    others, counts = np.unique(measured.round(decimals), return_counts=True)
    for code in np.unique(values[is_code]):
        rows, distances = np.flatnonzero(values == code), np.sort(abs(others - code))[:10]
        is_frequent = len(rows) > 2 * counts.max(initial=0) + 1
        if not len(others) or others[0] < code < others[-1]:
            is_suspect = code < -9 and is_frequent
        else:  # Far beyond the nearest values, or the only negative value among many.
            is_only_negative = code < 0 <= others[0] and len(others) > 10 and (is_frequent or others[-1] > 50)
            is_suspect = is_only_negative or distances[0] > 3 * (np.ptp(distances) or 1)
        suspects += [(int(rows[0]), f"{_CODES[abs(_CODES - code).argmin()]:.12g}")] if is_suspect else []
    return sorted(suspects)
