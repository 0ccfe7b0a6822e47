"""Where the delay line's states collide, and where they cannot."""

import numpy as np
import xarray as xr
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mirrorlake.plots.style import (
    COLOURS,
    DIVERGING,
    GREY,
    create_axes,
    create_figure,
    label_panel,
    select_layout,
)


def draw_figure(data: xr.Dataset) -> Figure:
    """Facts 4.4 and 4.5, Remark 4.6 and (4.4)."""
    fig = create_figure(4.7, 9.2)
    a, b, c, d, e, f = create_axes(fig, 6, 3)
    _draw_fact_4_4(a, data)

    for name, colour in zip(data["shift_f"].values, COLOURS, strict=False):
        b.plot(data["shift"], data["shift_gap"].sel(shift_f=name), color=colour, label=name, clip_on=False)
    b.set(xlabel=r"shift $u - v$, in units of $2\pi/\beta$", ylabel=r"$\max_t\ |x_u(t) - x_v(t)|$")
    b.set_ylim(0, select_layout(1.25, 1.5) * float(data["shift_gap"].max()))
    b.legend(loc="upper center", ncols=2)
    label_panel(b, "b", "Fact 4.5")

    c.plot(data["u4"], 1e3 * (data["sine_state"] - 1))
    c.plot(data["sine_pair_input"], 1e3 * (data["sine_pair_state"] - 1), "o:", color="k", ms=4, lw=0.8)
    c.set(xlabel=r"$u(4)$, up to $\|u\|_2 = 1$", ylabel=r"$(x(4) - 1) \times 10^3$")
    label_panel(c, "c", "Remark 4.6: sin")
    _draw_sine_region(d, data)

    bounds = (
        (e, "instant", r"$m(\beta - 2\alpha)$", r"$|\Delta x(t)|\ /\ |\Delta u(t)|$", "(4.4): one instant"),
        (f, "window", r"$m\beta/(1 + \alpha m)$", r"$\|\Delta s\|_2\ /\ \|\Delta u\|_2$", "a whole window"),
    )
    for letter, (ax, name, bound, ratio, title) in zip("ef", bounds, strict=True):
        ax.plot(data["floor_alpha"], data[f"{name}_found"], label="smallest found", clip_on=False, zorder=3)
        ax.plot(data["floor_alpha"], data[f"{name}_bound"], color="k", label=bound)
        ax.fill_between(data["floor_alpha"], data[f"{name}_bound"], color="0.88", lw=0, label="impossible")
        ax.set(xlabel=rf"$\alpha$, for tanh and $\beta$ = {float(data['floor_beta']):g}", ylabel=ratio)
        ax.set(xlim=(0, 1), ylim=(0, 0.5))
        ax.legend(loc="upper right", handlelength=1.2)
        label_panel(ax, letter, title)
    return fig


def _draw_fact_4_4(ax: Axes, data: xr.Dataset) -> None:
    field = data["v1"], data["v2"], data["tanh_gap"]
    ax.contourf(*field, np.linspace(-1.25, 1.25, 11), cmap=DIVERGING)
    lines = ax.contour(*field, [-0.75, -0.5, -0.25, 0.25, 0.5], colors="0.25", linewidths=0, linestyles="-")
    ax.clabel(lines, fontsize="small")
    ax.contour(*field, [0], colors="k", linewidths=1.2)
    for name, point in zip("uv", data["tanh_pair"].values, strict=True):
        ax.plot(*point, "o", color="k", ms=4)
        ax.annotate(f"${name}$", point, select_layout((2, 4), (6, 1)), textcoords="offset points")
    if data["tanh_gap"].min() < 0 < data["tanh_gap"].max():
        ax.text(-1.4, 0.62, "collisions", rotation=select_layout(-24, -9), rotation_mode="anchor")
    ax.set(xlabel="$v(1)$", ylabel="$v(2)$")
    label_panel(ax, "a", "Fact 4.4: $x_v(2) - x_u(2)$")


def _draw_sine_region(ax: Axes, data: xr.Dataset) -> None:
    alpha, beta = data["sine_alpha"], data["sine_beta"]
    for norm, opacity in (("max", 0.25), ("2", 1)):
        maxima = data["sine_reach"].sel(norm=norm)
        ax.contourf(alpha, beta, maxima, [np.pi / 2, np.pi], colors=[COLOURS[1]], alpha=opacity)
    ax.plot([np.pi / 2 - 1, 1], [1, np.pi / 2 - 1], color="k")
    ax.text(0.52, 0.53, "injective if\n" r"$\alpha + \beta \leq \pi/2$")
    has_collisions = (data["sine_reach"] > np.pi / 2).any(["sine_alpha", "sine_beta"])
    if has_collisions.sel(norm="max"):
        ax.text(0.99, 0.78, "collisions,\n" r"$|u(t)| \leq 1$", ha="right")
    if has_collisions.sel(norm="2"):
        arrow = {"arrowstyle": "-", "color": GREY, "lw": 0.7}
        ax.annotate(r"$\|u\|_2 \leq 1$", (0.985, 0.985), (0.74, 0.93), arrowprops=arrow)
    ax.set(xlabel=r"$\alpha$", ylabel=r"$\beta$", xlim=(0.5, 1), ylim=(0.5, 1))
    label_panel(ax, "d", "Remark 4.6: sin")
