"""The stage `basins`: `find_attractors` from a slice of starts, at each sweep point of a draw."""

import numpy as np

from mirrorlake.config.dynamics_specs import BasinsSettings, DynamicsPoint
from mirrorlake.dynamics.basins import find_attractors
from mirrorlake.dynamics.kinds import Kind, encode_kinds
from mirrorlake.dynamics.slices import build_slice, relax_states
from mirrorlake.dynamics.stage import DrawInputs, Results, add_coordinates, stack_grid
from mirrorlake.io import coordinates, netcdf
from mirrorlake.variables import select_slice_variables

_TRAJECTORY_ROWS = 2000
_DIMENSIONS = {
    "attractor_index": ("slice_row", "slice_column"),
    "slice_x": ("slice_column",),
    "slice_y": ("slice_row",),
    **dict.fromkeys(("attractor_count", "unsettled_fraction", "untrained_fraction"), ()),
    "trained_fraction": ("signal",),
    **dict.fromkeys(("basin_fraction", "kind", "signal_index", "period"), ("attractor",)),
    "lyapunov": ("attractor", "exponent"),
    "state": ("attractor", "neuron"),
    "trajectory": ("attractor", "sample", "variable"),
}


def compute_basins(settings: BasinsSettings, inputs: DrawInputs) -> netcdf.Variables:
    variable_count = inputs.networks[0].input_weights.shape[1]
    indices, names = (
        select_slice_variables(settings.variables, variable_count),
        coordinates.name_variables(variable_count),
    )
    cells = [_analyse_point(settings, point, inputs, indices) for point in settings.points]
    variables = stack_grid(settings.sweep, cells, _DIMENSIONS, {"kind": Kind})
    for name, i in zip(("slice_x", "slice_y"), indices, strict=True):
        variables[name] = *variables[name][:2], {"variable_name": names[i]}
    return add_coordinates(variables, settings, variable=names, attractor=np.arange(settings.max_attractors))


def _analyse_point(
    settings: BasinsSettings, point: DynamicsPoint, inputs: DrawInputs, indices: list[int]
) -> Results:
    model, signals = inputs.get_model(point), inputs.read_signals(point)
    u = build_slice(signals, indices, settings.grid, settings.extent)
    starts = relax_states(model.reservoir, u.reshape(-1, u.shape[2]), model.dt)
    found = find_attractors(model, starts, settings.duration, signals).isel(
        time=slice(-_TRAJECTORY_ROWS, None)
    )
    fractions = np.bincount(found.signal_index + 1, found.basin_fraction, len(signals) + 1).astype(float)
    # Every file of a config has one shape, however many attractors there are.
    padded = found.assign(kind=("attractor", encode_kinds(found.kind.values))).reindex(
        attractor=np.arange(settings.max_attractors),
        fill_value={"kind": 0, "signal_index": -1, "basin_fraction": 0},
    )
    return {str(name): x.values for name, x in padded.items()} | {
        "trajectory": padded.trajectory.values.astype("f4"),
        "attractor_index": found.attractor_index.values.reshape(u.shape[:2]).astype("i2"),
        "slice_x": u[0, :, indices[0]],
        "slice_y": u[:, 0, indices[1]],
        "attractor_count": found.sizes["attractor"],
        "unsettled_fraction": np.mean(found.attractor_index.values < 0),
        "untrained_fraction": fractions[0],
        "trained_fraction": fractions[1:],
    }
