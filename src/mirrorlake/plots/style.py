"""The shared style of all figures."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import matplotlib as mpl
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.rcsetup import cycler

from mirrorlake.config.specs import Style

T = TypeVar("T")
_MAX_NARROW_MM = 150
_active_styles: list[Style] = []
# Widths of one and of two journal columns, in inches.
COLUMN_WIDTH, PAGE_WIDTH = 3.4, 7.0
COLOURS = [sns.color_palette("colorblind")[i] for i in (0, 3, 2, 4, 1, 9, 5, 8)]
GREY = "0.55"
SEQUENTIAL = sns.color_palette("mako_r", as_cmap=True)
DIVERGING = sns.color_palette("vlag", as_cmap=True)

_RC: dict[Any, Any] = {
    **sns.axes_style("ticks"),
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.linewidth": 0.7,
    "xtick.major.width": 0.7,
    "ytick.major.width": 0.7,
    "xtick.major.size": 3,
    "ytick.major.size": 3,
    "xtick.minor.size": 1.5,
    "ytick.minor.size": 1.5,
    "figure.constrained_layout.use": True,
    "font.sans-serif": ["DejaVu Sans"],  # Ships with Matplotlib, so every machine draws the same.
    "legend.frameon": False,
    "pdf.fonttype": 42,
    "svg.hashsalt": "mirrorlake",  # Otherwise the ids in an SVG file are random.
}


@contextmanager
def use_style(style: Style | None = None) -> Iterator[None]:
    """A context in which to draw and save figures; also a decorator. Within another such context it changes nothing."""
    if _active_styles:
        yield
        return
    _active_styles.append(style := style or Style(None, None, {}))
    default_colours = COLOURS[:]
    try:
        rc = _validate_rc(style.rc)
        font_scale = rc["font.size"] / 9.6 if "font.size" in rc else select_layout(0.9, 0.78)
        with mpl.rc_context(sns.plotting_context("paper", font_scale) | _RC | rc):
            colours = mpl.rcParams["axes.prop_cycle"].by_key().get("color", COLOURS)
            COLOURS[:] = [colours[i % len(colours)] for i in range(len(COLOURS))]
            yield
    finally:
        COLOURS[:] = default_colours
        _active_styles.pop()


def _validate_rc(rc: dict[str, object]) -> dict:
    try:
        return dict(mpl.RcParams(rc))
    except (KeyError, ValueError) as error:
        raise ValueError(f"style.rc: {error.args[0]}") from None


def select_layout(wide: T, narrow: T) -> T:
    """Return `narrow` if the style's width is nearer to one journal column than to two."""
    return narrow if any(style.width and style.width < _MAX_NARROW_MM for style in _active_styles) else wide


def create_figure(height: float, narrow_height: float, default_width: float = PAGE_WIDTH) -> Figure:
    """Heights are in inches, at `default_width` and at COLUMN_WIDTH. Text keeps its size at any width."""
    width = next((style.width / 25.4 for style in _active_styles if style.width), default_width)
    height, reference_width = select_layout((height, default_width), (narrow_height, COLUMN_WIDTH))
    return Figure(figsize=(width, height * (width / reference_width) ** 0.5))


def create_axes(fig: Figure | SubFigure, count: int, columns: int, **options: bool) -> list[Axes]:
    """Return `count` panels in rows of `columns`, or in a narrow figure one below the other."""
    columns = select_layout(columns, 1)
    return list(fig.subplots(count // columns, columns, squeeze=False, **options).flat)  # type: ignore[call-overload]


def label_panel(ax: Axes, letter: str, title: str = "") -> None:
    """Set a panel's title, as in "(a) title"."""
    ax.set_title(rf"$\bf{{({letter})}}$ {title}")


def escape_text(text: object) -> str:
    """A user's text as a label that Matplotlib neither reads as mathematics nor hides from a legend."""
    label = str(text).replace("$", r"\$")
    return "\u200b" + label if label.startswith("_") else label
