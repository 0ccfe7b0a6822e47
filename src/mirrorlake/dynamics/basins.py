"""Attractors and their basins, from many starts.

Each start runs once, and leaves a few projected states of the last fifth of its run. Then, in rounds, some starts
that are on no known attractor run on, and the sets on which they end are classified. A start belongs to the
attractor on which most of its states lie.
"""

import warnings
from collections.abc import Sequence

import numpy as np
import xarray as xr
from numpy.typing import ArrayLike

from mirrorlake import limits
from mirrorlake.checks import Array
from mirrorlake.continuous.closed_loop import PredictionJob, create_lanes
from mirrorlake.continuous.model import Model
from mirrorlake.continuous.tracing import map_job_groups
from mirrorlake.continuous.vector_field import check_states
from mirrorlake.dynamics import classification
from mirrorlake.dynamics.classification import LimitSet
from mirrorlake.dynamics.kinds import Kind
from mirrorlake.dynamics.returns import draw_projection
from mirrorlake.dynamics.summary import describe_sets
from mirrorlake.io.long_names import add_long_names
from mirrorlake.progress import show_progress
from mirrorlake.threads import limit_blas_threads

# As fractions of the run. They are uneven, so that no period can alias them.
_SAMPLE_TIMES = 1 - 0.2 * np.sort(np.arange(15) * (5**0.5 - 1) / 2 % 1)[::-1]
_ROUND_SIZE, _MIN_EMPTY_ROUNDS, _STARTS_PER_EMPTY_ROUND = 8, 2, 500
# In radii. A start that runs on into an aperiodic set may have been in a rarely visited part of it.
_RARE_MARGIN = 5
_CHUNK_STEPS, _MAX_TRAJECTORY_ROWS = 1000, 4000


