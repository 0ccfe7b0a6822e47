"""A forecast as a CSV file that is safe to open in a spreadsheet."""

import re

import pandas as pd

from mirrorlake.forecasting.intervals import LEVEL

BOUND_SUFFIXES = (f" lower {LEVEL:.0%}", f" upper {LEVEL:.0%}")


def drop_bounds(frame: pd.DataFrame) -> pd.DataFrame:
    """`frame` without the interval columns of a forecast's CSV file, which are not signals."""
    bounds = {f"{name}{suffix}" for name in frame for suffix in BOUND_SUFFIXES}
    return frame.loc[:, [name not in bounds for name in frame]]


def format_csv(series: pd.DataFrame) -> str:
    """The times, then the values. Dates are written year first, and numbers with a decimal point."""
    default_name = "step" if series.index.dtype.kind == "i" else "time"
    time = _escape_formula(default_name if series.index.name is None else series.index.name)
    names = [_escape_formula(name) for name in series.columns]
    text = series.to_csv(header=names, index_label=time, lineterminator="\n")
    # Without a byte-order mark, Excel takes UTF-8 for the local code page.
    return text if text.isascii() else "\ufeff" + text


def _escape_formula(name: object) -> str:
    """Prefix an apostrophe where a spreadsheet would evaluate `name` as a formula."""
    text = " ".join(str(name).splitlines())
    # Some spreadsheets split the line at semicolons or tabs instead.
    return re.sub(r"(^|[;\t])(?=[\s\"]*[-=+@])", r"\1'", text)
