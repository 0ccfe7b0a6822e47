"""A slice of the basins beside the attractors, at up to three sweep points of the first draw."""

import math

import numpy as np
import xarray as xr
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from mirrorlake.dynamics.kinds import Kind
from mirrorlake.plots.dynamics.common import count_columns, format_point, get_letter
from mirrorlake.plots.style import COLOURS, create_figure, escape_text, label_panel, select_layout

_OTHER_COLOUR, _UNSETTLED_COLOUR = "0.35", "0.9"
_MAX_POINTS = 3


def draw_figure(basins: xr.Dataset) -> Figure:
    swept = basins.swept.split()
    shape = [basins.sizes[key] for key in swept]
    numbers = np.unique(np.linspace(0, math.prod(shape) - 1, _MAX_POINTS).round().astype(int))
    fig = create_figure(2.7 * len(numbers), 2.6 * len(numbers))
    for i, part in enumerate(fig.subfigures(len(numbers), squeeze=False).flat):
        point = basins.isel(draw=0).isel(dict(zip(swept, np.unravel_index(numbers[i], shape), strict=True)))
        ratios = select_layout({"width_ratios": (1, 1, 0.7)}, {"height_ratios": (1, 0.25)})
        axes = part.subplot_mosaic(select_layout("abc", "ab;cc"), gridspec_kw=ratios)
        image, orbits, key = axes["a"], axes["b"], axes["c"]
        entries = _draw_point(image, orbits, point)
        columns = select_layout(1, count_columns(entries, 2))
        key.legend(handles=entries, loc="center", ncols=columns, handlelength=1, fontsize="small")
        key.set_axis_off()
        label_panel(image, get_letter(2 * i), ", ".join(filter(None, ["basins", format_point(point, swept)])))
        label_panel(orbits, get_letter(2 * i + 1), "attractors")
    return fig


def _draw_point(image: Axes, orbits: Axes, point: xr.Dataset) -> list[Patch]:
    """An attractor has the colour of the signal that it reconstructs. Returns the legend's entries."""
    names = [point[key].variable_name for key in ("slice_x", "slice_y")]
    index, entries = point.attractor_index.values, []
    pixels = np.where((index < 0)[..., None], to_rgb(_UNSETTLED_COLOUR), to_rgb(_OTHER_COLOUR))
    free_colours = dict(enumerate(COLOURS))
    spare = [k for k in free_colours if k >= point.sizes["signal"]]
    for k in range(min(point.attractor_count.item(), point.sizes["attractor"])):
        attractor = point.isel(attractor=k)
        kind, signal = Kind(attractor["kind"].item()), attractor.signal_index.item()
        if not (colour := free_colours.pop(signal, None) or (spare and free_colours.pop(spare.pop(0)))):
            continue
        pixels[index == k] = to_rgb(colour)
        x, y = attractor.trajectory.sel(variable=names).values.T
        if kind is Kind.FIXED_POINT:
            orbits.plot(x[~np.isnan(x)][-1], y[~np.isnan(x)][-1], "o", color=colour, markersize=4)
        else:
            orbits.plot(x, y, color=colour, linewidth=1 if kind is Kind.PERIODIC else 0.4)
        name = escape_text(point.signal.values[signal]) if signal >= 0 else "untrained"
        entries.append(Patch(color=colour, label=f"{name}, {kind.label}: {attractor.basin_fraction:.1%}"))
    for label, colour in (("other attractors", _OTHER_COLOUR), ("not settled", _UNSETTLED_COLOUR)):
        if share := (pixels == to_rgb(colour)).all(axis=-1).mean():
            entries.append(Patch(color=colour, label=f"{label}: {share:.1%}"))
    image.pcolormesh(point.slice_x, point.slice_y, pixels, rasterized=True)
    image.set(xlabel=f"constant input ${names[0]}$", ylabel=f"constant input ${names[1]}$")
    orbits.set(xlabel=f"${names[0]}$", ylabel=f"${names[1]}$")
    orbits.update_datalim(image.dataLim.get_points())
    orbits.autoscale_view()
    return entries
