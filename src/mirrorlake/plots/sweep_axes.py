"""Axes for swept settings: their labels, settings with named values, and sweeps over more than two settings."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import numpy as np
import xarray as xr
from matplotlib.axes import Axes
from matplotlib.axis import Axis

from mirrorlake.plots.style import COLOURS, escape_text, select_layout

Data = TypeVar("Data", xr.DataArray, xr.Dataset)
PROFILE_NOTE = "grey: all points; colour: their medians"


def is_numeric(values: xr.DataArray) -> bool:
    return values.dtype.kind in "iuf"


def format_setting(value: Any, digits: int = 6) -> str:
    """A number, a name or a boolean, as a label."""
    if isinstance(value := np.asarray(value).item(), bool | str):
        return escape_text(value).lower()
    return f"{value:.{digits}g}".replace("-", "−")


def sort_settings(data: Data, keys: list[Any]) -> Data:
    """Sort along the numeric settings. Names keep the order of the config."""
    return data.sortby([key for key in keys if is_numeric(data[key])])


def label_indices(axis: Axis, values: xr.DataArray, max_count: int = 8) -> None:
    """Label an axis on which value i is at position i."""
    ticks = np.arange(0, len(values), 1 + (len(values) - 1) // max_count)
    axis.set_ticks(ticks, [format_setting(x, 3) for x in values.values[ticks]])


def draw_profiles(ax: Axes, values: xr.DataArray, label: str, format_key: Callable[[Any], str]) -> None:
    """One section for each setting: a dot for each sweep point, and the median over the other settings."""
    values, keys = sort_settings(values, list(values.dims)), values.dims
    max_label_count, ticks = select_layout(18, 15) // len(keys), {}
    for section, key in enumerate(keys):
        count = values.sizes[key]
        x, y = (
            section + (np.arange(count) + 0.5) / count,
            values.transpose(key, ...).values.reshape(count, -1),
        )
        dots = {"s": 5, "color": "0.65", "linewidths": 0, "rasterized": y.size > 1000}
        ax.scatter(np.repeat(x, y.shape[1]), y.ravel(), **dots)  # type: ignore[arg-type]
        median = np.ma.median(np.ma.masked_invalid(y), axis=1)
        ax.plot(x, median, marker="o", ms=3, color=COLOURS[0], ls="-" if is_numeric(values[key]) else "")
        for i in range(0, count, 1 + (count - 1) // max_label_count):
            ticks[x[i]] = format_setting(values[key][i], 3)
        if section:
            ax.axvline(section, color="0.8", linewidth=0.6)
    ax.set_xticks(list(ticks), list(ticks.values()), rotation=90, fontsize="small")
    ax.set(xlim=(0, len(keys)), ylabel=label)
    if values.min() > 0 and values.max() >= 100 * values.min():
        ax.set_yscale("log")
    top = ax.secondary_xaxis("top")
    top.set_xticks(np.arange(len(keys)) + 0.5, _stagger_names(keys, format_key), fontsize="small")
    top.tick_params(length=0, pad=2)
    top.spines[:].set_visible(False)


def _stagger_names(keys: tuple[Hashable, ...], format_key: Callable[[Any], str]) -> list[str]:
    """If a name is wider than its section, every second one is a line higher."""
    is_crowded = max(len(str(key)) for key in keys) * len(keys) > 32
    return [format_key(key) + "\n" * (is_crowded and i % 2) for i, key in enumerate(keys)]
