"""The columns of .npy, MATLAB and netCDF files."""

from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd

from mirrorlake.io.names import may_be_time
from mirrorlake.io.table import Column, Table
from mirrorlake.io.text import parse_numbers


def read_npy(path: Path) -> Table:
    """An array of shape (time,) or (time, variables), or one with named fields."""
    table = Table(path)
    try:
        array = np.lib.format.open_memmap(path, mode="r")
    except (ValueError, EOFError) as error:
        raise ValueError(f"{path}: not a numeric .npy array ({error}).") from None
    for name in array.dtype.names or [""]:
        _add_columns(table, name, array[name] if name else array)
    return table


def read_mat(path: Path) -> Table:
    """The vectors and matrices that have the most rows. A vector may be a row or a column."""
    from scipy.io import matlab

    table = Table(path)
    try:
        variables = matlab.loadmat(path, squeeze_me=True)
    except (ValueError, OSError, IndexError, NotImplementedError, matlab.MatReadError) as error:
        raise ValueError(f"{path}: not a MATLAB file up to version 7 ({error}). Save it with -v7.") from None
    arrays = {name: np.asarray(x) for name, x in variables.items() if not name.startswith("__")}
    lengths = {name: len(x) for name, x in arrays.items() if x.ndim and x.dtype.kind in "biufc"}
    if not lengths:
        raise ValueError(f"{path}: the MATLAB file has no numeric vector or matrix, only {list(arrays)}.")
    for name, array in arrays.items():
        if lengths.get(name) == max(lengths.values()):
            _add_columns(table, name if array.ndim == 1 else "", array)
        else:
            table.notes.append(f"variable {name!r} has another length or type, and is ignored")
    return table


def read_netcdf(path: Path, time: object) -> Table:
    """The variables along the time dimension. One with a second dimension gives a column for each label."""
    import xarray as xr

    table = Table(path)
    try:
        data = xr.open_dataset(path, engine="netcdf4", decode_times=False, decode_coords="all")
    except (OSError, ValueError) as error:
        raise ValueError(f"{path}: not a netCDF file ({error}).") from None
    with data:
        dims = data[time].dims[:1] if isinstance(time, str) and time in data.variables else ()
        if not (dims := dims or tuple(d for variable in data.data_vars.values() for d in variable.dims)):
            raise ValueError(f"{path}: no variable has a dimension.")
        dim = max(dims, key=lambda d: (may_be_time(str(d)), data.sizes[d]))
        names = [
            n for n in data.coords if data[n].dims == (dim,) and (n in (dim, time) or may_be_time(str(n)))
        ]
        for name in names + [name for name in data.data_vars if dim in data[name].dims]:
            table.check_limit(data[name].size)
            if (variable := data[name].transpose(dim, ...).squeeze().variable).ndim > 2:
                raise ValueError(f"{path}: {name!r} must have at most 2 dimensions, got {variable.dims}.")
            with suppress(ValueError, OverflowError):  # Times in a non-standard calendar stay numeric.
                variable = xr.coders.CFDatetimeCoder(use_cftime=False, time_unit="s").decode(variable).load()
            title = "" if str(name).startswith("__xarray") else name
            for j, label in enumerate(data[variable.dims[1]].values if variable.ndim == 2 else [""]):
                values = variable.values[:, j] if variable.ndim == 2 else variable.values
                _add_columns(table, f"{title} {label}".strip(), values)
            table.time = table.columns[-1] if name == dim else table.time
    return table


def _add_columns(table: Table, name: str, array: np.ndarray) -> None:
    if array.ndim not in (1, 2) or len(array) < max(array.shape[-1], 2) or array.size == 0:
        raise ValueError(f"{table.path}: the shape must be (time,) or (time, variables), got {array.shape}.")
    if array.dtype.kind not in "biufmMOSU":
        raise ValueError(f"{table.path}: {name or 'the array'} must contain real numbers, got {array.dtype}.")
    table.check_limit(array.size + len(array) * len(table.columns))
    for values in np.array(array).reshape(len(array), -1).T:
        cells = values.astype(str).tolist() if array.dtype.kind in "OSU" else []
        dates = pd.Index(values) if array.dtype.kind in "mM" else None
        numbers = parse_numbers(cells) if cells else values.astype(np.float64)
        table.columns.append(Column(len(table.columns) + 1, name, numbers, cells, dates))
