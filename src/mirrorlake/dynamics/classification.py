"""The set on which a run of the closed loop ends, and its kind.

The shape comes from the projected states. The exponents λ₁ ≥ λ₂ come from an equally long run from the last state,
and count over a time T:

    fixed point      the states are at rest                  λ₁T < 1
    periodic         the last two periods agree              λ₁T < 6
    quasi-periodic   neither, but the run is stationary      |λ₁T| < 3 and |λ₂T| < 3
    chaotic          the same                                λ₁T ≥ 3

Any other run is unsettled: a transient, a set that is not stable, or a run of too few turns.
"""

import math
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.spatial import KDTree

from mirrorlake import limits
from mirrorlake.analysis.outcome import Outcome
from mirrorlake.analysis.verdict import judge_prediction
from mirrorlake.checks import Array, check_number
from mirrorlake.continuous import arguments
from mirrorlake.continuous.closed_loop import ALIGNMENT_FRACTION, PredictionJob, run_predictions
from mirrorlake.continuous.model import Model
from mirrorlake.continuous.tracing import Trace, map_job_groups, trace_group
from mirrorlake.dynamics.kinds import Kind
from mirrorlake.dynamics.returns import compute_spread, draw_projection, find_cycle

_RESOLUTION = 0.01  # Relative to the root mean square of the states.
_MAX_NEUTRAL_GROWTH = 3.0
_MAX_POINTS = 20_000
_MIN_PATH_LENGTH = 40  # In spreads: about six turns. A shorter run cannot show that it has no period.


@dataclass(eq=False)
class LimitSet:
    """`job` starts at the run's last state. A projected state is on the set if it is within `radius` of `points`."""

    job: PredictionJob
    u_hat: Array
    points: KDTree
    radius: float
    kind: Kind  # Until classify_sets, CHAOTIC stands for any stationary run without a period.
    period: float = math.nan
    exponents: Array = field(default_factory=lambda: np.full(2, np.nan))

    def contains_samples(self, samples: Array, margin: float = 1) -> np.ndarray:
        """Return for each run in `samples`, as (run, sample, direction), whether most of it is on the set."""
        distances = self.points.query(samples, distance_upper_bound=margin * self.radius)[0]
        return np.isfinite(distances).mean(axis=1) > 0.5


def check_model(name: str, model: object, duration: float) -> Model:
    """Check the model, and that `duration` has enough of its steps to classify a run."""
    if not isinstance(model, Model):
        raise ValueError(f"{name} must be a Model, got {model!r:.80}")
    limits.count_classified_samples(check_number("duration", duration), model.dt)
    return model


def check_signals(signals: object, inputs: int) -> list[Array]:
    items = [] if signals is None else arguments.ensure_list("signals", signals, object)
    return [arguments.check_signal(f"signals[{i}]", u, inputs) for i, u in enumerate(items)]


def compute_resolution(*states: Array) -> float:
    """Return the distance below which two sets are one, from arrays of typical states."""
    return _RESOLUTION * max(1e-4, *(np.linalg.norm(r) / math.sqrt(r.size) for r in states))


def trace_sets(jobs: Sequence[PredictionJob], resolution: float) -> list[LimitSet]:
    """Run each job, and measure the shape of its last three quarters."""
    projection = draw_projection(len(jobs[0].state))

    def run_group(group: list[PredictionJob]) -> list[LimitSet]:
        traces = trace_group(group, projection)
        return [_measure_shape(job, trace, resolution) for job, trace in zip(group, traces, strict=True)]

    return map_job_groups(run_group, jobs)


def _measure_shape(job: PredictionJob, trace: Trace, resolution: float) -> LimitSet:
    first_row = len(trace.states) // 4
    job, u_hat, z = (
        job._replace(state=trace.last_state),
        trace.u_hat[first_row:].copy(),
        trace.states[first_row:],
    )
    if compute_spread(z[-first_row:]) < 0.1 * resolution:
        return LimitSet(job, u_hat, KDTree(z[-1:].copy()), resolution, Kind.FIXED_POINT)
    if cycle := find_cycle(z):
        spacing = np.linalg.norm(np.diff(cycle[1], axis=0), axis=1).max()
        return LimitSet(job, u_hat, KDTree(cycle[1]), resolution + spacing, Kind.PERIODIC, cycle[0] * job.dt)
    is_long = np.linalg.norm(np.diff(z, axis=0), axis=1).sum() >= _MIN_PATH_LENGTH * compute_spread(z)
    z = z[:: 1 + len(z) // _MAX_POINTS].copy()
    early, late = np.array_split(z, 2)
    # A finite run leaves gaps in the set, as wide as the distance from one half of the run to the other.
    gap = np.quantile(KDTree(early).query(late[:: 1 + len(late) // 200])[0], 0.9)
    is_stationary = is_long and _is_stationary(early, late, 1.5) and _is_stationary(z, z[-len(z) // 4 :], 3)
    return LimitSet(
        job, u_hat, KDTree(z), resolution + 1.5 * gap, Kind.CHAOTIC if is_stationary else Kind.UNSETTLED
    )


def _is_stationary(early: Array, late: Array, max_ratio: float) -> bool:
    """Return whether two parts of a run have similar spreads, and means that differ by little more than those."""
    low, high = sorted(map(compute_spread, (early, late)))
    return bool(
        high <= max_ratio * low and np.linalg.norm(early.mean(axis=0) - late.mean(axis=0)) <= 2 * high
    )


def classify_sets(sets: Sequence[LimitSet]) -> None:
    """Compute the exponents of each set, and correct its kind by them."""
    jobs = [x.job._replace(exponent_count=min(2, len(x.job.state))) for x in sets]
    for x, result in zip(sets, run_predictions(jobs), strict=True):
        x.exponents[: len(result.exponents)] = result.exponents
        growth = x.exponents * x.job.sample_count * x.job.dt * (1 - ALIGNMENT_FRACTION)
        is_neutral, later = np.abs(growth) < _MAX_NEUTRAL_GROWTH, result.u_hat[-len(x.u_hat) :]
        if x.kind is Kind.CHAOTIC and growth[0] < _MAX_NEUTRAL_GROWTH:
            x.kind = Kind.QUASI_PERIODIC
        is_confirmed = {
            Kind.FIXED_POINT: growth[0] < 1,
            # Along a cycle a tangent grows as the speed does, which varies widely near a saddle.
            Kind.PERIODIC: growth[0] < 2 * _MAX_NEUTRAL_GROWTH,
            # A slow spiral has two small exponents too, but its amplitude changes.
            Kind.QUASI_PERIODIC: is_neutral.all() and _is_stationary(x.u_hat, later, 1.1),
            Kind.CHAOTIC: _is_stationary(x.u_hat, later[len(later) // 2 :], 3),
        }
        if not is_confirmed.get(x.kind):
            x.kind, x.period = Kind.UNSETTLED, math.nan


def match_signal(x: LimitSet, signals: Sequence[Array]) -> int:
    """Return the index of the first signal that the set reconstructs by the test of `score`, or −1."""
    outcomes = [judge_prediction(x.u_hat, u) for u in signals] if x.kind else []
    if Outcome.RECONSTRUCTED in outcomes:
        return outcomes.index(Outcome.RECONSTRUCTED)
    if Outcome.TOO_SHORT in outcomes:
        warnings.warn(
            f"duration or signals[{outcomes.index(Outcome.TOO_SHORT)}] is too short to tell whether an attractor "
            "reconstructs that signal, so its signal_index is −1",
            stacklevel=2,
        )
    return -1
