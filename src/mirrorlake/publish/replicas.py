"""Endless replicas of one sweep point of a job that can be chaotic, from the files and records of the replay."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np
import xarray as xr
from pydantic import TypeAdapter

from mirrorlake.analysis.batch_valid_times import measure_points
from mirrorlake.analysis.sweep import analyse_draw
from mirrorlake.checks import Array
from mirrorlake.config import dynamics_specs, specs
from mirrorlake.continuous.batch_listening import listen_to_entries
from mirrorlake.continuous.batch_prediction import predict_points
from mirrorlake.continuous.batch_readout import solve_readouts
from mirrorlake.continuous.network import Network
from mirrorlake.dynamics.basins_stage import compute_basins
from mirrorlake.dynamics.continuation_stage import compute_continuation
from mirrorlake.dynamics.floquet_stage import compute_floquet
from mirrorlake.dynamics.stage import DrawInputs
from mirrorlake.forecasting.experiment import ExperimentSeries
from mirrorlake.forecasting.result import compute_forecasts
from mirrorlake.io import netcdf
from mirrorlake.pipeline.records import read_record
from mirrorlake.publish.outliers import Variables

# Relative, and above what a processor's rounding accumulates in a stable run.
_PERTURBATIONS = {"double": 1e-12, "single": 1e-6}
_LANE_COUNT = 8
_DYNAMICS_REPLICAS = 99  # Each costs a whole job.
T = TypeVar("T")
Arrays = dict[str, Array]


def _read_job(path: str | Path, kind: type[T], part: str = "") -> tuple[T, list[str]]:
    """Return the settings and inputs of a file's job. The rule `fit` has the settings of two stages, by `part`."""
    record = read_record(path)
    assert record
    assert isinstance(record.settings, dict)
    settings = record.settings.get(part, record.settings)
    return TypeAdapter(kind).validate_python(settings), record.get_inputs(path)


def _perturb_array(x: Array, seed: int, precision: str) -> Array:
    return x * (1 + _PERTURBATIONS[precision] * np.random.default_rng(seed).standard_normal(x.shape))


def _perturb_network(network: Network, seed: int, precision: str) -> Network:
    return replace(
        network, input_weights=_perturb_array(network.input_weights, seed, precision), ellpack_cache={}
    )


def _read_network(path: str) -> Network:
    with netcdf.open_file(path, "reservoir") as file:
        return Network.from_variables(file)


def _to_variables(variables: netcdf.Variables) -> Variables:
    return {name: xr.Variable(x[0], np.asarray(x[1])) for name, x in variables.items()}


def _replicate_readout(path: Path, index: int) -> Iterator[Variables]:
    """Listen with a perturbed W_in, and solve."""
    settings, inputs = _read_job(path, specs.ReadoutSettings, "readout")
    sources = inputs if Path(inputs[0]).parent.name == "listening" else [str(path)]

    def compute_entry(seed: int, file_index: int, entry_index: int) -> Arrays:
        listening, (signals, reservoir) = _read_job(sources[file_index], specs.ListeningSettings, "listening")
        listening, entries = replace(listening, entries=[listening.entries[entry_index]]), []
        with netcdf.open_file(signals, "signals") as file:
            network = _perturb_network(
                _read_network(reservoir), seed, listening.entries[0].reservoir.precision
            )
            listen_to_entries(listening, network, file, lambda _, entry: entries.append(entry))
        return entries[0]

    settings = replace(settings, points=[settings.points[index]], logs_warnings=False)
    for seed in itertools.count():
        yield _to_variables(solve_readouts("", settings, partial(compute_entry, seed)))


def _replicate_forecast(path: Path, index: int) -> Iterator[Variables]:
    """Forecast with a perturbed W_in. The files of a sweep hold only `error`, over the whole horizon."""
    settings, (*files, choice) = _read_job(path, specs.ForecastSettings)
    experiment = ExperimentSeries((point := settings.points[index]).signals, files)
    chosen, horizon = experiment.read_choice(choice, point)
    frames, series = experiment.build_series(point, horizon)
    for seed in itertools.count():
        network = _perturb_network(chosen.draw_network(frames[0].shape[1]), seed, "double")
        forecasts = compute_forecasts(frames, series, chosen, network, point.lyapunov)
        datasets = [x.to_dataset().assign(csv=("signal", [x.format_csv()])) for x in forecasts]
        data = xr.concat(datasets, "signal", join="outer")
        if path.stem != "forecast":
            data["error"] = (data["error"] ** 2).mean("step", skipna=False) ** 0.5
        yield {str(name): x for name, x in data.variables.items()}


