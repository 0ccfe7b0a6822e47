"""What the figures of the dynamics share."""

from collections.abc import Iterable

import xarray as xr
from matplotlib.artist import Artist

from mirrorlake.plots.panels import format_symbol
from mirrorlake.plots.style import select_layout
from mirrorlake.plots.sweep_axes import format_setting


def format_point(point: xr.Dataset, keys: Iterable[str]) -> str:
    """Return the values of swept settings at a point, as a label."""
    return ", ".join(f"{format_symbol(key)} = {format_setting(point[key])}" for key in keys)


def select_line(results: xr.Dataset, key: str | None) -> tuple[xr.Dataset, str]:
    """Return the first draw along `key`, at the first value of any other swept setting, with a label for that value."""
    others = [x for x in results.swept.split() if x != key]
    line = results.isel(dict.fromkeys(["draw", *others], 0))
    return line.sortby(key) if key else line, format_point(line, others)


def count_columns(entries: Iterable[Artist], maximum: int) -> int:
    """Return how many columns of a legend fit the figure's width."""
    length = max((len(str(entry.get_label())) for entry in entries), default=0)
    return max(1, min(maximum, select_layout(125, 72) // (length + 7)))


def get_letter(index: int) -> str:
    return chr(ord("a") + index)
