"""Two opposite circles moved together: the success rate over their distance and ρ."""

import numpy as np
import xarray as xr
from matplotlib.figure import Figure

from mirrorlake.plots.panels import draw_over_sweep, format_short_share, require_sweep, select_shown_points
from mirrorlake.plots.phase import draw_reconstructions
from mirrorlake.plots.style import create_figure, label_panel, select_layout

_TITLES = ("published set-up", "our set-up")


def draw_figure(*analyses: xr.Dataset) -> Figure:
    fig = create_figure(2.7 * len(analyses), 4.2 * len(analyses))
    columns = select_layout((1.7, 1), (1,))
    rows = fig.subplots(2 * len(analyses) // len(columns), len(columns), width_ratios=columns).reshape(-1, 2)
    for i, ((rates, orbits), analysis, title) in enumerate(zip(rows, analyses, _TITLES, strict=False)):
        swept = require_sweep(analysis, "success_rate", count=2)
        grid = analysis.sortby(swept).transpose("rho", ...)
        percent, published = 100 * grid.success_rate, grid.get("circle_success_rate")
        draw_over_sweep(rates, percent, "both circles reconstructed (%)", vmin=0, vmax=100)
        for (x, y), value in np.ndenumerate(percent.values):
            colour = "white" if value > 45 else "black"
            text = f"{value:.0f}" + ("" if published is None else f" ({100 * published[x, y]:.0f})")
            rates.text(x, y, text, ha="center", va="center", color=colour, fontsize="small")
        rates.set_ylabel("distance between the centres")
        notes = "\nour test (the published criterion)" * (published is not None) + format_short_share(
            analysis, "\n"
        )
        label_panel(rates, chr(ord("a") + 2 * i), f"{title}, {analysis.sizes['draw']} draws{notes}")
        label, point = select_shown_points(analysis)[0]
        entries = draw_reconstructions(orbits, point, ["anticlockwise", "clockwise"])
        orbits.legend(
            handles=entries, loc="center", fontsize="small", handlelength=1, frameon=True, edgecolor="none"
        )
        label_panel(orbits, chr(ord("b") + 2 * i), f"first draw\n{label}")
    return fig
