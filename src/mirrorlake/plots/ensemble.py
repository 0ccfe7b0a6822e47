"""The circle's transition over many draws, and how often Figs 1, 5 and 6 succeed."""

import numpy as np
import xarray as xr
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mirrorlake.analysis.flynn_values import ONSETS
from mirrorlake.plots.panels import W_SQUARE, format_symbol, require_sweep
from mirrorlake.plots.style import (
    COLOURS,
    GREY,
    create_axes,
    create_figure,
    label_panel,
)


def draw_figure(circle: xr.Dataset, *others: xr.Dataset) -> Figure:
    require_sweep(circle, "square_first_rate")
    circle = circle.sortby("rho")
    fig = create_figure(5.2, 7.6)
    size, chaos, onsets, rates = create_axes(fig, 4, 2)
    for ax, values, colour, threshold in (
        (size, circle.w_square_max, COLOURS[0], circle.rho_s.threshold),
        (chaos, circle.lyapunov[..., 0, 0], COLOURS[1], circle.rho_c.threshold),
    ):
        ax.plot(circle.rho, values.T, color=colour, linewidth=0.4, alpha=0.3)
        ax.axhline(threshold, color="black", linewidth=0.6, linestyle=":", label="threshold")
        ax.set_xlabel(format_symbol("rho"))
    size.set(yscale="log", ylabel=f"max |{W_SQUARE}|")
    size.legend(loc="lower right")
    chaos.set_ylabel(r"$\lambda_\max$")
    label_panel(size, "a", f"the square readout, {circle.sizes['draw']} draws")
    label_panel(chaos, "b", "the closed loop's largest exponent")
    _draw_onsets(onsets, circle)
    _draw_rates(rates, others)
    return fig


def _draw_onsets(ax: Axes, circle: xr.Dataset) -> None:
    for name, colour in zip(ONSETS, COLOURS, strict=False):
        letter = rf"$\rho_{name[-1]}$"
        label = f"{letter}, median {circle[f'{name}_median']:g}".replace("inf", "not reached")
        ax.step(circle.rho, circle[f"{name}_passed"], where="post", color=colour, label=label)
        ax.axvline(ONSETS[name], color=colour, linestyle="--", linewidth=0.8, label=f"{letter}, paper")
    ax.set(xlabel=format_symbol("rho"), ylabel="share of draws past it", ylim=(0, 1.02))
    ax.legend(loc="lower right", fontsize="small")
    rate, low, high = (circle[f"square_first_{part}"].item() for part in ("rate", "low", "high"))
    label_panel(ax, "c", rf"$\rho_s < \rho_c$ in {rate:.0%} of draws ({low:.0%} to {high:.0%})")


def _draw_rates(ax: Axes, analyses: tuple[xr.Dataset, ...]) -> None:
    labels: list[str] = []
    for number, analysis in zip((1, 5, 6), analyses, strict=False):
        (key,) = require_sweep(analysis, "success_rate")
        for value in analysis[key].values:
            point = analysis.sel({key: value})
            rate, low, high = (point[f"success_{part}"].item() for part in ("rate", "low", "high"))
            xerr = [[rate - low], [high - rate]]
            ax.errorbar(rate, len(labels), xerr=xerr, fmt="o", color="black", ecolor=GREY, ms=4, capsize=2)
            note = f"\n{point.too_short_rate:.0%} too short" if point.get("too_short_rate", 0) else ""
            labels.append(f"Fig. {number}, {format_symbol(key)} = {value:g}{note}")
    ax.set_yticks(np.arange(len(labels)), labels)
    ax.invert_yaxis()
    ax.set(xlim=(-0.02, 1.02), xlabel="share with all attractors reconstructed")
    counts = ", ".join(dict.fromkeys(str(analysis.sizes["draw"]) for analysis in analyses))
    label_panel(ax, "d", f"{counts} draws, 95 % intervals" if analyses else "")
