"""Listening for a batch of sweep points, by the `accumulate_sums` that `train` calls."""

import threading
from collections import defaultdict
from collections.abc import Callable
from functools import cache

import numpy as np

from mirrorlake.config import specs
from mirrorlake.continuous.arguments import get_first_row, get_last_row, slice_training
from mirrorlake.continuous.dynamics import Dynamics
from mirrorlake.continuous.listening import TrainingJob, TrainingResult, accumulate_sums
from mirrorlake.continuous.network import Network, resolve_rho
from mirrorlake.io import netcdf
from mirrorlake.readout.features import Features
from mirrorlake.signals.scale import SignalScale, measure_scale

Entry = dict[
    str, np.ndarray
]  # As in formats.ENTRY_DIMENSIONS. Of the settings, only those that were derived.


def listen_to_entries(
    settings: specs.ListeningSettings,
    network: Network,
    signals: netcdf.File,
    on_complete: Callable[[int, Entry], None],
) -> None:
    """Call `on_complete` with each entry and its index. Entries that differ only in t_train share one run."""
    runs: dict[tuple, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for index, x in enumerate(settings.entries):
        last_row = get_last_row(settings.dt, x.t_listen, x.t_train)
        runs[x.signals_row, x.signal_index, x.reservoir, x.t_listen, x.scale_t_train][last_row].append(index)
    features, jobs, derived = Features(settings.features == "square", settings.bias), [], []

    @cache
    def measure_row(row: int, t_listen: float, t_trains: tuple[float, ...]) -> SignalScale:
        return measure_scale(slice_training(signals["u"][row], settings.dt, t_listen, t_trains))

    for (row, i, reservoir, t_listen, t_trains), last_rows in runs.items():
        y = signals["u"][row, i, : max(last_rows) + 1]
        u = signals["u_input"][row, i, : len(y)] if "u_input" in signals.variables else y
        values = resolve_rho(reservoir, network)
        dynamics, first_row = Dynamics(network, **values), get_first_row(t_listen, settings.dt)
        if dynamics.needs_scale:
            dynamics = dynamics.apply_scale(measure_row(row, t_listen, t_trains), settings.dt)
        derived.append({key: getattr(dynamics, key) for key, x in vars(reservoir).items() if x is None})
        if "input_noise" in signals.variables and signals["input_noise"].ndim == 2:  # Not a swept coordinate.
            derived[-1]["input_noise"] = signals["input_noise"][row]
        jobs.append(TrainingJob(dynamics, u, y, settings.dt, first_row, sorted(last_rows), features))
    entry_indices, lock = list(runs.values()), threading.Lock()

    def distribute_result(job_index: int, last_row: int, result: TrainingResult) -> None:
        values = {**result.sums._asdict(), "last_state": result.last_state, **derived[job_index]}
        values["forgets_start"] = np.int8(result.forgets_start)
        with lock:
            for index in entry_indices[job_index][last_row]:
                on_complete(index, {name: np.asarray(x) for name, x in values.items()})

    accumulate_sums(jobs, distribute_result)
