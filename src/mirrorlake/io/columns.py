"""The role of each column of a table: time, value, or ignored."""

import re
from collections.abc import Sequence

import numpy as np

from mirrorlake.io.names import COUNTER, match_name, may_be_time
from mirrorlake.io.table import Column, Table
from mirrorlake.io.times import find_time_columns


def assign_roles(
    table: Table, time: str | int | bool | None, keys: Sequence[str | int] | None
) -> tuple[list[Column], list[Column]]:
    """The time columns, in order of precedence, and the value columns."""
    values = [table.find_column("columns", key) for key in keys or ()]
    times = [] if time is None or time is False else [table.find_column("time", time)]
    if set(times) & set(values):
        raise ValueError(f"{table.path}: columns must not include the time column, got {keys!r}")
    times += [column for column in find_time_columns(table) if column not in values]
    numeric = [c for c in table.columns if c not in times + values and _has_values(c)]
    has_header = any(column.name for column in table.columns)
    for column in sorted(numeric, key=lambda c: not may_be_time(c.name)):
        is_counter = column.position == 1 and match_name(COUNTER, column.name) and (has_header or bool(times))
        may_be_uneven = may_be_time(column.name) or (column.position == 1 and not (column.name or times))
        if not (values or len(set(numeric) - set(times)) > 1) or not _is_ramp(column.numbers, may_be_uneven):
            continue
        is_named, is_undecided = may_be_time(column.name) or is_counter, time is None and not times
        cause = f"{column} rises or falls steadily. If it is the time, set time to {column.name or column.position!r}"
        if is_named and not (is_undecided and np.nanmedian(np.diff(column.numbers)) < 0):
            times.append(column)
            if column.name and not is_undecided and keys is None:
                table.notes.append(f"{column} looks like a time column; to keep it, list it in `columns`")
        elif is_undecided and (is_named or not column.name):
            raise ValueError(f"{table.path}: {cause}; if it is a signal, list it in `columns`.")
        elif not times:
            table.notes.append(cause)
    if keys is None:
        values, used = [column for column in numeric if column not in times], times + numeric
        table.notes += [f"{c} has no numbers and is ignored" for c in table.columns if c not in used]
    if not values:
        causes = "; ".join([*table.notes, *{f"{column} is time" for column in times}])
        raise ValueError(f"{table.path}: there is no value column: {causes or f'columns is {keys!r}'}.")
    if keys is None and len(values) > max(len(values[0].numbers), 12):
        raise ValueError(f"{table.path}: there are more columns than rows. Transpose it, or set `columns`.")
    return times, values


def _has_values(column: Column) -> bool:
    """Whether the column has any number, even with a unit or currency, and so must not be ignored."""
    has_number = bool(np.isfinite(column.numbers).any())
    return has_number or all(re.match(r"[^\w\s]*\s?\d", cell) for cell in column.cells[:20])


def _is_ramp(numbers: np.ndarray, may_be_uneven: bool) -> bool:
    """Whether the numbers run like times. Times with a gap or out of order count, so that they are refused."""
    if len(numbers := numbers[np.isfinite(numbers)]) < 3:
        return False
    steps, gaps = np.diff(numbers), np.diff(np.sort(numbers))
    monotonicity = max(np.mean(steps > 0), np.mean(steps < 0))
    is_even = np.median(gaps) > 0 and np.mean(np.isclose(gaps, np.median(gaps), 1e-3, 0)) > 0.7
    is_irregular = (len(steps) > 5 and is_even) or (len(steps) > 2 and monotonicity > 0.9)
    return bool((is_even and monotonicity == 1) or (may_be_uneven and is_irregular))
