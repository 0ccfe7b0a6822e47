"""The times of a table's rows, and their chronological order."""

import math

import numpy as np
import pandas as pd

from mirrorlake.io.dates import CLOCK_PATTERN, DATE_PATTERN, parse_dates, parse_packed_dates
from mirrorlake.io.names import DATE, DATE_PARTS, TIME, match_name
from mirrorlake.io.steps import find_uneven_step, to_uniform_scale
from mirrorlake.io.table import Column, Table

_ADVICE = "Correct the file, or set time to false to take the rows as even steps."
_SERIAL_NAMES = f"{DATE}|{DATE_PARTS['month']}"  # Under these, a number may be a spreadsheet's serial day.
# The parts that complete a year, and their spelling for parse_dates. A day without a month is of the year.
_TEMPLATES = {("month", "day"): "{:0>4} {} {}", ("day of year",): "{:0>4} d{}", ("day",): "{:0>4} d{}"}
_TEMPLATES |= {("month",): "{:0>4} {}", ("week",): "{} w{}", ("quarter",): "{} q{}"}


def find_time_columns(table: Table) -> list[Column]:
    """The columns that hold dates or are named as time, in order of precedence."""
    columns = [c for c in table.columns if _has_dates(c)]
    columns += [c for c in table.columns if c is table.time or match_name(TIME, c.name)]
    if not columns:
        return [c for c in table.columns if c.name == "t" and len(table.columns) > 1]
    return [*columns, *_find_date_parts(table).values()]


def _has_dates(column: Column) -> bool:
    """Whether the column holds dates, durations or clock times."""
    if column.dates is not None or parse_packed_dates(column.numbers[:1000]) is not None:
        return True
    return 2 * sum(bool(DATE_PATTERN.match(cell)) for cell in column.cells[:20]) > len(column.cells[:20])


def _find_date_parts(table: Table) -> dict[str, Column]:
    """The first column named year, month, day and so on, unless it has fractions, as a signal `dy` does."""
    columns = [c for c in reversed(table.columns) if not (np.modf(c.numbers)[0] > 0).any()]
    return {part: c for part, pattern in DATE_PARTS.items() for c in columns if match_name(pattern, c.name)}


def read_times(table: Table, column: Column, dayfirst: bool | None) -> pd.Index:
    """The time of each row, from `column` and those that complete it. Sorted, they are evenly spaced."""
    readings, parts = _parse_times(table, column, dayfirst)

    def format_time(row: int) -> str:
        return repr(" ".join(part.get_text(row) for part in parts))

    if (times := readings[0]).hasnans:
        row = int(times.isna().argmax())
        raise table.make_error(row, f"{format_time(row)} in {column} is not a valid time. {_ADVICE}")
    even = [x for x in readings if not x.hasnans and find_uneven_step(x.sort_values()) is None]
    if others := [x for x in even if not x.equals(even[0])]:
        row = int((even[0] != others[0]).argmax())
        cause = f"{format_time(row)} may be {even[0][row]:%d %B %Y} or {others[0][row]:%d %B %Y}"
        raise table.make_error(row, f"{cause}, and both give even steps. Set dayfirst to true or false.")
    order = (times := even[0] if even else times).argsort(kind="stable")
    unit, t = to_uniform_scale(times[order])
    if even:
        if unit == "working day" and (count := len(pd.bdate_range(times.min(), times.max())) - len(t)):
            table.notes.append(f"{count} working day(s) without a row are taken as holidays")
        return times.rename(column.name or None)
    k = find_uneven_step(times[order]) or 1
    row, previous = order[k], order[k - 1]
    if times[row] == times[previous]:
        check_single_series(table)
        cause = f"the time {format_time(row)} in {column} repeats that of {table.format_location(previous)}"
        raise table.make_error(row, f"{cause}. {_ADVICE}")
    cause = f"{format_time(row)} follows {format_time(previous)}, and the median step is "
    cause += f"{np.median(np.diff(t)):.6g} {unit and unit + '(s)'}".strip()
    if unit == "day" and times[previous].is_leap_year and times[previous].day_of_year == 365:
        cause += f"; day 366 of {times[previous].year} is missing"
    raise table.make_error(row, f"there is a gap or an uneven step in {column}: {cause}. {_ADVICE}")


