"""The input between its samples, which the Runge–Kutta stages need."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from mirrorlake.checks import Array

# The value one step before n samples, on the polynomial of degree n − 1 through them.
_EXTRAPOLATION_WEIGHTS = {1: (1,), 2: (2, -1), 3: (3, -3, 1), 4: (4, -6, 4, -1)}


@cache
def _get_lagrange_weights(substeps: int) -> Array:
    """The weights of the samples at −2, −1, 0 and 1, for each half step s in (0, 1]."""
    s = np.arange(1, 2 * substeps + 1) / (2 * substeps)
    nodes = range(-2, 2)
    return np.array([np.prod([(s - j) / (i - j) for j in nodes if j != i], axis=0) for i in nodes])


def _get_window(u: Array, start: int, stop: int) -> Array:
    """Rows start − 2 … stop of u. Rows before 0 are extrapolated; rows past the end repeat the last row."""
    window = u[np.clip(np.arange(start - 2, stop + 1), 0, len(u) - 1)]
    points = list(u[:4])
    for row in range(-1, start - 3, -1):
        weights = _EXTRAPOLATION_WEIGHTS[len(points)]
        points = [np.sum([w * x for w, x in zip(weights, points, strict=True)], axis=0), *points[:-1]]
        window[row - start + 2] = points[0]
    return window


def interpolate_half_steps(
    signals: Sequence[Array], starts: Sequence[int], samples: int, substeps: int
) -> Array:
    """Each signal from its row `start` on, for `samples` samples, as (half step, variable, signal).

    Between two samples, u is the cubic through the latest four. So the method keeps its fourth order, and a
    state does not depend on later input, except in the first two steps.
    """
    u = np.stack([_get_window(x, k, k + samples) for x, k in zip(signals, starts, strict=True)], axis=-1)
    values = np.zeros((samples, 2 * substeps, *u.shape[1:]))
    for j, weights in enumerate(_get_lagrange_weights(substeps)):
        values += weights[:, None, None] * u[j : j + samples, None]
    return np.concatenate([u[2:3], values.reshape(-1, *u.shape[1:])])


def hold_half_steps(signals: Sequence[Array], starts: Sequence[int], samples: int, substeps: int) -> Array:
    """Each signal from its row `start` on, for `samples` samples, as (sample, half step, variable, signal).

    From sample n to n + 1, u is u[n] at every stage, the last included. This is of first order: u lags by dt/2.
    """
    rows = np.arange(samples)[:, None].repeat(2 * substeps + 1, axis=1)
    return np.stack(
        [x[np.minimum(k + rows, len(x) - 1)] for x, k in zip(signals, starts, strict=True)], axis=-1
    )
