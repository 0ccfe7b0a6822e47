"""Periodic orbits of the closed loop, by shooting. Newton's method solves for the state r and the period T:

    Φ_T(r) − r = 0,    ṙ · δr = 0,

where Φ_T is a fixed number of Runge–Kutta steps, and the second equation fixes the phase of each correction δr.
"""

import math
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from mirrorlake.checks import Array
from mirrorlake.continuous.closed_loop import PredictionJob, create_lanes
from mirrorlake.continuous.model import Model
from mirrorlake.continuous.tracing import trace_group
from mirrorlake.dynamics.multipliers import compute_multipliers
from mirrorlake.dynamics.newton import ConvergenceError, Product, solve_newton
from mirrorlake.dynamics.periodic_orbit import PeriodicOrbit, to_double_precision
from mirrorlake.dynamics.returns import draw_projection, iterate_returns

_MAX_RETURN_ERROR, _ORIGIN_COUNT, _MAX_GUESSES = 0.15, 200, 6
_MIN_LENGTH = (
    1e-5  # Of an orbit, as speed times period for each neuron. Below it, the orbit is a fixed point.
)
_MAX_COVERINGS = 8


def find_closed_orbit(model: Model, job: PredictionJob, period: float | None, count: int) -> PeriodicOrbit:
    """Start at the job's state with the guess `period`, or without one at the close returns of the job's run."""
    job = job._replace(reservoir=to_double_precision(job.reservoir))
    for state, guess in [(job.state, period)] if period else _iterate_guesses(job):
        with suppress(ConvergenceError):
            state, T, step_count = _solve_orbit(model, job._replace(state=state), guess)
            break
    else:
        search = f"period = {period:g}" if period else f"duration = {job.sample_count * job.dt:g}"
        raise ConvergenceError(
            f"no periodic orbit was found from this start with {search}. The trajectory may end at a fixed "
            "point; otherwise give a longer duration, or a start near the orbit and its period."
        )
    job = job._replace(state=state)
    multipliers = compute_multipliers(lambda v: _advance_job(job, T, step_count, v), len(state), count)
    return PeriodicOrbit(state, T, multipliers, is_autonomous=True)


def _advance_job(job: PredictionJob, time: float, step_count: int, tangent: Array | None = None) -> Array:
    """Return Φ(r) after `time`, or ∂Φ/∂r applied to `tangent`."""
    plane = int(tangent is not None)
    lanes = create_lanes([job._replace(dt=time / step_count, exponent_count=plane)])
    if tangent is not None:
        lanes.set_states(tangent.reshape(1, -1), plane)
    lanes.predict(step_count * lanes.substeps)
    return lanes.get_states(plane)[0]


def _iterate_guesses(job: PredictionJob) -> Iterator[tuple[Array, float]]:
    """Yield states with the time of their first close return: the start itself, then the closest returns."""
    z = trace_group([job], projection := draw_projection(len(job.state)))[0].states
    z, returns = np.vstack([job.state @ projection, z]), []
    for row in range(0, len(z), 1 + len(z) // _ORIGIN_COUNT):
        if found := next(iterate_returns(z[row:], _MAX_RETURN_ERROR), None):
            returns.append((row > 0, found[1], row, found[0]))
    for *_, row, lag in sorted(returns)[:_MAX_GUESSES]:
        yield _advance_job(job, row * job.dt, row) if row else job.state, lag * job.dt


def _solve_orbit(model: Model, job: PredictionJob, guess: float) -> tuple[Array, float, int]:
    """Return a state on the orbit, its shortest period, and the number of steps in that period."""
    step_count = math.ceil(guess / job.dt * job.reservoir.count_substeps(job.dt))

    def linearise_map(x: Array) -> tuple[Array, Product]:
        shot, T = job._replace(state=x[:-1]), x[-1]
        if not (guess / 2 < T < 2 * guess and np.abs(shot.state).max() < 1e3):
            return np.full_like(x, np.nan), np.negative
        image = _advance_job(shot, T, step_count)
        normal, velocity = model.compute_field([shot.state, image])
        normal /= np.linalg.norm(normal) or 1

        def apply_derivative(v: Array) -> Array:
            change = _advance_job(shot, T, step_count, v[:-1]) - v[:-1] + velocity * v[-1]
            return np.append(change, normal @ v[:-1])

        return np.append(image - shot.state, 0), apply_derivative

    x = solve_newton(linearise_map, np.append(job.state, guess))
    job, T = job._replace(state=x[:-1]), float(x[-1])
    if (length := T * np.sqrt(np.mean(model.compute_field(job.state) ** 2))) < _MIN_LENGTH:
        raise ConvergenceError("the solution is a fixed point")
    for k in range(_MAX_COVERINGS, 1, -1):  # The solution may go k times round the orbit.
        if np.abs(_advance_job(job, T / k, math.ceil(step_count / k)) - job.state).max() < 1e-6 * length:
            return _solve_orbit(model, job, T / k)
    return job.state, T, step_count
