"""Held-out errors over a sweep and over draws."""

from typing import Any

import numpy as np
import xarray as xr
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.figure import SubFigure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator

from mirrorlake.plots.panels import draw_over_sweep
from mirrorlake.plots.style import DIVERGING, create_axes
from mirrorlake.plots.sweep_axes import PROFILE_NOTE

FORECASTER_STYLES: dict[str, dict[str, Any]] = {
    "reservoir": {"color": "C0", "linewidth": 1.3, "zorder": 3},
    "persistence": {"color": "0.6", "linewidth": 0.8},
    "mean": {"color": "black", "linewidth": 0.8, "linestyle": "--"},
    "drift": {"color": "0.6", "linewidth": 0.8, "linestyle": ":"},
    "seasonal naive": {"color": "C3", "linewidth": 0.8, "linestyle": "-."},
    "autoregression": {"color": "C4", "linewidth": 0.8, "linestyle": (0, (4, 2)), "zorder": 4},
}


def draw_errors(ax: Axes, error: xr.DataArray, marker: str, show_scores: bool = False) -> None:
    """Each forecaster's error against the other dimension. A baseline far above persistence is cut off."""
    for name, style in FORECASTER_STYLES.items():
        if (x := error.sel(forecaster=name)).notnull().any():
            draw_over_sweep(ax, x, "RMS error / s.d.", marker=marker * (name == "reservoir"), **style)
            score = f": {np.sqrt(np.mean(x.values**2)):.2g}" * show_scores
            ax.lines[-1].set_label(name.replace("reservoir", "forecast") + score)
    ax.legend(fontsize="small", loc="center left", bbox_to_anchor=(1, 0.5), borderaxespad=0, labelspacing=0.3)
    ax.set_ylim(0, min(ax.get_ylim()[1], 1.5 * float(error.isel(forecaster=[0, 1]).max())) or None)


def draw_sweep(row: SubFigure, scores: xr.Dataset) -> None:
    """A curve for one swept setting or for the draws alone, a heat map for two settings, and profiles for more."""
    swept, draws = scores.swept.split(), scores.sizes["draw"]
    error = (scores.error**2).mean("signal") ** 0.5
    heading = "The sweep" + f", over {draws} draws (medians)" * (draws > 1)
    if not swept:
        heading = f"{scores.better.sum():d} of {draws} draws beat all baselines"
    heading += f"\n{PROFILE_NOTE}" * (len(swept) > 2)
    row.suptitle(heading, x=0.01, ha="left", size="small")
    count = 1 + bool(swept and draws > 1)
    ax, *other_axes = create_axes(row, count, count)
    median = error.median("draw") if swept else error
    ratio = median.isel(forecaster=0) / median.isel(forecaster=slice(1, None)).min("forecaster")
    if len(swept) > 2:
        draw_over_sweep(ax, ratio, "error / best baseline's")
        ax.axhline(1, **FORECASTER_STYLES["mean"])
    elif len(swept) == 2:
        limit = min(max(float(ratio.max()), float(1 / ratio.clip(min=1e-3).min()), 2), 1e3)
        norm = LogNorm(1 / limit, limit, True)
        draw_over_sweep(ax, ratio, "error / best baseline's", cmap=DIVERGING, norm=norm)
        bar = ax.collections[0].colorbar
        assert bar is not None
        bar.set_ticks(LogLocator(subs=(1, 2, 5) if limit < 30 else (1,)))
        bar.formatter = FuncFormatter(lambda x, _: f"{x:g}")
        bar.minorticks_off()
    else:
        draw_errors(ax, median, "o")
    if not swept:
        ax.lines[0].set_linestyle("")
        ax.set(xscale="linear", xlabel="seed")
        ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    for other in other_axes:
        bounds = {"vmin": 0, "vmax": 1} if len(swept) == 2 else {}
        draw_over_sweep(other, scores.better.mean("draw"), "fraction better", **bounds)
        if len(swept) != 2:
            other.set_ylim(-0.03, 1.03)
