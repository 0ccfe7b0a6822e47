"""Our netCDF files: written atomically, marked with their kind and format version, and labelled for xarray."""

import os
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import netCDF4
import numpy as np
from numpy.typing import ArrayLike

from mirrorlake.io import formats
from mirrorlake.io.atomic import replace_atomically
from mirrorlake.io.long_names import get_long_name

if TYPE_CHECKING:
    import xarray as xr

_PACKAGES = ("mirrorlake", "numpy", "scipy", "numba", "netCDF4")
_library_lock = threading.RLock()  # The netCDF library is not thread-safe.

File = netCDF4.Dataset
Attributes = Mapping[str, str | float]
Dimensions = str | Sequence[str]


class Coordinate(NamedTuple):
    dimensions: Dimensions
    values: ArrayLike


# As xarray takes them: name → (dimensions, values) or (dimensions, values, attributes).
Variable = tuple[Dimensions, ArrayLike] | tuple[Dimensions, ArrayLike, Mapping[str, object]]
Variables = Mapping[str, Variable]


@contextmanager
def create_file(path: str | os.PathLike[str], kind: str, attributes: Attributes) -> Iterator[File]:
    """Yield a new file, which replaces `path` if the block succeeds."""
    with _library_lock, replace_atomically(path) as temporary_path:
        try:
            with File(temporary_path, "w") as file:
                file.set_fill_off()
                file.setncatts({"mirrorlake_kind": kind, "format_version": formats.VERSION, **attributes})
                yield file
                imported = (name for name in _PACKAGES if name in sys.modules)
                file.versions = ", ".join(f"{name} {sys.modules[name].__version__}" for name in imported)
        except (RuntimeError, PermissionError, ValueError):
            # netCDF reports a full disk as "HDF error" or "Permission denied". A plain write gets the cause.
            try:
                with open(temporary_path, "ab") as plain:
                    plain.write(bytes(2**20))
            except OSError as cause:
                raise OSError(cause.errno, cause.strerror, os.fspath(path)) from None
            raise


def create_variable(
    file: File,
    name: str,
    sizes: Mapping[str, int],
    dtype: np.dtype | type = np.float64,
    is_coordinate: bool = False,
    chunk_sizes: Sequence[int] | None = None,
) -> netCDF4.Variable:
    """Add an empty variable whose dimensions have `sizes`. A chunk that is never written takes no disk, and is NaN."""
    if name in file.variables:
        raise ValueError(f"the parameter {name} has the name of a stored variable; choose another name")
    for dimension in (dimension for dimension in sizes if dimension not in file.dimensions):
        file.createDimension(dimension, sizes[dimension])
    # The workflow's files have their checksums in provenance records. A saved model carries its own.
    has_checksum = getattr(file, "mirrorlake_kind", None) == "model" and dtype is not str
    variable = file.createVariable(
        name,
        dtype,
        tuple(sizes),
        fletcher32=has_checksum,
        chunksizes=chunk_sizes,
        fill_value=np.nan if chunk_sizes else None,
    )
    variable.long_name = get_long_name(name, is_coordinate)
    if is_coordinate and tuple(sizes) != (name,):
        file.coordinates = f"{getattr(file, 'coordinates', '')} {name}".strip()
    return variable


def write_variables(file: File, variables: Variables) -> None:
    """Add variables to a file from `create_file`. Booleans come back as such in xarray."""
    for name, item in variables.items():
        dimensions, values = (item[0],) if isinstance(item[0], str) else item[0], np.asarray(item[1])
        attributes = {key: value for extra in item[2:] for key, value in extra.items()}
        if values.dtype.kind == "b":
            values, attributes["dtype"] = values.astype(np.int8), "bool"
        is_text, sizes = values.dtype.kind in "OU", dict(zip(dimensions, values.shape, strict=True))
        dtype = str if is_text else values.dtype
        variable = create_variable(file, name, sizes, dtype, isinstance(item, Coordinate))
        variable.setncatts(attributes)
        variable[...] = values.astype(object) if is_text else values


def to_variables(dataset: "xr.Dataset") -> dict[str, Variable]:
    """Convert a Dataset of numbers and text. An existing `long_name` is replaced, as xarray's arithmetic keeps it."""
    variables: dict[str, Variable] = {}
    for name, x in dataset.variables.items():
        dimensions, attributes = tuple(map(str, x.dims)), dict(x.attrs)
        attributes.pop("long_name", None)
        is_coordinate = name in dataset.coords
        variables[str(name)] = (
            Coordinate(dimensions, x.values) if is_coordinate else (dimensions, x.values, attributes)
        )
    return variables


@contextmanager
def open_file(path: str | os.PathLike[str], kind: str) -> Iterator[File]:
    """Open a file of this kind, or raise a ValueError that says why it is none. Its variables give plain arrays."""
    Path(path).stat()
    with _library_lock:
        try:
            file = File(path)
        except (OSError, RuntimeError, AttributeError) as error:
            raise ValueError(
                f"{path} is damaged, or no netCDF file: {getattr(error, 'strerror', error)}"
            ) from None
        try:
            with file:
                if isinstance(version := getattr(file, "format_version", None), Real):
                    formats.check_version(path, float(version))
                if not isinstance(version, Real) or getattr(file, "mirrorlake_kind", None) != kind:
                    raise ValueError(f"{path} is not a mirrorlake {kind} file")
                file.set_auto_mask(False)
                yield file
        except (RuntimeError, AttributeError) as error:
            if not str(error).startswith("NetCDF: "):
                raise
            raise ValueError(f"{path} is damaged: {error}") from None


def read_arrays(path: str | os.PathLike[str], kind: str, names: Sequence[str]) -> dict[str, np.ndarray]:
    """Return those of the variables `names` that the file has."""
    with open_file(path, kind) as file:
        return {name: file[name][:] for name in names if name in file.variables}
