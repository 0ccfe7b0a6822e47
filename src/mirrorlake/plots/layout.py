"""A layout that is the same in every run."""

from matplotlib.figure import Figure, SubFigure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.transforms import Bbox


class RoundedLayout(ConstrainedLayoutEngine):
    """The constrained layout, to nine digits: its solver's last ones vary from run to run, and show in a PDF's bytes."""

    def execute(self, fig: Figure) -> None:
        super().execute(fig)
        for part in fig.findobj(SubFigure):
            part.bbox_relative.set(_round_box(part.bbox_relative))
        for ax in fig.axes:
            managed = ax.get_in_layout()
            ax.set_position(_round_box(ax.get_position(original=True)))
            ax.set_in_layout(managed)


def _round_box(box: Bbox) -> Bbox:
    return Bbox(box.get_points().round(9) + 0.0)  # Without −0.
