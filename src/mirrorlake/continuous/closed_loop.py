"""The predicting reservoir, Eq. (8), and its Lyapunov exponents."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mirrorlake.checks import Array
from mirrorlake.continuous.dynamics import Dynamics
from mirrorlake.continuous.lanes import Lanes, map_lane_groups
from mirrorlake.progress import ProgressCallback, ignore_progress
from mirrorlake.threads import limit_blas_threads

# Tangent vectors are orthonormalised after this many steps, in which they diverge by about e^(γh·25) ≤ e^12.5.
_STEPS_BETWEEN_QR = 25
# The fraction of a run in which the tangent vectors align, and their growth is not counted.
ALIGNMENT_FRACTION = 0.25


class PredictionJob(NamedTuple):
    """A reservoir with its readout, to run in closed loop from `state` for `sample_count` steps of dt."""

    reservoir: Dynamics
    w_linear: Array
    w_square: Array
    bias: Array
    state: Array
    dt: float
    sample_count: int
    exponent_count: int = 0


class PredictionResult(NamedTuple):
    u_hat: Array  # (sample, variable), from one step after the start.
    exponents: Array  # Largest first.


def run_predictions(
    jobs: Sequence[PredictionJob], update_progress: ProgressCallback = ignore_progress
) -> list[PredictionResult]:
    """Run each job. The exponents are Benettin's: λᵢ = Σ ln abs Rᵢᵢ / time, over repeated QR of the tangents."""
    group_keys = [(job.sample_count, job.exponent_count) for job in jobs]
    reservoirs, dts = [job.reservoir for job in jobs], [job.dt for job in jobs]
    with limit_blas_threads():
        return map_lane_groups(
            lambda group: _run_group([jobs[i] for i in group], update_progress), reservoirs, dts, group_keys
        )


def create_lanes(jobs: Sequence[PredictionJob]) -> Lanes:
    """Return a group of jobs in closed loop, at their starts, with a tangent plane for each exponent."""
    reservoirs, w_linear, w_square, bias, state, *_ = zip(*jobs, strict=True)
    lanes = Lanes(reservoirs, jobs[0].dt, jobs[0].exponent_count)
    lanes.close_loop(np.array(w_linear), np.array(w_square), np.array(bias))
    lanes.set_states(np.array(state))
    return lanes


def _run_group(jobs: Sequence[PredictionJob], update_progress: ProgressCallback) -> list[PredictionResult]:
    lanes, samples, count = create_lanes(jobs), jobs[0].sample_count, jobs[0].exponent_count
    tangents = slice(1, None)
    if count:
        directions = np.linalg.qr(np.random.default_rng(0).standard_normal((len(jobs[0].state), count)))[0]
        lanes.set_states(np.array([directions] * len(jobs)), tangents)

    u_hat = np.empty((samples, lanes.inputs, len(jobs)))
    growth, counted_steps = np.zeros((len(jobs), count)), 0
    steps, chunk = samples * lanes.substeps, _STEPS_BETWEEN_QR if count else 1000
    for start in range(0, steps, chunk):
        n = min(chunk, steps - start)
        sampled = lanes.predict(n)[(-start - 1) % lanes.substeps :: lanes.substeps]
        u_hat[start // lanes.substeps :][: len(sampled)] = sampled
        update_progress(len(sampled) * len(jobs))
        if count:
            Q, R = np.linalg.qr(lanes.get_states(tangents))
            lanes.set_states(Q, tangents)
            if start + n > ALIGNMENT_FRACTION * steps:
                growth += np.log(np.abs(R.diagonal(axis1=1, axis2=2)))
                counted_steps += n
    exponents = -np.sort(-growth) / (max(counted_steps, 1) * lanes.h)
    return [PredictionResult(u_hat[..., lane].copy(), exponents[lane]) for lane in range(len(jobs))]
