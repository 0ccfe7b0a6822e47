"""Fig 8: the predicted circle at three values of ρ."""

import xarray as xr
from matplotlib.figure import Figure

from mirrorlake.plots.panels import W_SQUARE, format_verdict, require_sweep, select_shown_points
from mirrorlake.plots.phase import draw_reconstructions
from mirrorlake.plots.style import create_axes, create_figure, label_panel


def draw_figure(analysis: xr.Dataset) -> Figure:
    require_sweep(analysis, "prediction", "lyapunov", count=len(analysis.swept.split()))
    points = select_shown_points(analysis)
    fig = create_figure(3.0, 2.3 * len(points))
    axes = create_axes(fig, len(points), len(points))
    for i, (ax, (label, point)) in enumerate(zip(axes, points, strict=True)):
        true, predicted, *_ = draw_reconstructions(ax, point, ["predicted"])
        verdict = f", {format_verdict(point.isel(signal=0))}".removesuffix(", reconstructed")
        numbers = rf"$\lambda_\max$ = {point.lyapunov[0, 0]:.3f}"
        numbers += f"\nmax |{W_SQUARE}| = {point.w_square_max:.2g}"
        label_panel(ax, chr(ord("a") + i), f"{label}{verdict}\n{numbers}".replace("= -", "= −"))
    predicted.set_label("predicted")
    fig.legend(handles=[true, predicted], loc="outside lower center", ncols=2)
    return fig
