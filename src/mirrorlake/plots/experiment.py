"""The figure that every continuous experiment gets: predictions, W_out, scores, and its sweep."""

from collections.abc import Sequence

import numpy as np
import xarray as xr
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.typing import ColorType

from mirrorlake.plots import panels
from mirrorlake.plots.phase import draw_reconstructions
from mirrorlake.plots.style import (
    COLOURS,
    GREY,
    create_figure,
    escape_text,
    select_layout,
)
from mirrorlake.plots.sweep_axes import PROFILE_NOTE, is_numeric, sort_settings
from mirrorlake.plots.valid_times import draw_valid_times

_MAX_SIGNALS = 4


def draw_figure(
    analysis: xr.Dataset,
    title: str = "",
    names: Sequence[str | None] = (),
    valid_times: xr.Dataset | None = None,
) -> Figure:
    points, swept = panels.select_shown_points(analysis)[:6], analysis.swept.split()
    series_height = _get_series_height(analysis)
    wide_sweep, narrow_sweep = (4.2, 7.2) if len(swept) > 2 else (2.2, 2.8 * len(swept))
    heights = [1.1 + max(2.4, series_height) if "prediction" in analysis else 1.5] * len(points)
    narrow_heights = [3.9 + series_height if "prediction" in analysis else 1.4] * len(points)
    heights, narrow_heights = (
        heights + [wide_sweep] * bool(swept),
        narrow_heights + [narrow_sweep] * bool(swept),
    )
    if valid_times is not None:
        heights.append(2.3)
        narrow_heights.append(4.2 if swept else 2)
    fig, heights = (
        create_figure(sum(heights) + 0.3, sum(narrow_heights) + 0.3),
        select_layout(heights, narrow_heights),
    )
    rows = fig.subfigures(len(heights), height_ratios=heights, squeeze=False)[:, 0]
    draws = analysis.sizes["draw"]
    heading = escape_text(title) + (f": the first of {draws} draws" if draws > 1 else "")
    if "success_rate" in analysis and not swept:
        heading += f", of which {analysis.success_rate:.0%} succeed"
        heading += f" ({analysis.success_low:.0%} to {analysis.success_high:.0%})"
    fig.suptitle(heading + panels.format_short_share(analysis), fontweight="bold", wrap=True)
    for row, (label, point) in zip(rows, points, strict=False):
        row.suptitle(label, x=0.01, ha="left", wrap=True)
        _draw_point(row, point, names)
    if swept:
        _draw_sweep(rows[len(points)], analysis)
    if valid_times is not None:
        draw_valid_times(rows[-1], valid_times, names)
    return fig


def _get_series_height(data: xr.Dataset) -> float:
    """Return the inches that the signals' time series need, with up to four lines of scores above each."""
    return 0.3 + min(data.sizes.get("signal", 1), _MAX_SIGNALS) * (
        0.95 + 0.15 * ("lyapunov" in data) + 0.15 * ("system_lyapunov" in data)
    )


def _draw_point(row: SubFigure, point: xr.Dataset, names: Sequence[str | None]) -> None:
    if "prediction" not in point or point.prediction.isnull().all():
        panels.draw_weights(row.subplots(), point.w_linear.values, point.w_square.values)
        return
    D, labels = point.sizes["variable"], panels.format_signal_names(point.sizes["signal"], names)
    count = min(len(labels), _MAX_SIGNALS)
    if is_stacked := select_layout(False, D > 1):
        grid = row.add_gridspec(3, 1, height_ratios=(2.4, _get_series_height(point), 0.5))
    else:
        grid = row.add_gridspec(2, 2, height_ratios=(3.5, 1), width_ratios=(1, 1.25), wspace=0.08)
    if D > 1:
        ax = row.add_subplot(grid[0, 0], projection="3d" if D > 2 else None)
        entries, anchor = draw_reconstructions(ax, point, labels), (0.5, 1 if D == 2 else 0.9)
        style = {"fontsize": "small", "handlelength": 1, "columnspacing": 1, "ncols": 3}
        ax.legend(handles=entries, loc="lower center", bbox_to_anchor=anchor, **style)
    cell = grid[1, 0] if is_stacked else grid[0, 1] if D > 1 else grid[0, :]
    axes = cell.subgridspec(count, 1).subplots(sharex=True, squeeze=False)[:, 0]
    for i, ax in enumerate(axes):
        _draw_series(ax, point.isel(signal=i), labels[i], COLOURS[i], 5 * float(point.valid_time.max()))
    axes[-1].set_xlabel("time after training")
    panels.draw_weights(row.add_subplot(grid[-1, :]), point.w_linear.values, point.w_square.values)


