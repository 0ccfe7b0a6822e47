"""Memory capacity against the delay, and its sum along the sweep."""

import numpy as np
import xarray as xr
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mirrorlake.plots.delay import panels
from mirrorlake.plots.style import COLOURS, GREY, create_axes, create_figure, escape_text, label_panel

_MAX_CURVES = 5


def draw_figure(*analyses: xr.Dataset, title: str = "") -> Figure:
    """Two panels for each experiment."""
    if not analyses or any("capacity" not in data for data in analyses):
        raise ValueError("this figure needs experiments of kind `delay_capacity`")
    wide, narrow = (3.1, 5.2) if any(len(panels.get_swept_keys(x)) > 2 for x in analyses) else (2.5, 3.8)
    fig = create_figure(wide * len(analyses), narrow * len(analyses))
    axes = create_axes(fig, 2 * len(analyses), 2)
    for i, data in enumerate(analyses):
        _draw_capacities(axes[2 * i], chr(ord("a") + 2 * i), data)
        _draw_totals(axes[2 * i + 1], chr(ord("b") + 2 * i), data)
    if title:
        fig.suptitle(escape_text(title), wrap=True)
    return fig


def _draw_capacities(ax: Axes, letter: str, data: xr.Dataset) -> None:
    """The median over the draws, at up to _MAX_CURVES sweep points that are spread over the grid."""
    keys = panels.get_swept_keys(data)
    grid = list(np.ndindex(data["total_capacity_median"].shape))
    shown = np.linspace(0, len(grid) - 1, min(len(grid), _MAX_CURVES)).round().astype(int)
    points = [data.isel(dict(zip(keys, grid[i], strict=True))) for i in shown]
    for point, colour in zip(points, COLOURS, strict=False):
        label = ", ".join(panels.format_settings(point, keys)) or "delay line"
        ax.plot(data["delay"], point["capacity_median"], color=colour, lw=1.6, label=label)
    linear = np.array([point["linear_capacity_median"] for point in points])
    if np.isfinite(linear).any():
        ax.plot(data["delay"], linear.T, "k:", lw=0.8)[0].set_label("linear, closed form")
    ax.set(xlabel="delay $k$, in samples", ylabel="capacity MC($k$)", ylim=(0, 1.03))
    ax.margins(x=0)
    ax.locator_params("x", integer=True, min_n_ticks=1)
    below = {"loc": "upper center", "bbox_to_anchor": (0.5, -0.25), "fontsize": "small"}
    ax.legend(**(below if len(keys) > 2 else {"loc": "upper right"}), handlelength=1.4, labelspacing=0.3)
    N, K = (np.unique(data[name]) for name in ("node_count", "mask_length"))
    notes = [f"$N$ = {N[0]}"] * (len(N) == 1)
    notes += ["no mask" if K[0] == 1 else f"mask of $K$ = {K[0]} steps"] * (len(K) == 1)
    label_panel(ax, letter, ", ".join(notes))


def _draw_totals(ax: Axes, letter: str, data: xr.Dataset) -> None:
    styles = {
        "node_count": {"color": GREY, "ls": "--", "label": "upper bound $N$"},
        "total_capacity": {"color": "k", "marker": "o", "ms": 3, "label": "delay line"},
    }
    label = f"sum of MC($k$), $k$ ≤ {data.sizes['delay'] - 1}"
    panels.draw_scores(ax, letter, data, label, styles)
    if ax.get_legend():
        ax.set_ylim(0, 1.08 * ax.get_ylim()[1])
        ax.legend(loc="best" if panels.get_swept_keys(data) else "lower left")
