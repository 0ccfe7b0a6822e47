"""The rows of a stage file: its sweep points, its entries or its groups."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import xarray as xr

from mirrorlake.io import formats, netcdf


class Row(NamedTuple):
    """`keys` locates the row on the grid. It serves all values of a swept setting that is absent from `keys`."""

    keys: dict[str, Any]  # Numbers, and a signal's name.
    data: xr.Dataset


def list_batch_files(directory: Path, stage: str, draw_index: int | None = None) -> list[Path]:
    """Return the files in the order of their draws and batches."""
    paths = [x for x in directory.glob(f"{stage}/*.nc") if re.fullmatch(r"(draw)?\d+(-\d+)*", x.stem)]
    numbers = {path: list(map(int, re.findall(r"\d+", path.stem))) for path in paths}
    return sorted((path for path in paths if draw_index in (None, numbers[path][0])), key=numbers.__getitem__)


def open_stage_file(path: Path, group: str | None = None) -> xr.Dataset:
    """Raise a ValueError for a foreign, damaged or newer file. The file is closed, and reopened when data are read."""
    with netcdf.open_file(path, formats.get_stage(path)) as file:
        groups = list(file.groups)
        with xr.open_dataset(path, engine="netcdf4", group=group, cache=False) as dataset:
            return dataset.assign_attrs(groups=groups) if groups and not group else dataset


def split_rows(path: Path, dataset: xr.Dataset) -> Iterator[Row]:
    parts = [open_stage_file(path, group) for group in dataset.attrs.get("groups", ())] or [dataset]
    keys = parts[0].attrs.get("swept", "").split()
    for dimension in {"point", "entry"}.intersection(dataset.dims):
        parts = [dataset.isel({dimension: i}) for i in range(dataset.sizes[dimension])]
        keys = [name for name, x in dataset.coords.items() if x.dims == (dimension,)]
    for part in parts:
        present = (key for key in ("draw", *keys) if key in part.coords and part[key].notnull())
        yield Row({key: part[key].item() for key in present}, part)
