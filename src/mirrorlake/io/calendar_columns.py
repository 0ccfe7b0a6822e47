"""Calendar fields that only the layout of a table shows."""

import re

import numpy as np
import pandas as pd

from mirrorlake.io.table import Column, Table


def name_calendar_columns(table: Table) -> None:
    """Without a header, recognise leading columns that are calendar fields, as in 1749 01 1749.042."""
    columns, year = table.columns, table.columns[0].numbers
    if any(c.name for c in columns) or len(columns) < 2 or not np.isin(year, range(1500, 2201)).all():
        return
    table.time, key = columns[0] if np.diff(year).min() == np.diff(year).max() > 0 else None, year
    fields = {"month": range(1, 13), "day": range(1, 32), "hour": range(24), "minute": range(60)}
    for column, (part, values) in zip(columns[1:-1], fields.items(), strict=False):
        is_unique, steps = np.diff(key).all(), np.diff(key := 100 * key + column.numbers)
        if is_unique or not np.isin(column.numbers, values).all() or steps.min() < 0 < steps.max():
            break
        columns[0].name, column.name = "year", part
    for column in columns[2:-1] if columns[0].name else ():
        if not column.name and (abs(column.numbers - year - 0.5) <= 0.5).all():
            column.name = "time"  # The year with decimals.


def stack_months(table: Table) -> bool:
    """Turn a table with one year a row and one month a column into a monthly series, if it is one."""
    year, *others = table.columns
    names = " ".join(column.name.lower()[:3].lstrip("0") for column in others)
    has_months = re.match(r"jan feb( \S+){9} de\w\b|1 2 3 4 5 6 7 8 9 10 11 12\b", names)
    is_unnamed = table.time and not names.strip() and len(others) in (12, 13)
    if not (has_months or is_unnamed) or not np.isin(year.numbers, range(1000, 2201)).all():
        return False
    dates = np.add.outer(12 * (year.numbers - 1970), range(12)).astype(int).ravel().astype("datetime64[M]")
    table.time = Column(1, "month", year.numbers.repeat(12), dates=pd.Index(dates.astype("datetime64[us]")))
    values = np.column_stack([column.numbers for column in others[:12]]).ravel()
    cells = [column.get_text(row) for row in range(len(year.numbers)) for column in others[:12]]
    table.columns, table.lines = [table.time, Column(2, "value", values, cells)], sorted(table.lines * 12)
    table.notes += [f"{column} is no month and is ignored" for column in others[12:]]
    table.notes += (
        ["columns 2 to 13 are read as months; if they are not, set `columns`"] if is_unnamed else []
    )
    return True
