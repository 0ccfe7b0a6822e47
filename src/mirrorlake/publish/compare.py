"""Compare an archived file with the recomputed one."""

import filecmp
import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from mirrorlake.checks import Array
from mirrorlake.forecasting.export import drop_bounds
from mirrorlake.forecasting.settings import DERIVED_SETTINGS
from mirrorlake.forecasting.verdict import beats_baselines
from mirrorlake.io import formats, netcdf
from mirrorlake.pipeline.records import read_record
from mirrorlake.publish import tolerances
from mirrorlake.publish.tolerances import Misses

IDENTICAL, AGREES, NOT_COMPARED, DIFFERS = "identical", "agrees", "not compared", "DIFFERS"
Mask = NDArray[np.bool_]
Outcome = tuple[str, list[str]]
Variables = dict[str, tuple[tuple[str, ...], Array]]
_FORMAT_2_FORECAST_KEYS = {"lower", "upper", "coverage", "filled_count"}
_FORMAT_2_FORECAST_KEYS |= {f"chosen {x}" for x in ("autoregression", "nonnegative", *DERIVED_SETTINGS)}


class Comparison:
    """`same_tools` says that the code and the libraries are those of the archive. Files are named by their targets."""

    def __init__(self, archived: Path, recomputed: Path, same_tools: bool) -> None:
        self._directories, self._same_tools = (archived, recomputed), same_tools
        self._find_stable_points = cache(self._compare_states)

    def compare_file(self, name: str) -> Outcome:
        if self._is_identical(name):
            return IDENTICAL, []
        try:
            if name.endswith(".nc"):
                return _summarise_misses(self._compare_datasets(name))
            if self._same_tools and all(map(self._is_identical, self._list_inputs(name))):
                return DIFFERS, ["the same code made other bytes of the same inputs"]
            if not name.endswith(".csv"):
                return NOT_COMPARED, []
            tables = (pd.read_csv(x / name, dtype=str, keep_default_na=False) for x in self._directories)
            return _compare_claims(*tables) if name == "data/claims.csv" else _compare_forecasts(*tables)
        except (ValueError, LookupError, OSError, RuntimeError, TypeError) as error:
            return DIFFERS, [f"cannot be compared: {error}"]

    def _list_inputs(self, name: str, stage: str = "") -> list[str]:
        record = read_record(self._directories[1] / name)
        return [x for x in (record.get_inputs(name) if record else ()) if stage in ("", formats.get_stage(x))]

    def _list_draws(self, name: str) -> list[str]:
        return self._list_inputs(name, "analysis") or [name]

    def _is_identical(self, name: str) -> bool:
        archived, recomputed = (directory / name for directory in self._directories)
        return archived.is_file() and filecmp.cmp(archived, recomputed, shallow=False)

    def _read_variables(self, name: str) -> list[Variables]:
        files, versions = [], []
        for directory in self._directories:
            with netcdf.open_file(directory / name, formats.get_stage(name)) as file:
                files.append(dict(_iterate_variables(file)))
                versions.append(file.format_version)
                for key, value in json.loads(getattr(file, "chosen", "{}")).items():
                    array = np.asarray(value if isinstance(value, float) else repr(value))
                    files[-1][f"chosen {key}"] = (), array
                # Format 1 lacks most coordinates.
                labels = {*getattr(file, "coordinates", "").split(), *file.dimensions}
                for group in file.groups.values():
                    labels |= {"time", *getattr(group, "swept", "").split()}
                labels |= {"t_listen", "forgets_start"}
        if versions[0] == 1:
            files[1] = {
                key: x
                for key, x in _select_format_1_baselines(files[1]).items()
                if key in files[0] or key.rpartition("/")[2] not in labels | _FORMAT_2_FORECAST_KEYS
            }
        return files

    def _compare_datasets(self, name: str) -> Iterator[tuple[str, Misses]]:
        archived, recomputed = self._read_variables(name)
        shapes = [{key: x.shape for key, (_, x) in file.items()} for file in (archived, recomputed)]
        if mismatches := [key for key in shapes[0] | shapes[1] if shapes[0].get(key) != shapes[1].get(key)]:
            raise ValueError(f"{mismatches[0]} is missing from one, or has another shape")
        values = {key: x for key, (_, x) in recomputed.items()}
        # Readouts that agree to the last bit show that the arithmetic is the same. Then chaos explains no difference.
        readouts = [path for draw in self._list_draws(name) for path in self._list_inputs(draw, "readout")]
        is_exact = bool(readouts) and all(map(self._is_identical, readouts))
        is_exact |= "w_out" in values and np.array_equal(archived["w_out"][1], values["w_out"])

        masks = self._get_stable_masks(name, values)
        for path, (dimensions, b) in recomputed.items():
            a, key = archived[path][1], path.rpartition("/")[2]
            axes = ("draw", "rho") if key in tolerances.ONSETS else dimensions
            is_stable = next(
                (x for leading, x in masks.items() if axes[: len(leading)] == leading), np.array(True)
            )
            if is_exact and self._same_tools:
                yield path, tolerances.compare_within(a, b, tolerances.EXACT)
            elif misses := tolerances.compare_variable(key, a, b, values, is_stable):
                yield path, misses
            if "last_states" in values and key in ("w_linear", "w_square") and not is_stable.all():
                yield path, tolerances.compare_weight_magnitudes(a[~is_stable], b[~is_stable])

    def _compare_states(self, readout: str) -> Mask:
        """Return, for each point, whether listening ended in the same state. If not, it was chaotic."""
        a, b = (file["last_states"][1] for file in self._read_variables(readout))
        return np.abs(a - b).max(axis=(1, 2)) <= tolerances.EXACT

    def _get_stable_masks(self, name: str, values: dict[str, Array]) -> dict[tuple[str, ...], Mask]:
        """Return the same for a continuous experiment's file, by the leading dimensions of its variables."""
        if "last_states" in values:
            return {("point",): self._find_stable_points(name)}
        if "w_linear_max" not in values:
            return {}
        with netcdf.open_file(self._directories[1] / self._list_draws(name)[0], "analysis") as file:
            keys, batches = file.swept.split(), json.loads(file.parameters)["batches"]
            order = np.argsort(np.concatenate(batches))
        draws = [
            map(self._find_stable_points, self._list_inputs(x, "readout")) for x in self._list_draws(name)
        ]
        grids = [np.concatenate(list(batches))[order] for batches in draws]
        stable = np.reshape(grids, values["w_linear_max"].shape)
        masks = {("draw", *keys): stable, ("shown",): grids[0][values.get("shown", np.zeros(0)).astype(int)]}
        return masks | {(*keys, "level"): np.repeat(stable[0][..., None], len(values.get("level", ())), -1)}


