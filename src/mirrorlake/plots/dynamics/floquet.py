"""Why the square returns: the symmetric response to the circle loses its stability."""

import numpy as np
import xarray as xr
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from mirrorlake.analysis.flynn_values import ONSETS
from mirrorlake.dynamics.kinds import Cause
from mirrorlake.plots.dynamics.common import select_line
from mirrorlake.plots.dynamics.multipliers import draw_moduli, draw_plane, mark_crossing, mark_value
from mirrorlake.plots.panels import W_SQUARE, format_symbol, require_sweep
from mirrorlake.plots.style import COLOURS, GREY, create_axes, create_figure, label_panel

_PAPER_LABEL = rf"paper: $\rho_s$ = {ONSETS['rho_s']}"
_CAUSES = {
    Cause.MINUS_ONE: "through −1",
    Cause.COMPLEX_PAIR: "complex pair",
    Cause.PLUS_ONE: "through +1",
    Cause.ORBIT_LOST: "orbit lost",
    Cause.BELOW_SWEEP: "below the sweep",
    Cause.ABOVE_SWEEP: "above the sweep",
}


def draw_figure(analysis: xr.Dataset, floquet: xr.Dataset, draws: xr.Dataset) -> Figure:
    for results in (floquet, draws):
        if require_sweep(results) != ["rho"] or "critical_rho" not in results:
            raise ValueError(
                f"this figure needs a driven floquet.map and a sweep of rho, got {results.swept!r}"
            )
    orbit, readout = select_line(floquet, "rho")[0].isel(signal=0), select_line(analysis, "rho")[0]
    fig = create_figure(5.2, 8.2)
    moduli, plane, square, causes = create_axes(fig, 4, 2)
    draw_moduli(moduli, orbit, "rho")
    draw_plane(plane, orbit, "rho")
    square.plot(readout.rho, readout.w_square_max, "o", markersize=2.5, color=COLOURS[0])
    is_paper_left = ONSETS["rho_s"] < orbit.critical_rho.item()
    mark_crossing(square, orbit, not is_paper_left, 0.8)
    mark_value(square, ONSETS["rho_s"], _PAPER_LABEL, GREY, "--", is_paper_left, 0.4)
    square.set(xlabel=format_symbol("rho"), ylabel=f"max |{W_SQUARE}|", yscale="log")
    _draw_causes(causes, draws.isel(signal=0))
    label_panel(moduli, "a", f"multipliers, {floquet.multiplier_real.attrs['map']} map")
    label_panel(plane, "b", "the same, in the complex plane")
    label_panel(square, "c", "the square readout of that draw")
    label_panel(causes, "d", f"{draws.sizes['draw']} draws, 95 % intervals")
    return fig


def _draw_causes(ax: Axes, draws: xr.Dataset) -> None:
    edges = np.linspace(draws.rho.min().item(), draws.rho.max().item(), 21)
    bottom = np.zeros(len(edges) - 1)
    for (cause, name), colour in zip(_CAUSES.items(), COLOURS, strict=False):
        rate, low, high = (
            draws[f"cause_{x}"].sel(cause_name=cause.name.lower()).item() for x in ("rate", "low", "high")
        )
        if rate:
            counts = np.histogram(draws.critical_rho[draws.cause == cause.value].dropna("draw"), edges)[0]
            label = f"{name}: {rate:.0%} ({low:.0%} to {high:.0%})"
            ax.bar(
                edges[:-1],
                counts,
                np.diff(edges),
                bottom,
                align="edge",
                color=colour,
                linewidth=0.4,
                label=label,
            )
            bottom += counts
    mark_value(ax, ONSETS["rho_s"], "paper", GREY, "--", True, 0.2)
    ax.lines[-1].set_ydata([0, 0.5])  # Below the legend.
    ax.set(xlabel=r"$\rho$ at which the stability ends", ylabel="draws", ylim=(0, 2 * max(bottom.max(), 1)))
    ax.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    ax.legend(fontsize="small", loc="upper right", handlelength=1, handletextpad=0.4, borderaxespad=0)
