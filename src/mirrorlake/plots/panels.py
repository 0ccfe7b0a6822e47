"""Panels that several figures share."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import xarray as xr
from matplotlib.axes import Axes
from matplotlib.colors import Normalize

from mirrorlake.analysis.outcome import Outcome, find_undecided_points
from mirrorlake.checks import Array
from mirrorlake.plots.style import COLOURS, DIVERGING, SEQUENTIAL, escape_text
from mirrorlake.plots.sweep_axes import (
    draw_profiles,
    format_setting,
    is_numeric,
    label_indices,
    sort_settings,
)

W_SQUARE, W_LINEAR = r"$W^{(2)}_\mathrm{out}$", r"$W^{(1)}_\mathrm{out}$"
_GREEK = ("alpha", "beta", "gamma", "delta", "zeta", "kappa", "rho", "sigma", "chi", "omega")


def format_symbol(key: object) -> str:
    """A setting's label."""
    return rf"$\{key}$" if key in _GREEK else "$N$" if key == "size" else escape_text(key)


def select_shown_points(analysis: xr.Dataset) -> list[tuple[str, xr.Dataset]]:
    """Each point whose trajectories and weights are kept, in the first draw, with its swept values as a label."""
    swept = analysis.swept.split()
    points = []
    for i, number in enumerate(analysis.shown.values):
        indices = np.unravel_index(number, [analysis.sizes[key] for key in swept])
        point = analysis.isel({"draw": 0, "shown": i, **dict(zip(swept, indices, strict=True))})
        label = ", ".join(f"{format_symbol(key)} = {format_setting(point[key])}" for key in swept)
        points.append((label, point))
    return points


def format_signal_names(count: int, names: Sequence[str | None] = ()) -> list[str]:
    return [escape_text(names[i]) if i < len(names) and names[i] else f"signal {i + 1}" for i in range(count)]


def format_verdict(signal: xr.Dataset, with_reason: bool = False) -> str:
    """The verdict on one prediction. Files of format 1 have no `outcome`, and so no reason."""
    if signal.reconstructed == 1:
        return "reconstructed"
    if "outcome" not in signal:
        return "failed"
    if signal.outcome.isnull():
        return "not predicted"
    if (outcome := Outcome(int(signal.outcome))) is Outcome.TOO_SHORT:
        return outcome.reason
    return "failed" + f" ({outcome.reason})" * with_reason


def format_short_share(analysis: xr.Dataset, separator: str = "; ") -> str:
    """A note on the runs that count as no success only because they were too short; empty if there are none."""
    share = float(find_undecided_points(analysis).mean()) if "reconstructed" in analysis else 0
    return f"{separator}{100 * share:.3g}% of runs too short to judge" * bool(share)


def draw_weights(ax: Axes, w_linear: Array, w_square: Array, variables: Sequence[str] = ()) -> None:
    """W_out in colour, one row per variable, with its two halves marked."""
    w_linear, w_square = (np.asarray(w)[:, np.isfinite(w_linear[0])] for w in (w_linear, w_square))
    D, N = w_linear.shape
    W = np.hstack([w_linear, w_square])
    # A few large elements would leave all others white.
    limit = np.quantile(np.abs(w_linear), 0.95) or np.abs(W).max() or 1.0
    norm, extent = Normalize(-limit, limit), (0, 2 * N, D - 0.5, -0.5)
    image = ax.imshow(W, cmap=DIVERGING, norm=norm, aspect="auto", interpolation="none", extent=extent)
    ax.axvline(N, color="black", linewidth=0.8)
    ax.set_xticks([0, N, 2 * N])
    ax.set_xlabel("$j$", labelpad=0)
    if D <= 12:
        default_names = [f"${v}$" for v in "xyz"[:D]] if D <= 3 else [str(d + 1) for d in range(D)]
        ax.set_yticks(range(D), list(variables) or default_names)
    top = ax.secondary_xaxis("top")
    labels = [f"{W_LINEAR}: max {abs(w_linear).max():.2g}", f"{W_SQUARE}: max {abs(w_square).max():.2g}"]
    top.set_xticks([N / 2, 3 * N / 2], labels)
    top.tick_params(length=0, pad=2)
    ax.spines[:].set_visible(True)
    ax.figure.colorbar(image, ax=ax, label="$w_{ij}$", extend="both", pad=0.02, aspect=8)


def draw_over_sweep(ax: Axes, values: xr.DataArray, label: str, **style: Any) -> None:
    """A curve against one swept setting, a heat map over two, or a profile along each of more."""
    if values.ndim > 2:
        draw_profiles(ax, values, label, format_symbol)
        return
    values = sort_settings(values, list(values.dims))
    x = values[values.dims[0]]
    if values.ndim == 1 and not is_numeric(x):
        ax.plot(values.values, **{"marker": "o", "markersize": 4, "color": COLOURS[0], **style, "ls": ""})
        label_indices(ax.xaxis, x)
        ax.set(xlim=(-0.5, len(x) - 0.5), ylabel=label)
    elif values.ndim == 1:
        ax.plot(x, values, **{"marker": "o", "markersize": 3, "color": COLOURS[0], **style})
        ax.set_xscale("log" if x.min() > 0 and x.max() >= 100 * x.min() else "linear")
        ax.set_ylabel(label)
    else:
        # One even cell for each value, however the values are spaced.
        edges = (np.arange(n + 1) - 0.5 for n in values.shape)
        mesh = ax.pcolormesh(*edges, values.T, **{"cmap": SEQUENTIAL, **style})
        for axis, key in zip((ax.xaxis, ax.yaxis), values.dims, strict=True):
            label_indices(axis, values[key])
        ax.set_ylabel(format_symbol(values.dims[1]))
        ax.figure.colorbar(mesh, ax=ax, label=label)
    ax.set_xlabel(format_symbol(values.dims[0]))


def require_sweep(analysis: xr.Dataset, *variables: str, count: int = 1) -> list[str]:
    """The swept settings. Raises a ValueError unless there are `count` of them and all `variables` exist."""
    swept = analysis.swept.split()
    if len(swept) != count:
        raise ValueError(f"this figure needs a sweep over {count} setting(s), got {swept}")
    if choices := [key for key in swept if not is_numeric(analysis[key])]:
        raise ValueError(f"this figure needs a sweep over numbers, got {choices[0]}")
    if missing := [name for name in variables if name not in analysis]:
        raise ValueError(f"this figure needs {missing[0]}: check t_predict, lyapunov and draws in the config")
    return swept
