"""Draw a figure of the workflow, and save it so that the same results give the same bytes."""

import sys
from collections.abc import Callable
from pathlib import Path

import matplotlib as mpl
from matplotlib.figure import Figure

from mirrorlake.config.specs import Style
from mirrorlake.plots.layout import RoundedLayout


def export_figure(draw_figure: Callable[[], Figure], path: Path, extension: str, style: Style) -> None:
    """`draw_figure` imports its plot module itself, so that a figure depends on no other figure's code."""
    # These are optional for seaborn. No plot needs them, and importing them is a quarter of the job.
    sys.modules.update(dict.fromkeys(("scipy.stats", "scipy.cluster")))  # type: ignore[arg-type]
    from mirrorlake.plots.style import use_style

    mpl.rcdefaults()  # No record tracks a matplotlibrc file.
    with use_style(style):
        figure = draw_figure()
        figure.set_layout_engine(RoundedLayout())
        metadata = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}.get(extension)
        figure.savefig(path, format=extension, dpi=style.dpi or (300 if metadata else 130), metadata=metadata)