def order_rows(
    table: Table, index: pd.Index | None, values: list[Column], dayfirst: bool | None
) -> np.ndarray:
    """The rows in the order of `index`, or else of the file; but never in an order in which dates fall."""
    order = np.arange(len(table.columns[0].numbers)) if index is None else index.argsort()
    columns = [c for c in table.columns if _has_dates(c) or match_name(DATE_PARTS["year"], c.name)]
    columns += [c for c in find_time_columns(table) if c not in values and index is None]
    if not columns or isinstance(index, pd.DatetimeIndex):
        return order
    times = _parse_times(table, column := columns[0], dayfirst)[0][0][order]
    if len(valid := times.dropna()) < max(2, len(times) / 2):
        table.notes.append(f"{column} has no valid times; check that the oldest row is the first")
    elif any(np.mean(valid[lag:] < valid[:-lag]) > 0.8 for lag in (1, len(valid) // 2)):
        if index is not None:
            raise ValueError(f"{table.path}: {column} falls while the time column rises. Set time to it.")
        table.notes.append(f"{column} falls, so the rows are reordered, oldest first")
        return times.argsort() if times.is_unique and not times.hasnans else order[::-1]
    return order


def check_single_series(table: Table) -> None:
    """Refuse a text column that divides the rows into consecutive or alternating groups."""
    for column in (c for c in table.columns if np.isnan(c.numbers).all() and all(c.cells)):
        codes, labels = pd.Index(column.cells).factorize()
        is_grouped = (np.diff(codes) >= 0).all() or (codes[len(labels) :] == codes[: -len(labels)]).all()
        if len(labels) > 1 and np.bincount(codes).min() > 1 and is_grouped and not _has_dates(column):
            cause = f"{column} divides the rows into {len(labels)} series, such as {labels[1]!r}."
            advice = "Give each its own column or file. If the rows are one series, set time to false."
            raise table.make_error(int((codes == 1).argmax()), f"{cause} {advice}")


def _parse_times(table: Table, column: Column, dayfirst: bool | None) -> tuple[list[pd.Index], list[Column]]:
    """The possible readings, the most likely first, and the columns that they are made of."""
    parts, numbers, used = _find_date_parts(table), column.numbers, [column]
    dated = sorted(filter(_has_dates, table.columns), key=_is_clock)
    is_unique = pd.Index(column.cells or numbers).is_unique
    keys = next((keys for keys in _TEMPLATES if parts.keys() >= set(keys)), ())
    if len(set(map(_is_clock, dated))) == 2 and column in dated and (_is_clock(column) or not is_unique):
        used = [dated[0], dated[-1]]
        readings = parse_dates(list(map("{} {}".format, *map(_get_cells, used))), dayfirst)
    elif column is parts.get("year") and keys and not is_unique and column not in dated:
        used += [parts[key] for key in keys]
        readings = parse_dates(list(map(_TEMPLATES[keys].format, *map(_get_cells, used))), True)
    elif (dates := parse_packed_dates(numbers) if column.dates is None else column.dates) is not None:
        readings = [dates]
    elif column.cells and np.isnan(numbers).mean() > 0.5:
        readings = parse_dates(column.cells, dayfirst)
    elif match_name(_SERIAL_NAMES, column.name) and 10_000 < numbers.min() <= numbers.max() < 80_000:
        readings = [pd.to_datetime(numbers, unit="D", origin="1899-12-30").round("s")]
    else:
        is_integer = (abs(numbers) < 2**63).all() and not (numbers % 1).any()
        return [pd.Index(numbers.astype(int) if is_integer else numbers).where(np.isfinite(numbers))], used
    if readings[0].dtype.kind == "M" and not readings[0].dropna().is_unique:
        for part in (part for part in ("hour", "minute", "second") if part in parts):
            readings = [x + pd.to_timedelta(parts[part].numbers, unit=part) for x in readings]
            used.append(parts[part])
    return readings, used


def _is_clock(column: Column) -> bool:
    return bool(column.cells and CLOCK_PATTERN.match(column.cells[len(column.cells) // 2]))


def _get_cells(column: Column) -> list[str]:
    """The cells, with numbers as plain integers."""
    return [f"{x:.0f}" if math.isfinite(x) else column.get_text(k) for k, x in enumerate(column.numbers)]
