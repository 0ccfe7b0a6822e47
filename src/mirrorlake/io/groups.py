"""The files of delay-line stages: one netCDF group for each entry of a batch."""

import json
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mirrorlake.config import specs
from mirrorlake.io import netcdf

Group = dict[str, Any]  # Arrays and scalars by name, as netCDF4 returns them.
# Every other variable is a scalar.
_DIMENSIONS = {
    "u": ("series", "time", "input"),  # Without `input` if the problem does not name its variables.
    "inputs": ("input",),
    "masks": ("mask_step", "line_input"),
    "target": ("sample", "output"),
    "part": ("sample",),
    "s": ("series", "step"),
    "w": ("node", "output"),
    "y": ("test_sample", "output"),
    **dict.fromkeys(("outputs", "c"), ("output",)),
    **dict.fromkeys(("mask", "node_bias"), ("mask_step",)),
    **dict.fromkeys(("C_d_t", "C_v_t", "Sep_t"), ("time",)),
    **dict.fromkeys(("capacity", "linear_capacity"), ("delay",)),
}
_COUNTED_DIMENSIONS = ("time", "delay")  # Their coordinates count from 0.


def write_groups(
    file: netcdf.File,
    settings: specs.DelaySettings,
    compute_entry: Callable[[specs.DelayEntry], Mapping[str, ArrayLike | None]],
) -> None:
    """Only one entry is in memory at a time. A value of None is not stored."""
    for index, entry in enumerate(settings.entries):
        group = file.createGroup(f"entry{index}")
        group.parameters, group.swept = json.dumps(entry.spec, default=vars), " ".join(entry.coordinates)
        variables = {
            name: (_DIMENSIONS.get(name, ())[: np.ndim(x)], x)
            for name, x in compute_entry(entry).items()
            if x is not None
        }
        netcdf.write_variables(group, variables)
        labels = {key: netcdf.Coordinate((), value) for key, value in entry.coordinates.items()}
        for name in (name for name in _COUNTED_DIMENSIONS if name in group.dimensions):
            labels[name] = netcdf.Coordinate(name, np.arange(len(group.dimensions[name])))
        netcdf.write_variables(group, labels)


def read_parameters(file: netcdf.File, index: int) -> dict[str, Any]:
    """Return the settings with which an entry was made."""
    return json.loads(file[f"entry{index}"].parameters)


def read_group(file: netcdf.File, index: int, scalars_only: bool = False) -> Group:
    """Return an entry's variables without its coordinates."""
    group = file[f"entry{index}"]
    names = (name for name in group.variables if name not in (*_COUNTED_DIMENSIONS, *group.swept.split()))
    return {name: group[name][...][()] for name in names if not (scalars_only and group[name].ndim)}
