"""Estimates of what a job costs, fitted to runs at N = 1000 on one AVX-512 core."""

from collections.abc import Sequence
from typing import NamedTuple

from mirrorlake import defaults, limits
from mirrorlake.config import specs
from mirrorlake.config.batches import BATCH_WIDTHS, DrawBatches


class Cost(NamedTuple):
    """Seconds on one core, and bytes. The defaults are those of starting a job."""

    seconds: float = 0.8
    memory: float = 3e8
    disk: float = 1e5


def add_costs(*costs: Cost) -> Cost:
    return Cost(*map(sum, zip(*costs, strict=True)))


def estimate_network_size(draw: DrawBatches, point: specs.Point) -> tuple[int, float]:
    """Return the numbers of neurons and of connections."""
    N = point.network.size or draw.file_size or defaults.SIZE
    if draw.experiment.adjacency and draw.matrix_size:
        return N, draw.matrix_size.element_count
    return N, point.network.density * N**2


def estimate_continuous_cost(rule: str, draw: DrawBatches, batch: str) -> Cost:
    """`batch` is the name of a batch, or else stands for the whole draw."""
    points = draw.get_points(batch) if batch in draw.indices else draw.points
    point, entries = points[-1], draw.entries.get(batch, [])
    N, connections = estimate_network_size(draw, point)
    D, signal_count = point.network.variable_count or 1, len(point.signals)
    F = N * (1 + ("square" in draw.experiment.get_values("features")))
    listen, train, predict = (t / point.dt for t in (point.t_listen, max(point.t_train), point.t_predict))
    substeps = limits.count_substeps(point.reservoir.gamma or 0, point.reservoir.rho or 0, point.dt)
    lane_count = BATCH_WIDTHS[point.reservoir.precision]
    step_seconds, sum_bytes = substeps * (2e-10 * connections + 2e-9 * N) * 8 / lane_count, 4 * F**2
    train = max([train, *(x.t_train / point.dt for x in entries)])
    samples, run_count = listen + train + predict, len(points) * signal_count

    work = [Cost()]
    if rule == "reservoir":
        work += [Cost(3e-6 * connections, 60 * connections, 12 * connections)]
    if rule == "signals":
        row_bytes, row_count = 8 * signal_count * D * samples, 1 + max(draw.group_signals(points, False)[1])
        work += [Cost(1.5e-5 * samples, 5 * row_bytes, row_count * row_bytes)]
    if rule in ("listening", "fit"):
        lanes = len(
            {(x.signals_row, x.signal_index, x.reservoir, x.t_listen, x.scale_t_train) for x in entries}
        )
        seconds = max(lanes, lane_count / 2) * (listen + train) * step_seconds + lanes * train * 8e-12 * F**2
        live_sums = 1.5 * min(lanes, lane_count, max(1, 2**30 // (1.5 * sum_bytes)))
        live_sums += (len(entries) if rule == "fit" else 1.5) + 3 * (F <= limits.MAX_FACTORED_FEATURES)
        memory = live_sums * (sum_bytes + 5e3 * F) + 60 * connections + 16 * lanes * D * (listen + train)
        entry_bytes = len(entries) * sum_bytes * 8 / lane_count  # At full rank.
        work += [Cost(seconds + entry_bytes * 2e-9, memory, entry_bytes * (rule != "fit"))]
    if rule in ("readout", "fit"):
        seconds = len(points) * 1e-11 * F**3 + run_count * sum_bytes * 1e-9
        work += [
            Cost(
                seconds,
                (7 if F <= limits.MAX_FACTORED_FEATURES else 3) * sum_bytes,
                8 * N * (2 * D * len(points) + run_count),
            )
        ]
    if rule == "prediction":
        size, seconds = 8 * run_count * predict * D, max(run_count, lane_count / 2) * predict * step_seconds
        work += [Cost(seconds * (1.1 + 1.4 * point.lyapunov), 3 * size + 60 * connections, size)]
    if test := draw.experiment.valid_time:
        test_steps = test.compute_test_time(point.t_listen, point.dt) / point.dt
        if rule == "valid_time":
            steps = test.starts * test.duration / point.dt + test_steps * lane_count / 2
            memory = 60 * connections + 16 * D * (test_steps + 128 * test.duration / point.dt)
            work += [Cost(run_count * steps * step_seconds, memory, 16 * run_count * test.starts)]
        if rule == "signals" and batch not in draw.indices:
            work += [
                Cost(1.5e-5 * test_steps, 40 * signal_count * D * test_steps, 8 * run_count * D * test_steps)
            ]
    if rule == "analysis":
        work += [Cost(1.5e-6 * run_count * samples * (predict > 0), 200 * D * samples, 1e6)]
    return add_costs(*work)


def estimate_capacity_cost(entries: Sequence[specs.DelayEntry]) -> Cost:
    seconds, floats = 0.0, 0.0
    for x in (entry.spec for entry in entries if isinstance(entry.spec, specs.CapacitySpec)):
        samples, columns, hold = x.t_train + x.t_test, x.nodes + x.max_delay, x.hold or x.nodes
        seconds += samples * (1e-8 * (hold + columns) + 1e-10 * x.nodes * columns)
        floats = max(floats, samples * (hold + 2 * columns) + 2e3 * x.nodes)
    return add_costs(Cost(), Cost(seconds, 8 * floats, 2e4 * len(entries)))


def estimate_delay_cost(stage: str, lines: Sequence[tuple[float, int, int, int, bool]]) -> Cost:
    """For each entry: the samples, the nodes, the steps for each sample, the fits, and whether it has feedback."""
    seconds, memory, disk = 0.0, 0.0, 0.0
    for samples, N, hold, fit_count, has_feedback in lines:
        work, floats, stored = {
            "signals": (1e-6 * samples, 20 * samples, 3 * samples),
            "listening": (1e-8 * samples * hold, 1.2 * samples * hold, samples * hold),
            "readout": (
                fit_count * (3e-8 * samples * N + 3e-11 * N**3 + 5e-5 * samples * has_feedback),
                samples * hold + 3 * N * (N + min(samples, 1e5)),
                1e4,
            ),
        }[stage]
        seconds, memory, disk = seconds + work, max(memory, 8 * floats), disk + 8 * stored
    return add_costs(Cost(), Cost(seconds, memory, disk))
