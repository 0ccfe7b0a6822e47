"""What makes a drawn figure hard to read."""

import itertools

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

MIN_FONT_POINTS = 6


def list_text_faults(figure):
    """Return the texts that overlap, leave the figure, or are too small. Only texts that are drawn count."""
    boxes = []
    renderer = FigureCanvasAgg(figure).get_renderer()
    figure.draw(renderer)
    for text in figure.findobj(Text):
        text.draw = lambda renderer, text=text: (
            text.get_visible()
            and text.get_text().strip()
            and boxes.append((text, Text.get_window_extent(text, renderer).padded(-1)))
        )
    figure.set_layout_engine("none")
    figure.draw(renderer)
    faults = [
        f"{a.get_text()!r} overlaps {b.get_text()!r}"
        for (a, x), (b, y) in itertools.combinations(boxes, 2)
        if a is not b and x.overlaps(y)
    ]
    faults += [
        f"{text.get_text()!r} is cut off"
        for text, box in boxes
        if figure.bbox.padded(1).count_contains(box.corners()) < 4
    ]
    return faults + [
        f"{text.get_text()!r} is too small" for text, _ in boxes if text.get_fontsize() < MIN_FONT_POINTS
    ]
