"""The figure of an experiment on users' files: forecasts, their held-out error beside the baselines, and W_out."""

import json
import re
from collections.abc import Mapping, Sequence

import numpy as np
import xarray as xr
from matplotlib import dates
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.ticker import MaxNLocator

from mirrorlake.plots.forecast_sweep import draw_errors, draw_sweep
from mirrorlake.plots.panels import draw_weights, format_symbol
from mirrorlake.plots.style import COLOURS, create_figure, escape_text, select_layout, use_style

_MAX_SIGNALS, _MAX_COLUMNS = 4, 3


@use_style()
def draw_figure(
    forecast: xr.Dataset,
    scores: xr.Dataset | None = None,
    title: str = "",
    names: Sequence[str] = (),
    point: Mapping[str, float] | None = None,
) -> Figure:
    signals, D = forecast.sizes["signal"], forecast.sizes["variable"]
    count, has_rate = (
        min(signals, _MAX_SIGNALS),
        scores is not None and scores.swept and scores.sizes["draw"] > 1,
    )
    heights = [select_layout(1.6, 2.8) + 0.75 * min(D, _MAX_COLUMNS)] * count + [1.3 + 0.1 * min(D, 12)]
    if scores is not None:
        heights.append(
            select_layout(2, 3.2 if has_rate else 1.8) * (1.3 if len(scores.swept.split()) > 2 else 1)
        )
    fig = create_figure(sum(heights) + 0.3, sum(heights) + 0.3)
    rows = fig.subfigures(len(heights), height_ratios=heights, squeeze=False)[:, 0]
    notes = [f"{format_symbol(key)} = {value:g}".replace("-", "−") for key, value in (point or {}).items()]
    if scores is not None and scores.sizes["draw"] > 1:
        notes.append(f"the first of {scores.sizes['draw']} draws")
    notes += [f"the first {count} of {signals} signals"] * (count < signals)
    heading = ": ".join(filter(None, [_shorten_text(title, 80), ", ".join(notes)]))
    fig.suptitle(heading, fontweight="bold", wrap=True)

    for i in range(count):
        _draw_signal(rows[i], forecast.isel(signal=i), names[i] if signals > 1 else "")
    _draw_readout(rows[count], forecast.isel(signal=0))
    if scores is not None:
        draw_sweep(rows[-1], scores)
    return fig


def _shorten_text(text: str, width: int) -> str:
    """`text` on one line, truncated to `width` characters and escaped."""
    text = " ".join(text.split())
    return escape_text(text if len(text) <= width else text[: width - 1] + "…")


def _draw_signal(row: SubFigure, signal: xr.Dataset, name: str) -> None:
    labels, D = json.loads(signal.labels.item()), signal.sizes["variable"]
    count = min(D, _MAX_COLUMNS)
    # The errors that the verdict lists are in the legend.
    lines = [_shorten_text(name, 100)] * bool(name) + [
        re.sub(r": held-out.*?\.(?!\d)", ".", signal.verdict.item())
    ]
    if "lyapunov" in signal:
        listed = ", ".join(f"{x:.3g}" for x in signal.lyapunov.values[:8]).replace("-", "−")
        lines.append(rf"Closed loop: $\lambda$ = {listed}.")
    colour = "black" if signal.better else COLOURS[1]
    row.suptitle("\n".join(lines), x=0.01, ha="left", color=colour, size="small", wrap=True)

    heights, widths = select_layout(([1.0], [1.25, 1]), ([0.9 + 0.75 * count, 1.5], [1.0]))
    grid = row.add_gridspec(len(heights), len(widths), height_ratios=heights, width_ratios=widths)
    curves, errors = row.add_subfigure(grid[0]), row.add_subfigure(grid[1])
    axes = curves.subplots(count, squeeze=False)[:, 0]
    signal = signal.dropna("row", subset=["time"])
    for j, ax in enumerate(axes):
        _draw_curves(ax, signal.isel(variable=j))
        ax.set_ylabel(_shorten_text(labels["columns"][j], 14 if count > 1 else 24))
        if labels["kind"] == "days since 1970":  # Matplotlib's own scale for dates.
            ax.xaxis.set_major_locator(locator := dates.AutoDateLocator(minticks=3, maxticks=6))
            ax.xaxis.set_major_formatter(dates.ConciseDateFormatter(locator, show_offset=ax is axes[-1]))
        ax.tick_params(labelbottom=ax is axes[-1])
    spacing = {"handlelength": 1.2, "handletextpad": 0.4, "columnspacing": 0.9, "borderaxespad": 0}
    axes[0].legend(loc="lower right", bbox_to_anchor=(1, 1), fontsize="small", ncols=2, **spacing)
    time = _shorten_text(labels["time"], 40) or ("step" if labels["kind"] == "numbers" else "time")
    time += {"h": " (h)", "s": " (s)"}.get(labels["kind"], "")
    axes[-1].set_xlabel(time + f" ({count} of {D} columns)" * (count < D))

    draw_errors(ax := errors.subplots(), signal.error, "o" * (signal.sizes["step"] <= 12), show_scores=True)
    ax.set(xlabel="steps ahead", xscale="linear")
    ax.xaxis.set_major_locator(MaxNLocator(4, integer=True, min_n_ticks=1))


def _draw_curves(ax: Axes, signal: xr.Dataset) -> None:
    """Each held-out forecast starts at a dot, which marks the last input that it used."""
    t, u, H = signal.time.values, signal.series.values, signal.sizes["step"]
    held_out = np.flatnonzero(np.isfinite(u) & (signal.in_training.values == 0))
    ax.axvspan(t[max(held_out[0] - 1, 0)], t[held_out[-1]], color="0.94", linewidth=0)
    ax.plot(t, u, color="0.45", linewidth=0.7, label="series (held out: shaded)")
    for name, colour, label in (("held_out", COLOURS[0], "tests"), ("future", COLOURS[2], "continuation")):
        u_hat = signal[name].values
        for k, first in enumerate(np.flatnonzero(np.isfinite(u_hat))[::H]):
            x, y = t[first - 1 : first + H], np.append(u[first - 1], u_hat[first : first + H])
            ax.plot(x, y, color=colour, lw=0.8, marker="o", ms=2.5, markevery=[0], label=None if k else label)
    label = "90% interval" + f" (covered {signal.coverage.item():.0%})" * bool(signal.coverage.notnull())
    ax.fill_between(t, signal.lower, signal.upper, color=COLOURS[2], alpha=0.25, linewidth=0, label=label)
    ax.set_xlim(t[0], t[-1])


def _draw_readout(row: SubFigure, signal: xr.Dataset) -> None:
    s = json.loads(signal.settings)
    keys = "size", "rho", "sigma", "gamma", "beta", "dt"
    values = [f"{format_symbol(key)}\u00a0=\u00a0{s[key]:.4g}".replace("-", "−") for key in keys]
    method = "Closed loop" if s["method"] == "closed loop" else "One-step readout"
    method += " of the changes" * s["differenced"] + f", weight {max(s['reservoir_weights']):g}"
    row.suptitle(f"{method}; {', '.join(values)}", x=0.01, ha="left", size="small", wrap=True)
    W, N = signal.w_out.values, s["size"]
    columns = [_shorten_text(name, 14) for name in json.loads(signal.labels.item())["columns"]]
    w_square = W[:, N : 2 * N] if s["features"] == "square" else 0 * W[:, :N]
    draw_weights(row.subplots(), W[:, :N], w_square, columns)
