"""Listening for training: drive Eq. (1) from r(0) = 0, and keep the sums of Eq. (5) and the last state."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from mirrorlake.checks import Array
from mirrorlake.continuous.dynamics import Dynamics, shift_target
from mirrorlake.continuous.forgetting import discard_transient
from mirrorlake.continuous.lanes import Lanes, OutputRows, map_lane_groups
from mirrorlake.progress import ProgressCallback, ignore_progress
from mirrorlake.readout.factor import FactoredSums, factor_sums
from mirrorlake.readout.features import Features
from mirrorlake.readout.sums import BLOCK_ROWS, Accumulator, Sums
from mirrorlake.threads import limit_blas_threads

# The sums of one group of lanes stay within this size, as long as those of one lane do.
_MAX_GROUP_BYTES = 2**30


class TrainingJob(NamedTuple):
    """One reservoir that is driven by u, with the target y from `first_row` to each of `last_rows`."""

    reservoir: Dynamics
    u: Array
    y: Array
    dt: float
    first_row: int
    last_rows: Sequence[int]
    features: Features


class TrainingResult(NamedTuple):
    sums: Sums | FactoredSums
    last_state: Array
    forgets_start: bool


# Receives a job's index, one of its `last_rows`, and the result at that row.
CompletionCallback = Callable[[int, int, TrainingResult], None]


def accumulate_sums(
    jobs: Sequence[TrainingJob],
    on_complete: CompletionCallback,
    update_progress: ProgressCallback = ignore_progress,
) -> None:
    """Run all jobs. A result depends neither on the other jobs nor on the other `last_rows`, to the bit."""

    def run_group(indices: list[int]) -> list[None]:
        group = [jobs[i] for i in indices]
        _listen_in_lanes(group, lambda lane, *result: on_complete(indices[lane], *result), update_progress)
        return [None] * len(indices)

    max_width = max(job.features.get_width(job.reservoir.size) for job in jobs)
    reservoirs, dts = [job.reservoir for job in jobs], [job.dt for job in jobs]
    group_keys = [(job.first_row, job.features) for job in jobs]
    with limit_blas_threads():
        map_lane_groups(run_group, reservoirs, dts, group_keys, _MAX_GROUP_BYTES // (6 * max_width**2))


def _listen_in_lanes(
    jobs: Sequence[TrainingJob], on_complete: CompletionCallback, update_progress: ProgressCallback
) -> None:
    reservoir, _, _, dt, first_row, _, features = jobs[0]
    N, lane_count, width = reservoir.size, len(jobs), features.get_width(reservoir.size)
    reservoirs, signals = [job.reservoir for job in jobs], [job.u for job in jobs]
    lanes = Lanes(reservoirs, dt)
    accumulators = [Accumulator(width, reservoir.inputs) for _ in jobs]
    X = np.zeros((lane_count, BLOCK_ROWS, width), reservoir.dtype)

    forgets = discard_transient(lanes, reservoirs, signals, dt, max(0, first_row - 1))
    update_progress(first_row * lane_count)

    end_row = max(max(job.last_rows) for job in jobs) + 1
    for row in range(first_row, end_row, BLOCK_ROWS):
        offset = int(row == 0)  # Row 0 is r(0) = 0, and takes no step.
        step_count = min(BLOCK_ROWS, end_row - row) - offset
        starts = range(offset, lane_count * BLOCK_ROWS, BLOCK_ROWS)
        output = OutputRows(X.reshape(-1, width), starts, [step_count] * lane_count)
        lanes.listen(signals, [row - 1 + offset] * lane_count, step_count, output)
        for lane, (job, accumulator) in enumerate(zip(jobs, accumulators, strict=True)):
            if row > (final_row := max(job.last_rows)):
                continue
            q, y = X[lane], shift_target(job.y[row : row + BLOCK_ROWS], job.reservoir.input_shift)
            features.fill_columns(q, N)
            for last_row in sorted(k for k in job.last_rows if row <= k < row + BLOCK_ROWS):
                n = last_row + 1 - row
                is_final = last_row == final_row
                get_sums = accumulator.finalise_sums if is_final else accumulator.get_partial_sums
                sums = factor_sums(get_sums(q[:n], y[:n]), reservoir.dtype)
                result = TrainingResult(sums, q[n - 1, :N].astype(np.float64), forgets[lane])
                on_complete(lane, last_row, result)
            if final_row >= row + BLOCK_ROWS:
                accumulator.add_block(q, y)
            update_progress(min(BLOCK_ROWS, final_row + 1 - row))
