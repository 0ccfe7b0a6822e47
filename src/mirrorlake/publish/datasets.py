"""Compare two netCDF files of one job, variable by variable. Only values that can be chaotic get replicas."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import xarray as xr

from mirrorlake.analysis.outcome import Outcome
from mirrorlake.analysis.sweep import find_transitions
from mirrorlake.io import netcdf
from mirrorlake.pipeline.records import read_record
from mirrorlake.publish import format1, replicas
from mirrorlake.publish.outliers import EXACT, Variables, find_outliers

# By rule. A regression amplifies rounding errors, and that of a delay line has next to no regulariser.
_TOLERANCES = dict.fromkeys(("readout", "fit", "delay_readout", "forecast_analysis", "spectrum"), 1e-3)
_TOLERANCES["delay_capacity"] = 1e-3
_DELAY_WEIGHTS = 5e-2
_SINGLE_PRECISION = 1e-2  # For the scores of a prediction that is stored as float32.
_UNCOMPARED_ATTRIBUTES = ("versions", "inputs", "parameters", "key", "code", "long_name")


def compare_dataset(archived: Variables, recomputed: Variables, path: Path, is_format_1: bool) -> list[str]:
    """Return what differs. `path` is the job's output in the directory of the replay."""
    rule = record.rule if (record := read_record(path)) else ""
    convert = partial(format1.convert_variables, rule=rule) if is_format_1 else Variables.copy
    recomputed = {name: x for name, x in convert(recomputed).items() if name in archived or not is_format_1}
    for name in archived | recomputed:
        if name not in archived or name not in recomputed or archived[name].sizes != recomputed[name].sizes:
            return [f"{name} is missing from one of the two, or has another shape"]
    dimensions = replicas.BY_RULE[rule][0] if rule in replicas.BY_RULE else set()
    axes = recomputed[":swept"].values.item().split() if rule == "analysis" else list(dimensions & {"point"})
    derived = _derive_summaries(archived, axes) if rule == "analysis" else {}
    chaotic, lines = [], []
    for name, x in archived.items():
        if (
            dimensions
            and name not in ("signal", *derived)
            and (dimensions <= {*x.dims} or name == "prediction")
        ):
            chaotic.append(name)
        else:
            is_weight = rule == "delay_readout" and name.endswith(("/w", "/c"))
            tolerance = _DELAY_WEIGHTS if is_weight else _TOLERANCES.get(rule, EXACT)
            lines += find_outliers({name: x}, recomputed | derived, tolerance)
    if lines or not chaotic:
        return lines
    shown = recomputed["shown"].values.tolist() if "shown" in recomputed else []
    sizes = {key: size for name in chaotic for key, size in recomputed[name].sizes.items()}
    for index, position in enumerate(np.ndindex(*(sizes[key] for key in axes))):
        indexers = dict(zip(axes, position, strict=True), shown=shown.index(index) if index in shown else 0)
        names = [name for name in chaotic if name != "prediction" or index in shown]
        a, b = (_select_point(x, names, indexers) for x in (archived, recomputed))
        if lines := _compare_point(a, b, path, rule, index, lambda x: _select_point(convert(x), chaotic, {})):
            return [f"point {index}, {line}" for line in lines]
    return []


def _compare_point(
    a: Variables, b: Variables, path: Path, rule: str, index: int, convert: Callable[[Variables], Variables]
) -> list[str]:
    """`convert` gives a replica the form of the archived point `a` and the recomputed point `b`."""
    if not find_outliers(a, b, tolerance := _TOLERANCES.get(rule, EXACT)):
        return []
    scores = replicas.score_archived(path, index, a) if rule == "analysis" else None
    if scores and (lines := find_outliers(a, convert(scores), _SINGLE_PRECISION)):
        return [f"{line} from the scores of the archived prediction" for line in lines]
    return find_outliers(a, b, tolerance, map(convert, replicas.BY_RULE[rule][1](path, index)))


def _select_point(variables: Variables, names: list[str], indexers: dict[str, int]) -> Variables:
    """Add each array's norm, since under chaos zeros could pass one by one. A replica has only index 0."""
    indexers = {"draw": 0, "shown": 0, "point": 0} | indexers
    point = {name: variables[name].isel(indexers, missing_dims="ignore") for name in names}
    arrays = {k: x for k, x in point.items() if x.dtype.kind == "f" and {"neuron", "time", "row"} & {*x.dims}}
    return point | {f"{name} norm": (x.fillna(0) ** 2).sum() ** 0.5 for name, x in arrays.items()}


def _derive_summaries(archived: Variables, swept: list[str]) -> Variables:
    """Return what an analysis derives from the scores of its points, here from the archived scores."""
    grids = {name: x.values[0] for name, x in archived.items() if x.dims[:1] == ("draw",)}
    transitions = find_transitions(swept[0], archived[swept[0]], grids) if len(swept) == 1 else {}
    derived = {name: xr.Variable(x[0], x[1]) for name, x in transitions.items()}
    if (x := archived.get("outcome")) is not None:
        derived["reconstructed"] = (x == Outcome.RECONSTRUCTED).where(x.notnull())
    if "reconstructed" in archived:
        derived["multifunctional"] = archived["reconstructed"].min("signal", skipna=False)
    return derived


def read_variables(path: Path) -> Variables:
    """Return the variables, and the attributes as OWNER:NAME. Groups are numbered, as the formats' names differ."""

    def iterate_items(group: netcdf.File, prefix: str) -> Iterator[tuple[str, xr.Variable]]:
        yield from ((prefix + name, xr.Variable(x.dimensions, x[...])) for name, x in group.variables.items())
        for owner in ("", *group.variables):
            x = group[owner] if owner else group
            attributes = {
                name: x.getncattr(name) for name in x.ncattrs() if name not in _UNCOMPARED_ATTRIBUTES
            }
            for name in {"chosen", "settings"} & attributes.keys():  # Format 1 lacks some of their keys.
                attributes |= {f"{name} {k}": v for k, v in json.loads(attributes.pop(name)).items()}
            yield from ((f"{prefix}{owner}:{k}", xr.Variable((), str(v))) for k, v in attributes.items())
        for index, inner in enumerate(group.groups.values()):
            yield from iterate_items(inner, f"{prefix}entry{index}/")

    with netcdf.File(path) as file:
        file.set_auto_mask(False)
        return dict(iterate_items(file, ""))