def find_attractors(
    model: Model, starts: ArrayLike, duration: float, signals: ArrayLike | list[ArrayLike] | None = None
) -> xr.Dataset:
    """Run the closed loop for `duration` from each row of `starts`, and find the attractors on which the runs end.

    Each start gets an `attractor_index`, which is −1 if it has not settled. Each attractor gets its `basin_fraction`,
    `kind`, `period`, two `lyapunov` exponents, a `state`, a `trajectory` of û, and the `signal_index` of the one
    of `signals` that it reconstructs, or −1.
    """
    job = classification.check_model("model", model, duration)._build_job(duration, 0, 0)
    states = check_states("starts", starts, model.reservoir.size, (2,))
    us = classification.check_signals(signals, model.reservoir.inputs)
    limits.check_basin_samples(len(states), duration, model.dt)
    with limit_blas_threads():
        samples, ends = _run_starts([job._replace(state=r) for r in states])
        resolution = classification.compute_resolution(
            model.last_states, np.array(ends[:: 1 + len(ends) // 256])
        )
        sets, indices = _assign_starts(
            job._replace(sample_count=2 * job.sample_count), samples, ends, resolution
        )
        counts = np.bincount(indices[indices >= 0], minlength=len(sets))
        order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        ranks, sets = np.full(len(sets) + 1, -1), [sets[i] for i in order]
        ranks[order] = np.arange(len(order))
        found = describe_sets("attractor", sets, [classification.match_signal(x, us) for x in sets], model)
    row_count = min(job.sample_count, _MAX_TRAJECTORY_ROWS)
    trajectories = np.reshape([x.u_hat[-row_count:] for x in sets], (len(sets), row_count, len(model.bias)))
    found = found.assign(
        attractor_index=("start", ranks[indices]),
        basin_fraction=("attractor", counts[order] / len(states)),
        trajectory=(("attractor", "time", "variable"), trajectories),
    )
    return add_long_names(
        found.assign_coords(start=np.arange(len(states)), time=model.dt * np.arange(row_count))
    )


def _run_starts(jobs: Sequence[PredictionJob]) -> tuple[Array, Sequence[Array]]:
    """Return the projected states at _SAMPLE_TIMES as (start, sample, direction), and each last state."""
    projection = draw_projection(len(jobs[0].state))

    def run_group(group: list[PredictionJob]) -> list[tuple[Array, Array]]:
        lanes, states = create_lanes(group), []
        for step_count in np.diff(np.rint(_SAMPLE_TIMES * group[0].sample_count), prepend=0).astype(int):
            for offset in range(0, step_count * lanes.substeps, _CHUNK_STEPS):
                lanes.predict(min(_CHUNK_STEPS, int(step_count * lanes.substeps - offset)))
            states.append(lanes.get_states())
        update_progress(len(group) * group[0].sample_count)
        return list(zip(np.stack(states, axis=1) @ projection, states[-1], strict=True))

    with show_progress("finding attractors", len(jobs) * jobs[0].sample_count) as update_progress:
        samples, ends = zip(*map_job_groups(run_group, jobs), strict=True)
    return np.array(samples), ends


def _assign_starts(
    job: PredictionJob, samples: Array, ends: Sequence[Array], resolution: float
) -> tuple[list[LimitSet], np.ndarray]:
    """Return the attractors, and each start's index among them. Rounds that find none are limited."""
    sets: list[LimitSet] = []
    indices, radii = np.full(len(samples), -1), np.full(len(samples), np.inf)
    features = np.hstack([samples.mean(axis=1), samples.std(axis=1)])
    spreads = np.linalg.norm(samples.std(axis=1), axis=1)
    is_at_rest = spreads < 0.1 * resolution
    # The distance to the nearest start that has run on; −1 for those.
    novelty = np.full(len(samples), np.inf)
    empty_rounds_left = _MIN_EMPTY_ROUNDS + len(samples) // _STARTS_PER_EMPTY_ROUND
    while True:
        chosen = []
        for _ in range(_ROUND_SIZE):
            # Past the limit, only a start that has nearly stopped at a new point runs on.
            is_new_point = (spreads < 2 * resolution) & (novelty > resolution)
            is_eligible = novelty >= 0 if empty_rounds_left > 0 else is_new_point
            if (pending := np.flatnonzero(is_eligible & (indices < 0))).size:
                chosen.append(i := pending[novelty[pending].argmax()])
                novelty, novelty[i] = np.minimum(novelty, np.linalg.norm(features - features[i], axis=1)), -1
        if not chosen:
            break
        new: list[LimitSet] = []
        reached: list[LimitSet] = []
        for x in classification.trace_sets([job._replace(state=ends[i]) for i in chosen], resolution):
            reached.append(next((known for known in sets + new if _is_same_set(known, x)), x))
            if reached[-1] is x and x.kind:
                new.append(x)
        classification.classify_sets(new)
        empty_rounds_left -= not any(x.kind for x in new)
        for x in (x for x in new if x.kind):
            if len(sets) == limits.MAX_ATTRACTORS:
                warnings.warn(
                    f"there are more than {len(sets)} attractors; the others get index −1", stacklevel=3
                )
                return sets, indices
            # Where the neighbourhoods of two sets overlap, the narrower one decides.
            candidates = np.flatnonzero((x.radius < radii) & (~is_at_rest | (x.kind is Kind.FIXED_POINT)))
            members = candidates[x.contains_samples(samples[candidates])]
            indices[members], radii[members] = len(sets), x.radius
            sets.append(x)
        for i, x in zip(chosen, reached, strict=True):
            if (
                indices[i] < 0
                and x.kind >= Kind.QUASI_PERIODIC
                and x.contains_samples(samples[[i]], _RARE_MARGIN)
            ):
                indices[i] = sets.index(x)
    return sets, indices


def _is_same_set(known: LimitSet, x: LimitSet) -> bool:
    has_same_shape = min(known.kind, Kind.QUASI_PERIODIC) == min(x.kind, Kind.QUASI_PERIODIC)
    return has_same_shape and bool(known.contains_samples(x.points.data[None, :: 1 + x.points.n // 100])[0])
