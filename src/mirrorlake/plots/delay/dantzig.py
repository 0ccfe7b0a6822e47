"""The Dantzig selector's path: fewer nodes for a larger error."""

import xarray as xr
from matplotlib.figure import Figure

from mirrorlake.plots.delay import panels
from mirrorlake.plots.style import (
    COLOURS,
    GREY,
    create_axes,
    create_figure,
    label_panel,
    select_layout,
)


def draw_figure(data: xr.Dataset) -> Figure:
    if panels.get_swept_keys(data) != ["delta"] or "test_ridge" not in data:
        raise ValueError("this figure needs a NARMA experiment that sweeps `delta` alone")
    fig = create_figure(2.5, 5.2)
    a, b, c = create_axes(fig, 3, 3)
    selector = {"color": COLOURS[0], "marker": "o", "ms": 3, "label": "Dantzig selector"}
    panels.draw_curve(a, data, "kept", **selector)
    panels.draw_curve(b, data, "test", **selector)
    path = data.sortby("delta")
    c.plot(path["kept_median"], path["test_median"], **selector)
    others = (
        ("test_least_squares", {"color": COLOURS[1], "label": "least squares, all nodes"}),
        ("test_ridge", {"color": "k", "ls": ":", "label": "ridge, all nodes"}),
        ("baseline", {"color": GREY, "ls": "--", "label": "linear shift register"}),
    )
    for ax in (b, c):
        for name, line in others:
            ax.axhline(float(data[f"{name}_median"][0]), zorder=1, **line)
        ax.set(ylabel="test NRMSE", ylim=(0, None))
    a.set(ylabel=f"nodes kept, of {data.sizes['node']}", ylim=(0, None))
    c.set_xlabel("nodes kept")
    for ax, letter, title in zip((a, b, c), "abc", ("sparsity", "error", "their trade-off"), strict=True):
        label_panel(ax, letter, title)
    fig.legend(*c.get_legend_handles_labels(), loc="outside upper center", ncols=select_layout(4, 2))
    if note := panels.format_divergence_note(data):
        fig.supxlabel(note, size="small", wrap=True)
    return fig
