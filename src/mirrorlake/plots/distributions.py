"""Fig 4: cumulative distributions of abs W⁽²⁾."""

import numpy as np
import xarray as xr
from matplotlib.figure import Figure

from mirrorlake.plots.panels import W_SQUARE, format_symbol, require_sweep
from mirrorlake.plots.style import (
    GREY,
    SEQUENTIAL,
    create_axes,
    create_figure,
    label_panel,
    select_layout,
)

_KAPPAS = (0, 0.1, 0.2, 0.3, 0.4, 0.48)
_TITLES = ("with the parameters of Fig. 1", "with the parameters of Fig. 5")


def draw_figure(*analyses: xr.Dataset) -> Figure:
    fig = create_figure(2.7, 2.2 * len(analyses))
    axes = create_axes(fig, len(analyses), len(analyses), sharey=True)
    for letter, title, ax, analysis in zip("ab", _TITLES, axes, analyses, strict=False):
        (key,) = require_sweep(analysis)
        data = analysis.isel(draw=0).sortby(key).sel({key: list(_KAPPAS)}, method="nearest")
        data = data.drop_duplicates(key)
        colours = SEQUENTIAL(np.linspace(0.95, 0.2, data.sizes[key]))
        for value, colour in zip(data[key].values, colours, strict=True):
            point = data.sel({key: value})
            label = f"{value:g} ({point.w_square_median:#.2g})"
            ax.plot(point.w_square_quantile, data.level, color=colour, label=label)
        ax.axhline(0.5, color=GREY, linewidth=0.5, linestyle=":")
        ax.set(xscale="log", xlim=(1e-5, 10), ylim=(0, 1), xlabel=f"magnitude of an element of {W_SQUARE}")
        style = {"alignment": "left", "handlelength": 1.2, "labelspacing": 0.25, "fontsize": "small"}
        ax.legend(title=f"{format_symbol(key)} (median)", loc="upper left", **style)
        label_panel(ax, letter, title)
    for ax in select_layout(axes[:1], axes):
        ax.set_ylabel("cumulative share of elements")
    return fig
