"""Predicted and true trajectories in their state space."""

import itertools
from collections.abc import Sequence

import xarray as xr
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator
from mpl_toolkits.mplot3d import Axes3D

from mirrorlake.checks import Array
from mirrorlake.plots.panels import format_verdict
from mirrorlake.plots.style import COLOURS, select_layout

_TRUTH_COLOUR = "0.72"


def draw_reconstructions(ax: Axes, point: xr.Dataset, names: Sequence[str]) -> list[Line2D]:
    """The trajectories of a point of an analysis. The legend's entries name those that are not reconstructed."""
    verdicts = [
        f"{x}: {format_verdict(point.isel(signal=i))}".removesuffix(": reconstructed")
        for i, x in enumerate(names)
    ]
    return draw_trajectories(ax, list(point.prediction.values), list(point.future.values), verdicts)


def draw_trajectories(
    ax: Axes, predictions: Sequence[Array], truths: Sequence[Array], names: Sequence[str]
) -> list[Line2D]:
    """Draw the first two or three variables, as `ax` allows. Returns the legend's entries."""
    count = 3 if ax.name == "3d" else 2
    width = 0.3 if count == 3 else 0.5
    entries = [Line2D([], [], color=_TRUTH_COLOUR, label="true")] * bool(truths)
    for u in truths:
        ax.plot(*u[:, :count].T, color=_TRUTH_COLOUR, linewidth=width * (1 if count == 3 else 5), zorder=1)
    for u_hat, name, colour in zip(predictions, names, itertools.cycle(COLOURS)):
        ax.plot(*u_hat[:, :count].T, color=colour, linewidth=width, alpha=0.85, zorder=2)
        entries.append(Line2D([], [], color=colour, label=name))
    ax.set(xlabel="$x$", ylabel="$y$")
    if isinstance(ax, Axes3D):
        ax.set_zlabel("$z$")
        ax.view_init(elev=14, azim=-62)
        ax.set_box_aspect((1.1, 1, 1), zoom=1.05)
        ax.tick_params(pad=-1)
        for axis in (ax.xaxis, ax.yaxis, ax.zaxis):
            axis.set_pane_color("white")
            axis.set_major_locator(MaxNLocator(select_layout(4, 3)))
            axis.labelpad = -3
    else:
        ax.set_aspect("equal", "datalim")
    return entries
