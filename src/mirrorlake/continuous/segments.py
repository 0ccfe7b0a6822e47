"""One long response of Eq. (1), split into segments that run in parallel lanes.

With fading memory, a segment needs no exact initial state. Each segment starts from r = 0, and its predecessor
continues into it, overwriting its states, until both agree to a tolerance in every neuron. If they do not
converge, the remainder runs sequentially. So the states equal those of a sequential run to that tolerance, and
the segment boundaries depend only on the signal's length, never on the number of cores.
"""

import math
from collections.abc import Sequence

import numpy as np

from mirrorlake.checks import Array
from mirrorlake.continuous.dynamics import Dynamics
from mirrorlake.continuous.lanes import Lanes, OutputRows, map_lane_groups
from mirrorlake.progress import ProgressCallback, ignore_progress

JOIN_TOLERANCES = {"double": 1e-13, "single": 2e-6}
_SEGMENT_COUNT = 8
_CHECK_INTERVAL = 64  # Samples between two convergence checks.
_BUFFER_ROWS = 8192


def should_split_signal(reservoirs: Sequence[Dynamics], signals: Sequence[Array], dt: float) -> bool:
    """Whether lanes would be idle, each network is large, and each signal is long relative to the memory time."""
    return len(signals) < 4 and all(
        len(x.network.data) >= 10_000
        and x.gamma
        and min(len(u), _BUFFER_ROWS) > max(256, -2 * math.log(JOIN_TOLERANCES[x.precision]) / (x.gamma * dt))
        for x, u in zip(reservoirs, signals, strict=True)
    )


def fill_states(
    out: Array,
    reservoir: Dynamics,
    u: Array,
    dt: float,
    start: int = 0,
    update_progress: ProgressCallback = ignore_progress,
) -> None:
    """Given the state at row `start` of u in out[0], write those that follow to the other rows of `out`."""
    end, tolerance = len(out) - 1, JOIN_TOLERANCES[reservoir.precision]
    length = -(-end // _SEGMENT_COUNT)
    rows = np.arange(0, end, length)
    states = np.zeros((len(rows), reservoir.size))
    states[0] = out[0]

    def advance_segments(samples: int) -> None:
        def run_group(group: list[int]) -> list[Array]:
            lanes = Lanes([reservoir] * len(group), dt)
            lanes.set_states(states[group])
            output_rows = OutputRows(out, (rows[group] + 1).tolist(), (end - rows[group]).tolist())
            lanes.listen([u] * len(group), (start + rows[group]).tolist(), samples, output_rows)
            return list(lanes.get_states())

        states[:] = map_lane_groups(run_group, [reservoir] * len(rows), [dt] * len(rows), [None] * len(rows))
        rows[:] += samples

    for offset in range(0, length, 16 * _CHECK_INTERVAL):
        advance_segments(step := min(16 * _CHECK_INTERVAL, length - offset))
        update_progress(step * len(rows))
    step = min(_CHECK_INTERVAL, length)
    while rows[0] < end:
        previous = out[np.minimum(rows + step, end)]
        advance_segments(step)
        gaps = np.where(rows < end, np.abs(states - previous).max(axis=1), 0)
        if gaps.max() <= tolerance:
            return
        # At this convergence rate, the segments would not have joined halfway through the signal.
        if gaps.max() > 10 * tolerance ** min(1, (rows[0] - length) / (end / 2)):
            last_exact = np.argmax(gaps > tolerance)
            rows, states = rows[[last_exact]], states[[last_exact]]
            advance_segments(end - rows[0])
