"""The stage `continuation`: each signal's attractor, followed up and down a swept setting."""

import itertools
from functools import cache

import numpy as np

from mirrorlake.config.dynamics_specs import ContinuationSettings
from mirrorlake.dynamics.continuation import Branch, follow_branches
from mirrorlake.dynamics.kinds import Kind, encode_kinds
from mirrorlake.dynamics.stage import DrawInputs, Results, add_coordinates, list_lines, stack_grid
from mirrorlake.io import coordinates, netcdf

_DIRECTIONS = ("up", "down")
_DIMENSIONS = {
    **dict.fromkeys(("visited", "kind", "signal_index", "period"), ()),
    "lyapunov": ("exponent",),
    "state": ("neuron",),
    **dict.fromkeys(("maxima", "minima"), ("variable", "extremum")),
}


def compute_continuation(settings: ContinuationSettings, inputs: DrawInputs) -> netcdf.Variables:
    key, points, signal_count = (
        settings.along or min(settings.sweep),
        settings.points,
        len(settings.signal_names),
    )
    by_row = {point.signals_row: point for point in points}
    read_signals = cache(lambda row: inputs.read_signals(by_row[row]))
    cells: dict[tuple[int, int, int], Results] = {}
    for line in list_lines(settings, key):
        paths = line, line[::-1]
        if settings.origin is not None:
            k = int(np.abs(np.sort(settings.sweep[key]) - settings.origin).argmin())
            paths = line[k:], line[k::-1]
        models = {i: inputs.get_model(points[i]) for i in line}
        labels = list(itertools.product(range(signal_count), range(len(paths))))
        branches = [
            Branch(
                [models[i] for i in paths[d]], signal, [read_signals(points[i].signals_row) for i in paths[d]]
            )
            for signal, d in labels
        ]
        for (signal, d), branch in zip(labels, follow_branches(branches, settings.duration), strict=True):
            branch["kind"] = "model", encode_kinds(branch.kind.values)
            branch["visited"] = "model", np.ones(len(paths[d]), bool)
            missing = {"kind": 0, "signal_index": -1, "visited": False}
            branch = branch.assign_coords(model=paths[d]).reindex(model=line, fill_value=missing)
            cells |= {
                (i, signal, d): {x: branch[x].values[k] for x in _DIMENSIONS} for k, i in enumerate(line)
            }
    axes = {**settings.sweep, "signal": settings.signal_names, "direction": _DIRECTIONS}
    variables = stack_grid(axes, [cells[x] for x in sorted(cells)], _DIMENSIONS, {"kind": Kind})
    variables["visited"] = *variables["visited"][:2], {"along": coordinates.name_setting(key)}
    names = coordinates.name_variables(inputs.networks[0].input_weights.shape[1])
    return add_coordinates(variables, settings, variable=names, direction=_DIRECTIONS)
