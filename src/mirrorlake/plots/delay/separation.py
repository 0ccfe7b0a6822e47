"""Separation over time, and whether it predicts accuracy."""

import numpy as np
import xarray as xr
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from mirrorlake.plots.delay import panels
from mirrorlake.plots.style import (
    GREY,
    SEQUENTIAL,
    create_axes,
    create_figure,
    escape_text,
    label_panel,
    select_layout,
)
from mirrorlake.plots.sweep_axes import format_setting, sort_settings

_MARKERS = "os^DvP*X"


def draw_figure(data: xr.Dataset) -> Figure:
    keys = panels.get_swept_keys(data)
    if len(keys) != 2:
        raise ValueError("this figure needs a classification that sweeps two settings")
    fig = create_figure(5.0, 7.6)
    a, b, c, d = create_axes(fig, 4, 2)
    panels.draw_inputs(a, "a", data, [escape_text(name) for name in data["output"].values])
    panels.draw_separation(b, "b", data, ", ".join(panels.format_best_settings(data)))

    _draw_scatter(c, data, "")
    c.set(xlabel="Sep", ylabel="test accuracy")
    label_panel(c, "c", f"{data['Sep'].size} lines{_format_correlation(data, 'r')}")
    handles = _draw_scatter(d, data, "_residual")
    for draw_line in (d.axhline, d.axvline):
        draw_line(0, color=GREY, lw=0.5, zorder=0)
    key_names = " and ".join(map(panels.format_symbol, keys))
    d.set(xlabel=f"Sep, less its mean at equal {key_names}", ylabel="accuracy, less its mean")
    label_panel(d, "d", f"{key_names} controlled for{_format_correlation(data, 'r_controlled')}")
    ncols = min(select_layout(8, 4), len(handles))
    fig.legend(handles=handles, loc="outside lower center", ncols=ncols, columnspacing=1, handletextpad=0)
    return fig


def _format_correlation(data: xr.Dataset, name: str) -> str:
    return f": $r$ = {float(data[name]):.2f}".replace("-", "−") if name in data else ""


def _draw_scatter(ax: Axes, data: xr.Dataset, suffix: str) -> list[Line2D]:
    """One marker for each value of the first swept setting, one colour for each of the second; and their key."""
    keys = panels.get_swept_keys(data)
    data = sort_settings(data, keys)
    markers = [_MARKERS[k % len(_MARKERS)] for k in range(data.sizes[keys[0]])]
    colours = SEQUENTIAL(np.linspace(0.2, 0.9, data.sizes[keys[1]]))
    style = {"ls": "", "ms": 3.5, "mew": 0.3, "mec": "white"}
    for i, j in np.ndindex(len(markers), len(colours)):
        x, y = (data[name + suffix].values[:, i, j] for name in ("Sep", "test"))
        ax.plot(x, y, marker=markers[i], color=colours[j], **style)  # type: ignore[arg-type]
    labels = [
        f"{panels.format_symbol(key)} = {format_setting(value)}" for key in keys for value in data[key].values
    ]
    symbols = [(marker, GREY) for marker in markers] + [("o", colour) for colour in colours]
    return [
        Line2D([], [], ls="", ms=4, marker=marker, color=colour, label=label)
        for (marker, colour), label in zip(symbols, labels, strict=True)
    ]
