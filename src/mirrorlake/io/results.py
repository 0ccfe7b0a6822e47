"""All batches of a stage as one Dataset, on the grid of draws and swept settings."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import xarray as xr

from mirrorlake.io import format1, formats
from mirrorlake.io.checksums import compute_checksum
from mirrorlake.io.coordinates import stack_padded
from mirrorlake.io.entries import expand_entry
from mirrorlake.io.long_names import add_long_names
from mirrorlake.io.rows import Row, list_batch_files, open_stage_file, split_rows


def open_results(directory: str | os.PathLike[str], stage: str) -> xr.Dataset:
    """Return a stage of the experiment in `directory`, in memory. `draw` and each swept setting are dimensions.

    Where the points differ in shape, as in a sweep of `size`, NaN fills the rest.
    """
    directory = Path(directory)
    if stage not in formats.STAGES:
        raise ValueError(f"stage must be one of {', '.join(formats.STAGES)}, got {stage!r}")
    if (path := directory / f"{stage}.nc").exists():
        if (data := open_stage_file(path)).format_version == 1:
            return format1.Experiment(directory, stage).read_single_file()
        return data.load()
    axes = _collect_axes(rows := read_rows(directory, stage))
    if (path := directory / "analysis.nc").exists() and "point" not in axes:
        analysis = open_stage_file(path)  # It adds the settings on which this stage does not depend.
        keys = analysis.coords.keys() & {"draw", *analysis.attrs.get("swept", "").split()}
        axes = {str(key): analysis[key].values.tolist() for key in keys} | axes
    order = sorted(axes, key=lambda key: (key != "draw", key == "signal", key))
    used_axes = {key: axes[key] for key in order if any(key in row.keys for row in rows)}
    dataset = _assemble_rows(rows, used_axes, directory / stage)
    dataset = dataset.expand_dims({key: axes[key] for key in order if key not in used_axes})
    return add_long_names(dataset.transpose(*(key for key in order if key != "signal"), ...))


def join_batches(paths: list[Path]) -> xr.Dataset:
    """Return exactly these files of one stage, on the grid of their draws and swept settings."""
    rows = [row for path in paths for row in split_rows(path, open_stage_file(path))]
    return _assemble_rows(rows, _collect_axes(rows), paths[0].parent)


def _collect_axes(rows: list[Row]) -> dict[str, list]:
    keys = dict.fromkeys(key for row in rows for key in row.keys)
    return {key: list(dict.fromkeys(row.keys[key] for row in rows if key in row.keys)) for key in keys}


def read_rows(directory: Path, stage: str, draw_index: int | None = None) -> list[Row]:
    """Return the points or entries of a stage, of all draws or of one. Their data are read on first use."""
    if not (paths := list_batch_files(directory, stage, draw_index)):
        raise ValueError(f"there are no files of the stage {stage!r} in the directory {directory}")
    datasets = {path: open_stage_file(path) for path in paths}
    if not (paths := [path for path in paths if datasets[path].format_version > 1]):
        return format1.Experiment(directory, stage).read_rows(draw_index)
    # A shortened sweep leaves files behind. If the analysis is up to date, it names those that count.
    traced_stage = "readout" if stage == "valid_time" else stage  # That stage is no input of the analysis.
    expected = dict(_trace_inputs(directory / "analysis.nc", traced_stage, draw_index))
    if expected and all(compute_checksum(path) == checksum for path, checksum in expected.items()):
        names = {path.name for path in expected}
        paths = [path for path in paths if path.name in names]
    if stage == "signals" and not (paths := [path for path in paths if not path.match("draw*-*")]):
        raise ValueError(f"{directory} has only the training parts of its signals; build its analysis.nc")
    rows = [row for path in paths for row in split_rows(path, datasets[path])]
    return [Row(keys, expand_entry(data) if "pivots" in data else data) for keys, data in rows]


def _trace_inputs(path: Path, stage: str, draw_index: int | None) -> Iterator[tuple[Path, str]]:
    """Yield the files of `stage` from which `path` was made, with their checksums at that time."""
    inputs = json.loads(open_stage_file(path).attrs.get("inputs", "{}")) if path.exists() else {}
    names = [x for x in inputs if draw_index is None or Path(x).stem.split("-")[0] == f"draw{draw_index}"]
    paths = {Path(os.path.normpath(path.parent / name)): inputs[name] for name in names}
    yield from (matches := [(x, checksum) for x, checksum in paths.items() if x.parent.name == stage])
    for upstream in () if matches else paths:
        if upstream.parent.name in ("analysis", "readout", "listening"):
            yield from _trace_inputs(upstream, stage, draw_index)


def _assemble_rows(rows: list[Row], axes: dict[str, list], source: Path) -> xr.Dataset:
    advice = "Build the experiment's analysis.nc, or run `snakemake prune`."
    if len({repr(row.keys) for row in rows}) < len(rows):
        raise ValueError(f"{source} holds two results for one point, from different configs. {advice}")
    positions = {key: {value: i for i, value in enumerate(values)} for key, values in axes.items()}
    indices = [tuple(positions[key].get(row.keys.get(key), slice(None)) for key in axes) for row in rows]
    dataset, coordinates = xr.Dataset(coords=axes), {name for row in rows for name in row.data.coords}
    for name in dict.fromkeys(name for row in rows for name in row.data.variables if name not in axes):
        parts = [(i, x.variables[name]) for i, (_, x) in zip(indices, rows, strict=True) if name in x]
        longest = max((x for _, x in parts), key=lambda x: x.size)
        if name in coordinates:
            if all(np.array_equal(np.ravel(x), np.ravel(longest)[: x.size]) for _, x in parts):
                dataset.coords["time" if name == "t" else name] = longest.dims, longest.values
                continue
            if name not in ("time", "t") and "point" not in axes:
                raise ValueError(f"the files in {source} come from configs that differ in {name}. {advice}")
        grid = stack_padded([(index, x.values) for index, x in parts], tuple(map(len, axes.values())))
        target = dataset.coords if name in coordinates else dataset
        target["t" if name == "time" else name] = (*axes, *longest.dims), grid
    return dataset
