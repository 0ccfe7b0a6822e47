"""How far a trajectory is from being periodic."""

import numpy as np
from scipy import fft

from mirrorlake.checks import Array


def compute_variogram(z: Array) -> Array:
    """V(k) = ⟨(z(t + k) − z(t))²⟩ / 2 over times and variables, for lags k up to half of the rows."""
    count, z = len(z), z - z.mean(axis=0)
    size, lags = fft.next_fast_len(count + count // 2 + 1, real=True), np.arange(count // 2 + 1)
    products = fft.irfft((np.abs(fft.rfft(z.T, size)) ** 2).sum(axis=0), size)[lags]
    squares = np.append(0, np.cumsum(np.einsum("ij,ij->i", z, z)))
    return (squares[count - lags] + squares[-1] - squares[lags] - 2 * products) / (
        2 * z.shape[1] * (count - lags)
    )


def compute_recurrence_error(z: Array) -> float:
    """The lowest local minimum of V(k) after V has passed half of the variance: 0 for a cycle.

    A period is no multiple of the step, so each minimum is that of the parabola through three lags.
    """
    V, variance = compute_variogram(z), float(z.var(axis=0).mean())
    V = V[np.argmax(variance / 2 < V) :]
    before, centre, after = V[:-2], V[1:-1], V[2:]
    is_minimum = (centre < before) & (centre <= after)
    slope, curvature = (after - before)[is_minimum], (after + before - 2 * centre)[is_minimum]
    minima = centre[is_minimum] - np.minimum(slope**2 / (8 * curvature), centre[is_minimum])
    return float(minima.min(initial=variance))
