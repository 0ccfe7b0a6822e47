"""The Lyapunov spectrum of the system that made a signal."""

import numpy as np

from mirrorlake.checks import Array
from mirrorlake.signals.flow import advance_state
from mirrorlake.signals.systems import VectorField


def compute_spectrum(f: VectorField, u: Array, duration: float, step: float = 0.01) -> Array:
    """Benettin's method from the point u, with the tangent map by finite differences: f needs no Jacobian."""
    interval, Q = 10 * step, np.eye(len(u))
    interval_count = max(1, round(duration / interval))
    growth = np.zeros(len(u))
    for k in range(interval_count):
        epsilon = 1e-7 * (1 + np.linalg.norm(u))
        u, *perturbed = (advance_state(f, x, k * interval, interval, step) for x in (u, *(u + epsilon * Q.T)))
        Q, R = np.linalg.qr((np.array(perturbed) - u).T / epsilon)
        growth += np.log(np.abs(R.diagonal()))
    return -np.sort(-growth) / (interval_count * interval)
