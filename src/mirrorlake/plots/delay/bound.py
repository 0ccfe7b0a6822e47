"""Measured gains of the delay line beside their two bounds."""

import itertools

import numpy as np
import xarray as xr
from matplotlib.figure import Figure

from mirrorlake.plots.style import (
    COLOURS,
    GREY,
    create_figure,
    label_panel,
    select_layout,
)

_AXES = {"length": "input length $M$", "nodes": "nodes $N + 1$", "alpha": r"$\alpha L$"}
_CASES = {"tanh": "tanh, equal weights", "abs": "abs, signed weights"}


def draw_figure(data: xr.Dataset) -> Figure:
    """One row for each case, and one column for each setting that is varied."""
    fig, is_narrow = create_figure(4.4, 5.4), select_layout(False, True)
    axes = fig.subplots(3, 2, sharey="col").T if is_narrow else fig.subplots(2, 3, sharex="col", sharey="row")
    letters = iter("acebdf" if is_narrow else "abcdef")
    fixed = {"length": f"$M$ = {data.attrs['length']}", "nodes": f"{data.attrs['nodes']} nodes"}
    fixed["alpha"] = rf"$\alpha L$ = {data.attrs['alpha']:g}"
    for row, (f, case) in zip(axes, _CASES.items(), strict=True):
        for ax, varied in zip(row, _AXES, strict=True):
            points = data.sel(f=f).isel(point=data["varied"].values == varied)
            x = points[varied]
            ax.plot(x, points["theorem"], color=COLOURS[1], label="Theorem 3.5")
            ax.plot(x, points["sharp"], color="k", label="sharp bound")
            ax.plot(x, points["worst"], "o", color=COLOURS[0], ms=3, label="worst pair found")
            ax.plot(x, points["random_median"], color=COLOURS[2], label="random pairs: median and range")
            low, high = points["random_least"], points["random_most"]
            ax.fill_between(x, low, high, color=COLOURS[2], alpha=0.25, lw=0)
            ax.set(xscale="linear" if varied == "alpha" else "log", yscale="log")
            texts = [text for name, text in fixed.items() if name != varied]
            label_panel(ax, next(letters), select_layout(", ", "\n").join(texts))
        row[int(is_narrow)].set_ylabel(f"{case}\n" r"$\|y_u - y_v\|_2\ /\ \|u - v\|_2$")
        row[2].locator_params("x", nbins=select_layout("auto", 3))
        row[2].axvline(1 / np.sqrt(2), color=GREY, lw=0.7, ls=":")
        transform = row[2].get_xaxis_transform()
        row[2].text(0.72, 0.98, r"$1/\sqrt{2}$", color="0.35", va="top", transform=transform)
    for ax, label in zip(axes[0 if is_narrow else 1 :].flat, itertools.cycle(_AXES.values())):
        ax.set_xlabel(label)
    fig.legend(*axes[0, 0].get_legend_handles_labels(), loc="outside upper center", ncols=select_layout(4, 2))
    return fig