def _replicate_valid_times(path: Path, index: int) -> Iterator[Variables]:
    """Listen and predict with a perturbed W_in."""
    settings, (reservoir, *paths) = _read_job(path, specs.ValidTimeSettings)
    settings = replace(settings, points=[settings.points[index]], rows=[settings.rows[index]])
    for seed in itertools.count():
        network = _perturb_network(_read_network(reservoir), seed, settings.points[0].reservoir.precision)
        yield _to_variables(measure_points(settings, network, *paths))


def _open_point(path: Path, index: int) -> tuple[Path, int, Arrays, Callable[[Arrays], Variables]]:
    """For a point of an analysis, return its prediction's file and row, its stored arrays, and a scoring function."""
    settings, (signals, *readouts) = _read_job(path, specs.AnalysisSettings)
    batch = next(i for i, indices in enumerate(settings.batches) if index in indices)
    row, readout = settings.batches[batch].index(index), Path(readouts[batch])
    points, rows = [settings.points[index]], [settings.signals_rows[index]]
    settings = replace(settings, sweep={}, show={}, points=points, signals_rows=rows)
    prediction, arrays = readout.parents[1] / "prediction" / readout.name, Arrays()
    for source in (readout, prediction):
        with netcdf.open_file(source, source.parent.name) as file:
            arrays |= {name: x[row] for name, x in file.variables.items() if x.dimensions[:1] == ("point",)}

    def score_arrays(changes: Arrays) -> Variables:
        with netcdf.open_file(signals, "signals") as file:
            return _to_variables(analyse_draw(settings, [(0, arrays | changes)], file))

    return prediction, row, arrays, score_arrays


def score_archived(path: Path, index: int, archived: Variables) -> Variables | None:
    """Score the archive's own prediction, exponents and asymmetry. Return None if it lacks the whole prediction."""
    *_, arrays, score_arrays = _open_point(path, index)
    if "prediction" not in archived or archived["prediction"].shape[1] < arrays["u_hat"].shape[1]:
        return None
    stored = {"u_hat": archived["prediction"].astype(float)} | archived
    keys = arrays.keys() & {"u_hat", "lyapunov", "asymmetry"}
    return score_arrays({key: stored[key].values[tuple(map(slice, arrays[key].shape))] for key in keys})


def _replicate_scores(path: Path, index: int) -> Iterator[Variables]:
    """Predict from the archive's readout and perturbed last states, and score."""
    prediction, row, arrays, score_arrays = _open_point(path, index)
    settings, (_, reservoir) = _read_job(prediction, specs.PredictionSettings)
    settings = replace(settings, points=[settings.points[row]] * _LANE_COUNT)
    network = _read_network(reservoir)
    for seed in itertools.count():
        readouts = {name: np.array([x] * _LANE_COUNT) for name, x in arrays.items()}
        readouts["last_states"] = _perturb_array(
            readouts["last_states"], seed, settings.points[0].reservoir.precision
        )
        results = _to_variables(predict_points(settings, network, readouts))  # type: ignore[arg-type]
        for i in range(_LANE_COUNT):
            yield score_arrays({name: x[i].values for name, x in results.items() if x.dims[:1] == ("point",)})


def _replicate_dynamics(compute: Callable[..., netcdf.Variables], path: Path, _: int) -> Iterator[Variables]:
    """Analyse the whole draw with a perturbed W_in."""
    settings, paths = _read_job(path, dynamics_specs.SETTINGS[path.parent.name])
    reservoirs, readouts, signals = (
        [x for x in paths if Path(x).parent.name == stage] for stage in ("reservoir", "readout", "signals")
    )
    inputs = DrawInputs.from_files(reservoirs, readouts, *signals)
    for seed in range(_DYNAMICS_REPLICAS):
        networks = [
            _perturb_network(x, seed, settings.points[0].reservoir.precision) for x in inputs.networks
        ]
        yield _to_variables(compute(settings, replace(inputs, networks=networks)))


# The dimensions that mark a variable as the result of a run that can be chaotic, and the replicas of that run.
BY_RULE: dict[str, tuple[set[str], Callable[[Path, int], Iterator[Variables]]]] = {
    **dict.fromkeys(("readout", "fit"), ({"point"}, _replicate_readout)),
    "analysis": ({"draw", "signal"}, _replicate_scores),
    "valid_time": ({"point", "signal"}, _replicate_valid_times),
    "forecast": ({"signal"}, _replicate_forecast),
    "forecast_test": ({"point", "signal"}, _replicate_forecast),
    "basins": ({"draw"}, partial(_replicate_dynamics, compute_basins)),
    "continuation": ({"draw"}, partial(_replicate_dynamics, compute_continuation)),
    "floquet": ({"draw"}, partial(_replicate_dynamics, compute_floquet)),
}
