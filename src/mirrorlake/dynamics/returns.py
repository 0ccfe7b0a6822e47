"""Close returns of a trajectory z(t), which is a random projection of the states."""

import math
from collections.abc import Iterator

import numpy as np
from scipy.interpolate import CubicSpline
from scipy.optimize import minimize_scalar

from mirrorlake.checks import Array

DIRECTION_COUNT = 12
_MAX_MISMATCH = 1e-3  # Of two successive periods, relative to the spread.
_MAX_CANDIDATES, _CYCLE_POINTS = 50, 2000


def draw_projection(size: int) -> Array:
    """Return P as (neuron, direction), with ‖r P‖ near the root mean square of r. It is the same in every call."""
    basis = np.linalg.qr(np.random.default_rng(0).standard_normal((size, min(size, DIRECTION_COUNT))))[0]
    return basis / math.sqrt(basis.shape[1])


def compute_spread(z: Array) -> float:
    """Return the root mean square distance of the rows from their mean."""
    return float(np.sqrt(z.var(axis=0).sum()))


def iterate_returns(z: Array, max_error: float) -> Iterator[tuple[int, float]]:
    """Yield each local minimum of ‖z[k] − z[0]‖ as k and its error: the distance over the largest one before it.

    A period is no multiple of the step, so the distance may exceed `max_error` by one step.
    """
    d = np.linalg.norm(z - z[0], axis=1)
    excursion = np.maximum.accumulate(d)
    for k in 1 + np.flatnonzero((d[1:-1] < d[:-2]) & (d[1:-1] <= d[2:])):
        if d[k] <= max_error * excursion[k] + np.linalg.norm(z[k + 1] - z[k]):
            yield int(k), float(d[k] / excursion[k])


def find_cycle(z: Array) -> tuple[float, Array] | None:
    """Return the shortest lag T, in rows, with z(t − T) = z(t) over the last period, and points along that period."""
    z = z[::-1]
    for _, (lag, _) in zip(
        range(_MAX_CANDIDATES), iterate_returns(z[: len(z) // 2], _MAX_MISMATCH), strict=False
    ):
        spline = CubicSpline(np.arange(2 * lag + 2), z[: 2 * lag + 2])
        rows = np.arange(0, lag, 1 + lag // 200)

        def compute_mismatch(period: float, spline: CubicSpline = spline, rows: np.ndarray = rows) -> float:
            return float(np.sum((spline(rows + period) - z[rows]) ** 2) / len(rows))

        best = minimize_scalar(compute_mismatch, bounds=(lag - 1, lag + 1), method="bounded")
        if math.sqrt(best.fun) <= _MAX_MISMATCH * compute_spread(z[:lag]):
            return float(best.x), spline(np.linspace(0, best.x, max(_CYCLE_POINTS, 4 * lag)))
    return None
