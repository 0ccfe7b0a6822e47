"""Results of format 1, with the coordinates of format 2.

Its batch files have no coordinates. The grid comes from the analysis, which lists the ids of each point's signals.
Ids are digests of settings, and the settings are in the attribute `parameters` of the file that holds the entry.
"""

import hashlib
import itertools
import json
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import xarray as xr
import yaml

from mirrorlake.config.batches import NETWORK_KEYS, split_sweep
from mirrorlake.config.format1 import DEFAULTS
from mirrorlake.io.coordinates import name_setting, name_variables
from mirrorlake.io.long_names import add_long_names
from mirrorlake.io.rows import Row, list_batch_files, open_stage_file

_LINE_NAMES = {"nodes": "node_count", "alpha": "feedback_gain", "bias": "node_bias", "hold": "mask_step"}
_MODEL_DEFAULTS = {key: DEFAULTS[key] for key in ("rho", "sigma", "gamma")} | {"input_shift": 0, "dt": 0.01}
Json = Any  # Its structure depends on the stage.


def label_dataset(data: xr.Dataset, dt: float | None = None, first_step: int = 1) -> xr.Dataset:
    """Add what follows from the data alone. Format 1 has no names of signals, which are numbered instead."""
    if "signal" in data.dims:
        data = data.assign_coords(signal=[f"signal {i + 1}" for i in range(data.sizes["signal"])])
    if "variable" in data.dims:
        columns = json.loads(data["labels"].values[0])["columns"] if "labels" in data else None
        data = data.assign_coords(variable=columns or name_variables(data.sizes["variable"]))
    if "shown_dt" in data and len(dts := np.unique(data.shown_dt)) == 1:
        dt = dts[0]
    if "time" in data.dims and (dt or "variable" not in data.dims):  # A delay line counts its steps from 0.
        steps = np.arange(data.sizes["time"])
        data = data.assign_coords(time=dt * (first_step + steps) if dt else steps)
    return add_long_names(data)


def _read_parameters(path: Path, group: str | None = None) -> Json:
    return json.loads(open_stage_file(path, group).parameters)


def _compute_id(settings: Json) -> str:
    return hashlib.sha256(json.dumps(settings, sort_keys=True).encode()).hexdigest()[:24]


def _list_points(sweep: dict[str, list[float]]) -> list[Json]:
    return [dict(zip(map(name_setting, sweep), x, strict=True)) for x in itertools.product(*sweep.values())]


