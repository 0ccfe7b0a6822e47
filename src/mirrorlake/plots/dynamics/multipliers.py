"""The Floquet multipliers of an experiment's first draw: in the complex plane, and their moduli along a sweep."""

import numpy as np
import xarray as xr
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle

from mirrorlake.plots.dynamics.common import get_letter, select_line
from mirrorlake.plots.panels import format_symbol
from mirrorlake.plots.style import (
    COLOURS,
    GREY,
    SEQUENTIAL,
    create_axes,
    create_figure,
    escape_text,
    label_panel,
)

_MAX_SIGNALS = 4


def draw_figure(floquet: xr.Dataset) -> Figure:
    swept = [key for key in floquet.swept.split() if floquet[key].dtype.kind in "if"]
    key = "rho" if "rho" in swept else next(iter(swept), None)
    line, label = select_line(floquet, key)
    count, columns = min(line.sizes["signal"], _MAX_SIGNALS), 2 if key else 1
    fig = create_figure(2.7 * count, 2.3 * count * columns, 3.5 * columns)
    axes = create_axes(fig, count * columns, columns)
    for i in range(count):
        orbit, k = line.isel(signal=i), i * columns
        draw_plane(axes[k], orbit, key)
        label_panel(
            axes[k],
            get_letter(k),
            f"{escape_text(orbit.signal.item())}, {floquet.multiplier_real.attrs['map']}",
        )
        if key:
            draw_moduli(axes[k + 1], orbit, key)
            label_panel(axes[k + 1], get_letter(k + 1), label)
    return fig


def draw_plane(ax: Axes, orbit: xr.Dataset, key: str | None) -> None:
    """`orbit` is of one draw and signal, along the swept `key` if there is one."""
    x, y = orbit.multiplier_real, orbit.multiplier_imag
    ax.add_patch(Circle((0, 0), 1, fill=False, color=GREY, linewidth=0.7))
    if key:
        points = ax.scatter(
            x, y, 9, orbit[key].broadcast_like(x), cmap=SEQUENTIAL, edgecolors="0.3", linewidths=0.2
        )
        ax.figure.colorbar(points, ax=ax, label=format_symbol(key))
    else:
        ax.scatter(x, y, 14, color=COLOURS[0])
    if x.isnull().all():
        ax.text(0, 0, "no orbit found", ha="center", va="center")
    ax.set(xlabel=r"Re $\mu$", ylabel=r"Im $\mu$")
    ax.autoscale_view()
    ax.set_aspect("equal", "datalim")


def draw_moduli(ax: Axes, orbit: xr.Dataset, key: str) -> None:
    modulus = np.hypot(orbit.multiplier_real.values, orbit.multiplier_imag.values)
    x, is_complex = (
        np.broadcast_to(orbit[key].values[:, None], modulus.shape),
        orbit.multiplier_imag.values != 0,
    )
    for name, colour, is_shown in (
        ("real, negative", COLOURS[0], ~is_complex & (orbit.multiplier_real.values < 0)),
        ("complex pair", COLOURS[1], is_complex & np.isfinite(modulus)),
        ("real, positive", COLOURS[2], ~is_complex & (orbit.multiplier_real.values >= 0)),
    ):
        if is_shown.any():
            ax.plot(x[is_shown], modulus[is_shown], "o", markersize=2.5, color=colour, label=name)
    ax.axhline(1, color=GREY, linewidth=0.7)
    if "critical_rho" in orbit:
        mark_crossing(ax, orbit, False, 0.4)
    ax.set(
        xlabel=format_symbol(key),
        ylabel=r"$|\mu|$",
        yscale="linear" if 0.1 < np.fmax.reduce(modulus, None) < 10 else "log",
    )
    if ax.get_legend_handles_labels()[0]:
        ax.legend(fontsize="small", handlelength=1, handletextpad=0.4)


def mark_crossing(ax: Axes, orbit: xr.Dataset, is_left: bool, y: float) -> None:
    if np.isfinite(rho := orbit.critical_rho.item()):
        mark_value(ax, rho, rf"$\rho$ = {rho:.3f}", "black", "-", is_left, y)


def mark_value(ax: Axes, x: float, text: str, colour: str, linestyle: str, is_left: bool, y: float) -> None:
    """Draw a vertical line, with `text` along it at the fraction `y` of the height."""
    ax.axvline(x, color=colour, linewidth=0.7, linestyle=linestyle)
    ax.annotate(
        text,
        (x, y),
        (-1 if is_left else 2, 0),
        xycoords=ax.get_xaxis_transform(),
        textcoords="offset points",
        rotation=90,
        ha="right" if is_left else "left",
        va="center",
        fontsize="small",
    )
