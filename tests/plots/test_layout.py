import io

from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from mirrorlake.plots.layout import RoundedLayout


def render_layout(engine, pad):
    fig = Figure(layout=engine(w_pad=pad, h_pad=pad))
    for part in fig.subfigures(2):
        ax = part.subplots()
        part.colorbar(ax.imshow([[0, 1]]), ax=ax)
    fig.savefig(io.BytesIO(), format="pdf")
    boxes = [ax.get_position() for ax in fig.axes] + [part.bbox_relative for part in fig.subfigs]
    return b"".join(box.get_points().tobytes() for box in boxes)


def test_rounded_layout_is_insensitive_to_rounding_errors():
    assert render_layout(ConstrainedLayoutEngine, 0.05) != render_layout(
        ConstrainedLayoutEngine, 0.05 + 1e-14
    )
    assert render_layout(RoundedLayout, 0.05) == render_layout(RoundedLayout, 0.05 + 1e-14)