class Experiment:
    """One stage of an experiment's directory."""

    def __init__(self, directory: Path, stage: str) -> None:
        self._directory, self._stage = directory, stage
        self._files = {path.stem: open_stage_file(path) for path in list_batch_files(directory, stage)}

    def read_single_file(self) -> xr.Dataset:
        data = open_stage_file(self._directory / f"{self._stage}.nc").load()
        if "draw" in data.dims and "draw" not in data.coords:
            data.coords["draw"] = self._line_seed + np.arange(data.sizes["draw"])
        return label_dataset(data)

    def read_rows(self, draw_index: int | None) -> list[Row]:
        """Without an analysis of format 1 the sweep is unknown, and the rows are numbered along `point`."""
        path = self._directory / "analysis.nc"
        index = path.exists() and open_stage_file(path).format_version == 1 and _read_parameters(path)
        if "groups" in next(iter(self._files.values())).attrs:
            return [Row(keys, data.assign_coords(keys)) for keys, data in self._read_lines(index)]
        rows: list[Row] = []
        draws = {int(batch.removeprefix("draw").split("-")[0]) for batch in self._files}
        if index is False or self._stage == "spectrum":
            rows += (row for i in sorted(draws) if draw_index in (None, i) for row in self._number_rows(i))
        else:
            for i in range(open_stage_file(path).sizes["draw"]) if draw_index is None else [draw_index]:
                rows += self._read_draw(
                    i, index or _read_parameters(self._directory / f"analysis/draw{i}.nc")
                )
        return [Row(keys, data.assign_coords(keys)) for keys, data in rows]

    @cached_property
    def _config(self) -> Json:
        """The study's config, which is all that an archive says of the reservoir."""
        path = self._directory.absolute().parents[1] / "config/config.yaml"
        config = yaml.safe_load(path.read_bytes()) if path.exists() else {}
        return config.get("defaults", {}) | config.get("experiments", {}).get(self._directory.name, {})

    @cached_property
    def _line_seed(self) -> int:
        for path in list_batch_files(self._directory, "listening")[:1]:
            return _read_parameters(path, open_stage_file(path).attrs["groups"][0])["seed"]
        return int(self._config.get("seed", 0))

    @cached_property
    def _listening_settings(self) -> dict[str, Json]:
        """By the id of the entry. With `keep_sums: false` they are in the readout files."""
        paths = list_batch_files(self._directory, "listening") + list_batch_files(self._directory, "readout")
        settings = (x for path in paths for x in _read_parameters(path).get("lessons", ()))
        return {entry["id"]: x for x in settings for entry in x["entries"]}

    @cached_property
    def _entries(self) -> dict[str, xr.Dataset]:
        """Signals or sums by id. Of a signal that several files hold, the longest."""
        files = sorted(self._files.values(), key=lambda data: data.sizes.get("time", 0))
        return {key: x.isel({x["id"].dims[0]: i}) for x in files for i, key in enumerate(x["id"].values)}

    def _read_draw(self, draw_index: int, analysis: Json) -> Iterator[Row]:
        seed = analysis["seeds"][draw_index] if "seeds" in analysis else analysis["seed"]
        grid, networks = [{"draw": seed, **x} for x in _list_points(analysis["sweep"])], []
        for k, (batch, indices) in enumerate(split_sweep(analysis["sweep"], draw_index, width=8).items()):
            network = {key: x for key, x in grid[indices[0]].items() if key in ("draw", *NETWORK_KEYS)}
            if self._stage == "reservoir":
                if batch in self._files and network not in networks:
                    networks.append(network)
                    yield Row(network, label_dataset(self._files[batch]))
                continue
            path = self._directory / f"readout/{batch}.nc"
            readouts = _read_parameters(path)["points"] if path.exists() else [{}] * len(indices)
            points = analysis["batches"][k]["points"] if "batches" in analysis else [{}] * len(indices)
            for i, index in enumerate(indices):
                point = points[i] | readouts[i] | grid[index] | {"draw_index": draw_index}
                if self._stage in ("signals", "listening"):
                    yield from self._read_entries(grid[index], point)
                elif batch in self._files:
                    data = label_dataset(self._files[batch].isel(point=i), point.get("dt"))
                    yield Row(grid[index], self._label_model(data, point))

    def _read_entries(self, keys: Json, point: Json) -> Iterator[Row]:
        ids = [x["target"]["id"] for x in point["parts"]] if self._stage == "signals" else point["entries"]
        for i, key in enumerate(ids):
            if key in self._entries:
                data = label_dataset(self._entries[key], point["dt"], first_step=0)
                yield Row(keys | {"signal": f"signal {i + 1}"}, data)

    def _label_model(self, data: xr.Dataset, point: Json) -> xr.Dataset:
        if "entries" not in point:
            return data
        settings = self._listening_settings.get(point["entries"][0]) or self._match_config(point)
        labels = {key: settings[key] for key in _MODEL_DEFAULTS if settings}
        return data.assign_coords(labels | {"beta": point["beta"]})

    def _match_config(self, point: Json) -> Json:
        """Return the config's settings if their digest is the entry's id, which shows that they were in use."""
        config = DEFAULTS | _MODEL_DEFAULTS | {"features": "square", "bias": False} | self._config
        settings = {key: float(point.get(key, config.get(key))) for key in (*_MODEL_DEFAULTS, "t_listen")}
        settings |= {key: config[key] for key in ("features", "bias")}
        part, index, noise = point["parts"][0], point["draw_index"], float((config | point)["input_noise"])
        signal = {key: value for key, value in part["target"].items() if key != "id"}
        seeds = [point["draw"], point.get("seed", 0) + index, (config.get("signal_seed") or 0) + index]
        seeds += [x.get("seed") for x in config.get("signals", ())]
        for path, seed in itertools.product(list_batch_files(self._directory, "reservoir", index), seeds):
            ids = {"network": _read_parameters(path)["id"], "target": part["target"]["id"]}
            ids["input"] = _compute_id(signal | ({"input_noise": noise, "seed": seed} if noise else {}))
            if _compute_id([_compute_id(ids | settings), part["t_train"]]) == point["entries"][0]:
                return settings
        return None

    def _number_rows(self, draw_index: int) -> Iterator[Row]:
        networks, numbers = list_batch_files(self._directory, "reservoir", draw_index), itertools.count()
        keys = {"draw": _read_parameters(networks[0])["seed"] if networks else draw_index}
        dimension = {"signals": "signal", "listening": "entry"}.get(self._stage, "point")
        for path in list_batch_files(self._directory, self._stage, draw_index):
            data, parameters = self._files[path.stem], _read_parameters(path)
            if dimension not in data.dims:
                yield Row(keys, label_dataset(data))
            for i in range(data.sizes.get(dimension, 0)):
                dt = parameters[i].get("dt") if self._stage in ("signals", "prediction") else None
                row = label_dataset(data.isel({dimension: i}), dt, int(self._stage != "signals"))
                if self._stage == "readout" and self._listening_settings:
                    row = self._label_model(row, parameters["points"][i])
                yield Row(keys | {"point": next(numbers)}, row)

    def _read_lines(self, analysis: Json) -> Iterator[Row]:
        paths = [path for x in {self._stage, "readout"} for path in list_batch_files(self._directory, x)]
        groups = {key: path for path in paths for key in open_stage_file(path).attrs["groups"]}
        ids = [({"point": i}, key) for i, key in enumerate(x for x in groups if x.startswith(self._stage))]
        if analysis:
            grid, ids = _list_points(dict(analysis["sweep"])), []
            for i, ((_, signals), (_, readout)) in enumerate(analysis["lines"]):
                key = readout if self._stage == "readout" else signals
                if self._stage == "listening":
                    key = _read_parameters(groups[readout], readout)["listening"]
                ids.append(({"draw": self._line_seed + i // len(grid), **grid[i % len(grid)]}, key))
        names = _LINE_NAMES if self._stage == "listening" else {}
        return (Row(keys, label_dataset(open_stage_file(groups[x], x).rename(names))) for keys, x in ids)