def _select_format_1_baselines(variables: Variables) -> Variables:
    """Keep the forecast, persistence and the mean, and derive `better` from their errors."""
    selected = {
        key: (dims, x[..., :3] if "forecaster" in dims else x) for key, (dims, x) in variables.items()
    }
    if "better" in selected:
        dimensions, error = selected["error"]
        has_steps = "step" in dimensions
        better = beats_baselines(np.sqrt((error**2).mean(axis=1)) if has_steps else error)
        selected["better"] = selected["better"][0], np.array(better if has_steps else better.all(-1), float)
    return selected


def _iterate_variables(
    group: netcdf.File, prefix: str = ""
) -> Iterator[tuple[str, tuple[tuple[str, ...], Array]]]:
    for name, variable in group.variables.items():
        x = np.asarray(variable[...])
        yield prefix + name, (variable.dimensions, x if x.dtype.kind in "OU" else x.astype(float))
    for index, inner in enumerate(
        group.groups.values()
    ):  # By position, as the formats name them differently.
        yield from _iterate_variables(inner, f"{prefix}entry{index}/")


def _summarise_misses(variables: Iterator[tuple[str, Misses]]) -> Outcome:
    outcome, lines = AGREES, []
    for name, (missed, total, allowed, tolerance) in variables:
        if missed:
            outcome = DIFFERS if missed > allowed else outcome
            allowance = f"; chaos allows {min(allowed, total)}" * bool(allowed)
            lines.append(f"{name}: {missed} of {total} beyond the tolerance, {tolerance}{allowance}")
    return outcome, lines


def _compare_claims(*tables: pd.DataFrame) -> Outcome:
    archived, recomputed = (dict(zip(table["claim"], table["verdict"], strict=True)) for table in tables)
    lines = [
        f"{claim!r} is {archived.get(claim, 'absent')!r} in the archive and {recomputed.get(claim, 'absent')!r} here"
        for claim in archived | recomputed
        if archived.get(claim) != recomputed.get(claim)
    ]
    return (DIFFERS, lines) if lines else (AGREES, [f"all {len(recomputed)} verdicts are the same"])


def _compare_forecasts(archived: pd.DataFrame, recomputed: pd.DataFrame) -> Outcome:
    if list(archived) == list(values := drop_bounds(recomputed)):  # Format 1 has no intervals.
        recomputed = values
    if list(archived) != list(recomputed) or list(archived.iloc[:, 0]) != list(recomputed.iloc[:, 0]):
        return DIFFERS, ["its columns or its times differ"]
    a, b = (table.iloc[:, 1:].replace("", "nan").to_numpy(float) for table in (archived, recomputed))
    is_close = tolerances.compare_trajectories(a, b)
    return (AGREES, []) if is_close else (DIFFERS, ["its mean or its spread differs"])
