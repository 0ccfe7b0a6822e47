"""What the workflow's stages share: one draw's models and signals, and results on the grid of the sweep."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from mirrorlake.checks import Array
from mirrorlake.config.dynamics_specs import DynamicsPoint, DynamicsSettings
from mirrorlake.continuous.model import Model, build_model
from mirrorlake.continuous.network import Network, resolve_rho
from mirrorlake.continuous.reservoir import Reservoir
from mirrorlake.io import coordinates, netcdf
from mirrorlake.io.rows import open_stage_file

Results = Mapping[str, ArrayLike]  # Of one cell of the grid.


@dataclass
class DrawInputs:
    networks: Sequence[Network]
    readout_paths: Sequence[str]
    signals_path: str = ""

    @classmethod
    def from_files(
        cls, reservoirs: Sequence[str], readouts: Sequence[str], signals: str = ""
    ) -> "DrawInputs":
        networks = []
        for path in reservoirs:
            with netcdf.open_file(path, "reservoir") as file:
                networks.append(Network.from_variables(file))
        return cls(networks, readouts, signals)

    @cached_property
    def _readouts(self) -> list:
        return [open_stage_file(Path(path)).load() for path in self.readout_paths]

    def get_model(self, point: DynamicsPoint) -> Model:
        assert point.readout
        data = self._readouts[point.readout[0]].isel(point=point.readout[1])
        return build_model(
            self.networks[point.network_index], {k: x.values for k, x in data.variables.items()}
        )

    def get_reservoir(self, point: DynamicsPoint) -> Reservoir:
        if point.readout:
            return self.get_model(point).reservoir
        network = self.networks[point.network_index]
        return Reservoir(network, **resolve_rho(point.reservoir, network))

    def read_signals(self, point: DynamicsPoint) -> list[Array]:
        with netcdf.open_file(self.signals_path, "signals") as file:
            return list(file["u"][point.signals_row, :, : file["samples"][point.signals_row]])


def list_lines(settings: DynamicsSettings, key: str) -> list[list[int]]:
    """Return the indices of the points along the swept `key`, by rising value, for each value of the other settings."""
    grid = np.arange(len(settings.points)).reshape([len(x) for x in settings.sweep.values()])
    lines = np.moveaxis(grid, list(settings.sweep).index(key), -1)[..., np.argsort(settings.sweep[key])]
    return lines.reshape(-1, lines.shape[-1]).tolist()


def describe_flags(flags: type[IntEnum]) -> dict[str, object]:
    """Return the attributes by which the CF conventions name the values of an integer variable."""
    values = np.array(list(flags), "i1")
    return {"flag_values": values, "flag_meanings": " ".join(x.name.lower() for x in flags)}


def stack_grid(
    axes: Mapping[str, Sequence],
    cells: Sequence[Results],
    dimensions: Mapping[str, tuple[str, ...]],
    flags: Mapping[str, type[IntEnum]],
) -> dict[str, netcdf.Variable]:
    """Return each variable of `dimensions` over `draw` and `axes`. The last axis changes fastest in `cells`."""
    shape, names = [len(x) for x in axes.values()], list(map(coordinates.name_setting, axes))
    variables: dict[str, netcdf.Variable] = {}
    for name, inner in dimensions.items():
        values = coordinates.stack_padded(
            [((i,), np.asarray(x[name])) for i, x in enumerate(cells)], (math.prod(shape),)
        )
        attributes = describe_flags(flags[name]) if name in flags else {}
        variables[name] = ("draw", *names, *inner), values.reshape(1, *shape, *values.shape[1:]), attributes
    return variables


def add_coordinates(
    variables: Mapping[str, netcdf.Variable], settings: DynamicsSettings, **axes: ArrayLike
) -> dict[str, netcdf.Variable]:
    """Label the draw, the signals, the swept settings and `axes`."""
    axes |= {"draw": [settings.draw], "signal": settings.signal_names}
    used_names = {*variables, *axes, "neuron", "exponent", "extremum", "multiplier", "sample"} - {"lyapunov"}
    for key in used_names & settings.sweep.keys():
        raise ValueError(f"the parameter {key} has the name of a stored variable; choose another name")
    axes |= {coordinates.name_setting(key): values for key, values in settings.sweep.items()}
    return {**variables, **{key: netcdf.Coordinate(key, values) for key, values in axes.items()}}


def describe_sweep(settings: DynamicsSettings) -> dict[str, str]:
    return {"swept": " ".join(map(coordinates.name_setting, settings.sweep))}
