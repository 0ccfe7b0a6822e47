"""Figs 2, 3 and 7: histograms of W⁽²⁾ along a sweep."""

import numpy as np
import xarray as xr
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, LogNorm
from matplotlib.figure import Figure

from mirrorlake.analysis.flynn_values import KAPPA_RANGE, ONSETS
from mirrorlake.analysis.outcome import find_short_predictions, find_undecided_points
from mirrorlake.plots.panels import W_SQUARE, format_symbol, require_sweep
from mirrorlake.plots.style import (
    COLOURS,
    COLUMN_WIDTH,
    GREY,
    SEQUENTIAL,
    create_figure,
    label_panel,
    select_layout,
)

_WIDTH = 1.45 * COLUMN_WIDTH


def _create_panels(
    analysis: xr.Dataset, heights: tuple[float, ...], *required: str
) -> tuple[Figure, list[Axes], xr.Dataset, xr.DataArray]:
    """Panels over one axis, the first with the histograms."""
    (key,) = require_sweep(analysis, *required)
    data = analysis.isel(draw=0).sortby(key)
    fig = create_figure(sum(heights) + 0.6, 0.8 * sum(heights) + 0.6, _WIDTH)
    axes = list(fig.subplots(len(heights), sharex=True, height_ratios=heights))
    counts = data.w_square_histogram.where(data.w_square_histogram > 0)
    colours = ListedColormap(SEQUENTIAL(np.linspace(0.08, 1, 256)))
    norm, edges = LogNorm(1, max(2, counts.max())), {"linewidth": 0.1, "edgecolors": "face"}
    mesh = axes[0].pcolormesh(data[key], data.bin, counts.T, cmap=colours, norm=norm, **edges)
    fig.colorbar(mesh, ax=axes[0], label="number of elements", pad=0.02)
    axes[0].set_ylabel(f"elements of {W_SQUARE}")
    axes[-1].set_xlabel(format_symbol(key))
    for letter, ax in zip("abc", axes, strict=False):
        label_panel(ax, letter)
    fig.align_ylabels(axes)
    return fig, axes, data, data[key]


def draw_shift_figure(analysis: xr.Dataset) -> Figure:
    fig, (_, ax), data, chi = _create_panels(analysis, (2.4, 1.1))
    ax.plot(chi, data.w_square_median, marker="o", markersize=2)
    ax.set(ylabel=f"median |{W_SQUARE}|", ylim=(0, None))
    return fig


def draw_imbalance_figure(analysis: xr.Dataset) -> Figure:
    fig, (_, ax), data, kappa = _create_panels(analysis, (2.4, 1.1), "multifunctional")
    is_short = find_short_predictions(data).values
    rows = [
        ("L′", (data.reconstructed[:, -1] == 1).values, is_short[:, -1], COLOURS[1]),
        ("L", (data.reconstructed[:, 0] == 1).values, is_short[:, 0], COLOURS[0]),
        ("both", (data.multifunctional == 1).values, find_undecided_points(data).values, "black"),
    ]
    for y, (_, success, undecided, colour) in enumerate(rows):
        ax.plot(kappa[success], np.full(success.sum(), y), "s", color=colour, markersize=3.2)
        for mask, marker in ((~success & ~undecided, "x"), (undecided, "o")):
            ax.plot(
                kappa[mask], np.full(mask.sum(), y), marker, color=GREY, markersize=2.5, mew=0.5, mfc="none"
            )
    ax.plot(KAPPA_RANGE, (3, 3), color=GREY, linewidth=3, solid_capstyle="butt")
    ax.set_yticks(range(4), [*(row[0] for row in rows), "paper"])
    ax.set_ylim(-0.6, 3.6)
    low, high = data.multifunctional_range.values
    measured = f"unbroken from {low:g} to {high:g}" if np.isfinite(low) else "never both"
    key = "reconstructed (■)" + (", not (×), too short (○)" if is_short.any() else " or not (×)")
    label_panel(ax, "b", select_layout("; ", "\n").join([key, measured]))
    if np.isfinite(low):
        ax.axvspan(low, high, color=COLOURS[2], alpha=0.18, linewidth=0)
    return fig


def draw_rho_figure(analysis: xr.Dataset) -> Figure:
    fig, axes, data, rho = _create_panels(analysis, (2.2, 1.2, 1.3), "lyapunov", "rho_s")
    top, size, chaos = axes
    size.semilogy(rho, data.w_square_max, color="black", linewidth=0.9, marker="o", markersize=1.5)
    size.set_ylabel(f"max |{W_SQUARE}|")
    chaos.plot(rho, data.lyapunov[:, 0, 0], color="black", linewidth=0.9, marker="o", markersize=1.5)
    chaos.set_ylabel(r"$\lambda_\max$")
    limits, entries = top.get_xlim(), []
    for name, ax, colour in (("rho_s", size, COLOURS[0]), ("rho_c", chaos, COLOURS[1])):
        onset, threshold = data[name].item(), data[name].threshold
        ax.axhline(threshold, color=colour, linewidth=0.6, linestyle=":")
        position = (1, threshold), (0, 2), ("axes fraction", "data"), "offset points"
        ax.annotate(f"threshold {threshold:g}", *position, ha="right", color=colour, fontsize="small")
        letter = rf"$\rho_{name[-1]}$"
        measured = f"{letter} = {onset:g}, measured" if np.isfinite(onset) else f"{letter} not reached"
        paper = f"{letter} = {ONSETS[name]:g}, paper"
        for x, line, label in ((onset, "-", measured), (ONSETS[name], "--", paper)):
            entries += [other.axvline(x, color=colour, ls=line, lw=0.8, label=label) for other in axes][:1]
    top.set_xlim(limits)
    fig.legend(handles=entries, loc="outside upper center", ncols=2)
    return fig
