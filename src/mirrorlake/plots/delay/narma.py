"""NARMA-10: the prediction, and its error against the number of nodes."""

import xarray as xr
from matplotlib.figure import Figure

from mirrorlake.plots.delay import panels
from mirrorlake.plots.style import create_figure, select_layout


def draw_figure(data: xr.Dataset) -> Figure:
    fig = create_figure(2.5, 4.0)
    a, b = fig.subplots(select_layout(1, 2), select_layout(2, 1), width_ratios=select_layout([3, 2], [1]))
    panels.draw_prediction(a, "a", data, panels.format_best_settings(data))
    panels.draw_sweep(b, "b", data)
    if b.get_legend():
        b.set_ylim(bottom=0)
        b.legend(loc="lower left")
    if note := panels.format_divergence_note(data):
        fig.supxlabel(note, size="small", wrap=True)
    return fig
