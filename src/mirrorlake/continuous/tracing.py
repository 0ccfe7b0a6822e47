"""The states of the closed loop, Eq. (8), whole or projected."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from mirrorlake import limits
from mirrorlake.checks import Array
from mirrorlake.continuous.closed_loop import PredictionJob, create_lanes
from mirrorlake.continuous.lanes import map_lane_groups
from mirrorlake.threads import limit_blas_threads

R = TypeVar("R")
_CHUNK_VALUES = 2**17  # For each lane.


class Trace(NamedTuple):
    u_hat: Array  # (sample, variable), from one step after the start.
    states: Array  # (sample, neuron), or (sample, direction) of a projection.
    last_state: Array


def map_job_groups(
    function: Callable[[list[PredictionJob]], Sequence[R]], jobs: Sequence[PredictionJob]
) -> list[R]:
    """Call `function` on all cores with groups of jobs that can share lanes. It returns one result a job."""
    reservoirs, dts, keys = [x.reservoir for x in jobs], [x.dt for x in jobs], [x.sample_count for x in jobs]
    with limit_blas_threads():
        return map_lane_groups(lambda group: function([jobs[i] for i in group]), reservoirs, dts, keys)


def trace_group(jobs: Sequence[PredictionJob], projection: Array | None = None) -> list[Trace]:
    """Run a group of map_job_groups. With `projection`, of shape (neuron, direction), only r · projection is kept."""
    lanes, sample_count, size = create_lanes(jobs), jobs[0].sample_count, len(jobs[0].state)
    u_hat = np.empty((len(jobs), sample_count, lanes.inputs))
    states = np.empty((len(jobs), sample_count, size if projection is None else projection.shape[1]))
    chunk = max(1, _CHUNK_VALUES // max(size, lanes.substeps * lanes.inputs))
    for row in range(0, sample_count, chunk):
        u_hat[:, row : row + chunk], r = lanes.predict_states(min(chunk, sample_count - row))
        states[:, row : row + chunk] = r if projection is None else r @ projection
    return list(map(Trace, u_hat, states, lanes.get_states()))


def predict_states(job: PredictionJob) -> Array:
    if (value_count := job.sample_count * len(job.state)) > limits.MAX_STATE_VALUES:
        raise ValueError(
            f"duration = {job.sample_count * job.dt:g} gives {value_count:,} values of states; the limit is "
            f"{limits.MAX_STATE_VALUES:,}. Predict in parts, each from the last row of the one before."
        )
    return trace_group([job])[0].states
