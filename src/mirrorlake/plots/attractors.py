"""Figs 1, 5 and 6: the attractors, and the readout that makes them."""

from collections.abc import Sequence

import xarray as xr
from matplotlib.figure import Figure

from mirrorlake.plots.panels import draw_weights, format_signal_names, require_sweep, select_shown_points
from mirrorlake.plots.phase import draw_reconstructions
from mirrorlake.plots.style import PAGE_WIDTH, create_figure, label_panel, select_layout


def draw_figure(analysis: xr.Dataset, names: Sequence[str | None] = ()) -> Figure:
    require_sweep(analysis, "prediction", count=len(analysis.swept.split()))
    points = select_shown_points(analysis)
    fig = create_figure(5.0, 4.0 * len(points), PAGE_WIDTH / 2 * len(points))
    rows, columns = select_layout((1, len(points)), (len(points), 1))
    grid = fig.add_gridspec(2 * rows, columns, height_ratios=(4, 1) * rows)
    spacing = {"columnspacing": 0.9, "handletextpad": 0.4, "borderaxespad": 0}
    for i, (label, point) in enumerate(points):
        ax = fig.add_subplot(grid[2 * (i // columns), i % columns], projection="3d")
        entries = draw_reconstructions(ax, point, format_signal_names(point.sizes["signal"], names))
        legend_columns = 5 if sum(len(str(entry.get_label())) for entry in entries) < 32 else 3
        ax.legend(handles=entries, loc="upper center", ncols=legend_columns, handlelength=1, **spacing)
        times = ", ".join(f"{t:.1f}" for t in point.valid_time.values)
        label_panel(ax, chr(ord("a") + 2 * i), f"{label}{'; ' * bool(label)}valid for $t$ = {times}")
        ax = fig.add_subplot(grid[2 * (i // columns) + 1, i % columns])
        draw_weights(ax, point.w_linear.values, point.w_square.values)
        label_panel(ax, chr(ord("b") + 2 * i))
    return fig
