"""The schematic of a reservoir with one nonlinear node and a delay line."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Ellipse, FancyArrowPatch
from matplotlib.typing import ColorType

from mirrorlake.plots.style import (
    COLOURS,
    GREY,
    create_figure,
    select_layout,
)

Point = tuple[float, float]
_CENTRE, _HALF_WIDTH, _HALF_HEIGHT = (9.0, 0.0), 2.2, 1.45
_SUM = (12.5, 0.0)


def draw_figure() -> Figure:
    """Input, mask, node, delay loop and weighted sum. The traces are sketches, not data."""
    fig = create_figure(2.5, 1.45)
    ax = fig.subplots()
    ax.set(xlim=(0, 14.6), ylim=(-2.5, 2.4), aspect="equal")
    ax.set_axis_off()

    samples, mask = np.array([0.45, 0.9, 0.6]), np.array([0.9, -0.5, 0.4, -1, 0.6])
    _draw_trace(ax, (0.1, 0), samples - 0.55, 1.5, COLOURS[0])
    ax.text(0.85, 0.7, "$u(t)$", ha="center")
    _draw_arrow(ax, (1.7, 0), (2.25, 0))
    _draw_disc(ax, (2.55, 0), 0.27, r"$\times$")
    _draw_trace(ax, (2.1, 1.5), 0.3 * mask, 0.9, COLOURS[2])
    _draw_arrow(ax, (2.55, 1.05), (2.55, 0.3))
    ax.text(2.55, 2.0, "mask", ha="center")
    _draw_arrow(ax, (2.85, 0), (3.4, 0))
    _draw_trace(ax, (3.5, 0), 0.5 * np.outer(samples, mask).ravel(), 1.8, COLOURS[0])
    _draw_arrow(ax, (5.4, 0), (6.3, 0))
    ax.text(5.8, 0.18, r"$\beta$", ha="center")

    ax.add_patch(Ellipse(_CENTRE, 2 * _HALF_WIDTH, 2 * _HALF_HEIGHT, fill=False, lw=1.2, color="0.2"))
    names = {0: "$x_1$", 1: "$x_2$", 2: "$x_3$", 8: "$x_{N-1}$", 9: "$x_N$"}
    for k, angle in enumerate(np.linspace(128, -128, 10)):
        ax.plot(*zip(_get_loop_point(angle), _SUM, strict=True), color=GREY, lw=0.5, zorder=0)
        ax.add_patch(Circle(_get_loop_point(angle), 0.14, facecolor=COLOURS[0], edgecolor="white", zorder=3))
        if k in names:
            ax.text(*_get_loop_point(angle, select_layout(0.42, 0.62)), names[k], ha="center", va="center")
    for angle in (143, -152):
        _draw_arrow(ax, _get_loop_point(angle + 4), _get_loop_point(angle - 4))
    ax.text(*_get_loop_point(-147, 0.35), r"$\alpha$", ha="center", va="center")
    _draw_disc(ax, _get_loop_point(180), 0.45, "$f$", COLOURS[1])
    ax.text(8.55, 0, "delay of\n$N$ steps", ha="center", va="center")

    _draw_disc(ax, _SUM, 0.36, r"$\Sigma$")
    ax.text(11.75, 0.62, "$w_k$", ha="center")
    _draw_arrow(ax, (12.9, 0), (13.65, 0))
    ax.text(13.75, 0, "$y(t)$", va="center")

    captions = {0.85: "input", 4.2: "masked input", 6.6: "node", 9: "delay line", 12.9: "weighted sum"}
    captions = select_layout(captions, {x: name.replace(" ", "\n") for x, name in captions.items()})
    for x, name in captions.items():
        ax.text(x, select_layout(-2.4, -3.4), name, ha="center", color="0.3")
    return fig


def _get_loop_point(degrees: float, offset: float = 0) -> Point:
    angle = np.radians(degrees)
    x, y = (_HALF_WIDTH + offset) * np.cos(angle), (_HALF_HEIGHT + offset) * np.sin(angle)
    return _CENTRE[0] + x, _CENTRE[1] + y


def _draw_trace(ax: Axes, start: Point, levels: np.ndarray, width: float, colour: ColorType) -> None:
    edges = start[0] + np.linspace(0, width, len(levels) + 1)
    ax.stairs(start[1] + levels, edges, baseline=None, color=colour, lw=1.2)


def _draw_arrow(ax: Axes, start: Point, end: Point) -> None:
    arrow = FancyArrowPatch(start, end, arrowstyle="-|>", mutation_scale=9, shrinkA=0, shrinkB=0, color="0.2")
    ax.add_patch(arrow)


def _draw_disc(ax: Axes, centre: Point, radius: float, text: str, fill: ColorType | None = None) -> None:
    ax.add_patch(Circle(centre, radius, facecolor=fill or "white", edgecolor="0.2", lw=1, zorder=3))
    ax.text(
        *centre,
        text,
        ha="center",
        va="center",
        size=select_layout("large", "medium"),
        color="white" if fill else "k",
    )
