"""A bifurcation diagram for each signal's attractor: the extrema of the first variable, and the largest exponent."""

import numpy as np
import xarray as xr
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.typing import ColorType

from mirrorlake.dynamics.kinds import Kind
from mirrorlake.plots.dynamics.common import count_columns, get_letter, select_line
from mirrorlake.plots.panels import format_symbol
from mirrorlake.plots.style import COLOURS, GREY, create_figure, escape_text, label_panel, select_layout

_MAX_SIGNALS = 2
Category = tuple[int, str, ColorType]  # Its rank in the legend, its label and its colour.


def draw_figure(continuation: xr.Dataset) -> Figure:
    key = continuation.visited.along
    line, label = select_line(continuation, key)
    # Two directions from one origin share a panel. Two that cover the whole sweep have one each.
    is_split = bool(line.visited.all())
    directions = [["up"], ["down"]] if is_split else [["up", "down"]]
    branches = [
        line.isel(signal=i).sel(direction=x)
        for i in range(line.sizes["signal"])[:_MAX_SIGNALS]
        for x in directions
    ]
    columns = select_layout(min(2, len(branches)), 1)
    rows = len(branches) // columns
    fig = create_figure(0.5 + 3.2 * rows, 0.7 + 2.7 * rows)
    axes = fig.subplots(
        2 * rows, columns, sharex=True, sharey="row", height_ratios=(2.6, 1) * rows, squeeze=False
    )
    categories: set[Category] = set()
    for i, branch in enumerate(branches):
        extrema, exponent = axes[2 * (i // columns) :, i % columns][:2]
        categories |= _draw_branch(extrema, exponent, branch, key, list(line.signal.values))
        title = [f"from {escape_text(branch.signal.item())}", branch.direction.values[0] * is_split, label]
        label_panel(extrema, get_letter(i), ", ".join(filter(None, title)))
        if not is_split:
            for ax in (extrema, exponent):
                ax.axvline(
                    branch[key][branch.visited.all("direction")].item(),
                    color="black",
                    linewidth=0.6,
                    linestyle=":",
                )
    for ax in axes[-1]:
        ax.set_xlabel(format_symbol(key))
    for extrema, exponent in axes[:, 0].reshape(-1, 2):
        extrema.set_ylabel(f"local extrema of ${line['variable'].values[0]}$")
        exponent.set_ylabel(r"$\lambda_\max$")
    entries = [
        Line2D([], [], color=c, marker="o", markersize=3, linestyle="", label=x)
        for _, x, c in sorted(categories)
    ]
    entries += [Line2D([], [], color="black", linewidth=0.6, linestyle=":", label="start")] * (not is_split)
    fig.legend(
        handles=entries,
        loc="outside lower center",
        ncols=count_columns(entries, 4),
        fontsize="small",
        columnspacing=1,
    )
    return fig


def _draw_branch(
    extrema: Axes, exponent: Axes, branch: xr.Dataset, key: str, names: list[str]
) -> set[Category]:
    categories = set()
    exponent.axhline(0, color=GREY, linewidth=0.5)
    for i, d in np.argwhere(branch.visited.values):
        point = branch.isel({key: i, "direction": d, "variable": 0})
        kind, signal, x = Kind(point["kind"].item()), point.signal_index.item(), point[key].item()
        if signal >= 0:
            category: Category = signal, f"reconstructs {escape_text(names[signal])}", COLOURS[signal % 2]
        else:
            colour = (GREY, "black", COLOURS[2], COLOURS[4], COLOURS[3])[kind]
            category = len(names) + (kind or len(Kind)), "untrained, " * bool(kind) + kind.label, colour
        values = np.unique(np.r_[point.maxima, point.minima])
        size = 2 if kind in (Kind.FIXED_POINT, Kind.PERIODIC) else 1
        style: dict = {"color": category[2], "markeredgewidth": 0}
        extrema.plot(np.full_like(values, x), values, "o", markersize=1.2 * size, rasterized=True, **style)
        exponent.plot(x, point.lyapunov[0], "o", markersize=2.4, **style)
        categories.add(category)
    return categories
