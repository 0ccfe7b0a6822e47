"""The entries of a listening file. Each holds either XXᵀ or its factor, and only what is written takes disk."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from mirrorlake.io import netcdf
from mirrorlake.io.formats import ENTRY_DIMENSIONS

if TYPE_CHECKING:
    import xarray as xr

_CHUNK_ROWS, _CHUNKS_PER_ROW = 16, 16


def write_entry(file: netcdf.File, entry_count: int, index: int, entry: Mapping[str, np.ndarray]) -> None:
    feature_count = entry["YXt"].shape[1]
    # Every entry has these, so that no part of the file is undefined.
    defaults = {
        "rank": np.array(len(entry.get("factor", ())), np.int32),
        "pivots": np.arange(feature_count, dtype=np.int32),
    }
    chunk_width = -(-feature_count // _CHUNKS_PER_ROW)
    for name, values in {**defaults, **entry}.items():
        if name not in file.variables:
            shape = (feature_count,) * 2 if name == "factor" else values.shape
            sizes = {"entry": entry_count, **dict(zip(ENTRY_DIMENSIONS[name], shape, strict=True))}
            chunks = {
                "XXt": (1, -(-values.size // _CHUNKS_PER_ROW)),
                "factor": (1, min(_CHUNK_ROWS, feature_count), chunk_width),
            }
            netcdf.create_variable(file, name, sizes, values.dtype, chunk_sizes=chunks.get(name))
        if name != "factor":
            file[name][index] = values
            continue
        for row in range(0, len(values), _CHUNK_ROWS):
            rows, column = slice(row, min(row + _CHUNK_ROWS, len(values))), row - row % chunk_width
            file[name][index, rows, column:] = values[rows, column:]


def read_entry(file: netcdf.File, index: int) -> dict[str, np.ndarray]:
    """The inverse of `write_entry`."""
    rank = int(file["rank"][index])
    # The coordinates hold the settings that the config gives.
    skipped = {*file.coordinates.split(), "rank", "factor", "XXt" if rank else "pivots"}
    entry = {x: file[x][index] for x in ENTRY_DIMENSIONS if x in file.variables and x not in skipped}
    return entry | ({"factor": np.triu(file["factor"][index, :rank])} if rank else {})


def expand_entry(entry: "xr.Dataset") -> "xr.Dataset":
    """Return the entry with XXᵀ in place of its factor."""
    from scipy.linalg import lapack

    if rank := int(entry["rank"]):
        F = np.triu(entry["factor"][:rank].values)[:, np.argsort(entry["pivots"].values)].astype(float)
        entry = entry.assign(XXt=("packed", lapack.dtrttf(F.T @ F)[0]))
    return entry.drop_vars(["rank", "factor", "pivots"], errors="ignore")