def _draw_series(ax: Axes, signal: xr.Dataset, name: str, colour: ColorType, span: float) -> None:
    """The first variable, for a few valid times, under the signal's scores."""
    t = signal.shown_dt.item() * np.arange(1, signal.sizes["time"] + 1)
    n = max(np.searchsorted(t, span), len(t) // 5)
    ax.plot(t[:n], signal.future[:n, 0], color=GREY, linewidth=1.4, alpha=0.6)
    ax.plot(t[:n], signal.prediction[:n, 0], color=colour, linewidth=0.7)
    ax.set_ylabel("$x$")
    verdict = panels.format_verdict(signal, with_reason=True)
    separator = "\n" if "(" in verdict else ", "
    lines = [f"{name}: {verdict}{separator}distance {signal.distance:.2f}, valid for {signal.valid_time:.3g}"]
    for source, prefix in (("model", ""), ("system", "system_")):
        if f"{prefix}lyapunov" in signal and (exponents := signal[f"{prefix}lyapunov"].values[:5]).size:
            listed = ", ".join(f"{x:.3f}".replace("-", "−") for x in exponents[np.isfinite(exponents)])
            dimension = signal[f"{prefix}kaplan_yorke"].item()
            suffix = f"; dimension {dimension:.3f}" if np.isfinite(dimension) else ""
            lines += [rf"{source}: $\lambda$ = {listed}{suffix}"] * bool(listed)
    ax.set_title("\n".join(lines), fontsize="small")


def _draw_sweep(row: SubFigure, analysis: xr.Dataset) -> None:
    measures = {f"median |{panels.W_SQUARE}|": analysis.w_square_median}
    if analysis.bias_max.any():
        measures["max |bias|"] = analysis.bias_max
    if "distance" in analysis:
        measures = {
            "worst distance": analysis.distance.max("signal"),
            "least valid time": analysis.valid_time.min("signal"),
        } | measures
    measures = {label: values.median("draw") for label, values in measures.items()}
    if "success_rate" in analysis:
        measures = {"success rate": analysis.success_rate} | dict(list(measures.items())[1:])
    draws = analysis.sizes["draw"]
    swept_count = analysis.w_square_median.ndim - 1
    heading = "The sweep" + f", over {draws} draws (medians)" * (draws > 1)
    row.suptitle(heading + f"\n{PROFILE_NOTE}" * (swept_count > 2), x=0.01, ha="left")
    columns = select_layout(2 if swept_count > 2 else len(measures), 1 if swept_count > 1 else 2)
    columns = min(columns, len(measures))
    axes = [row.add_subplot(-(-len(measures) // columns), columns, i + 1) for i in range(len(measures))]
    for ax, (label, values) in zip(axes, measures.items(), strict=True):
        limits = {"vmin": 0, "vmax": 1} if label == "success rate" and values.ndim > 1 else {}
        panels.draw_over_sweep(ax, values, label, **limits)
        if values.ndim == 1:
            ax.update_datalim([(0, 0)], updatex=False)
        if label == "success rate" and values.ndim == 1:
            ordered = sort_settings(analysis, list(values.dims))
            x, interval = ordered[values.dims[0]], (ordered.success_low, ordered.success_high)
            if is_numeric(x):
                ax.fill_between(x, *interval, color=COLOURS[0], alpha=0.2, linewidth=0)
            else:
                ax.vlines(range(len(x)), *interval, color=COLOURS[0], alpha=0.3)
            ax.set_ylim(-0.03, 1.03)
