"""Trajectories of a vector field, by the classical Runge–Kutta method."""

import math

import numpy as np
from numpy.typing import ArrayLike

from mirrorlake import limits
from mirrorlake.checks import Array, check_array, check_integer, check_number
from mirrorlake.signals.systems import SYSTEMS, VectorField


def advance_state(f: VectorField, u: Array, t: float, duration: float, step: float) -> Array:
    """u(t + duration), in equal steps no longer than `step`."""
    steps = math.ceil(duration / step - 1e-9)
    for n in range(steps):
        h = duration / steps
        s = t + n * h
        k1 = np.array(f(s, u))
        k2 = np.array(f(s + h / 2, u + h / 2 * k1))
        k3 = np.array(f(s + h / 2, u + h / 2 * k2))
        k4 = np.array(f(s + h, u + h * k3))
        u = u + h / 6 * (k1 + 2 * (k2 + k3) + k4)
    return u


def resolve_system(
    system: str | VectorField, start: ArrayLike | None, seed: int
) -> tuple[VectorField, Array]:
    """A system's f(t, u) and its first point: `start`, or for a named system a point drawn from `seed`."""
    if not callable(system):
        if system not in SYSTEMS:
            raise ValueError(f"system must be a function f(t, u) or in {list(SYSTEMS)}, got {system!r}")
        system, centre = SYSTEMS[system]
        if start is None:
            rng = np.random.default_rng(check_integer("seed", seed))
            start = centre + rng.uniform(-0.5, 0.5, len(centre))
    u = check_array("start", start, ndim=(1,))
    if (shape := np.shape(system(0.0, u.copy()))) != u.shape:
        raise ValueError(f"the vector field returns shape {shape} for a start of shape {u.shape}")
    return system, u


def trajectory(
    system: str | VectorField,
    duration: float,
    dt: float = 0.01,
    start: ArrayLike | None = None,
    seed: int = 0,
    transient: float = 50,
    step: float = 0.01,
) -> Array:
    """Samples at t = 0, dt, …, duration of "lorenz", "rossler", "halvorsen", or of your own f(t, u).

    The run begins at t = −transient, and takes steps no longer than `step`.
    """
    dt, step = check_number("dt", dt, greater_than=0), check_number("step", step, greater_than=0)
    max_duration = limits.MAX_SAMPLES * min(dt, step)
    samples = round(check_number("duration", duration, minimum=0, maximum=max_duration) / dt) + 1
    transient = check_number("transient", transient, minimum=0, maximum=max_duration)
    f, u = resolve_system(system, start, seed)
    out = np.empty((samples, len(u)))
    with np.errstate(all="ignore"):
        for k in range(samples):
            t, span = ((k - 1) * dt, dt) if k else (-transient, transient)
            try:
                out[k] = u = advance_state(f, u, t, span, step)
            except OverflowError:
                u = u + math.inf
            if not abs(u).max() < limits.MAX_MAGNITUDE:
                raise ValueError(f"the trajectory diverges before t = {k * dt:g}: check start or reduce step")
    return out
