"""The measures beside the reconstruction test: distance, valid time, and the published criterion for circles."""

import numpy as np
from scipy.spatial import KDTree

from mirrorlake.checks import Array

TRANSIENT_FRACTION = 0.2  # The fraction of a prediction that is dropped before it is scored.
MAX_DISTANCE = 0.25  # Format 1's `reconstructed` is distance ≤ this, and for a circle follows_circle.
MAX_ERROR = 0.4
MAX_RADIUS_VARIATION = 0.1
_MAX_QUERIES = 2000


def _compute_size(u: Array) -> float:
    """The root mean square distance from the mean, or 1 for a constant signal."""
    return float(np.sqrt(u.var(axis=0).sum())) or 1.0


def drop_transient(u_hat: Array) -> Array:
    return u_hat[int(TRANSIENT_FRACTION * len(u_hat)) :]


def compute_distance(u_hat: Array, u: Array) -> float:
    """How far the prediction's attractor is from the signal's, relative to the signal's size.

    Take each point's distance to the nearest of the other set. The score is the larger of two quantiles:
    99 % from prediction to signal, which detects excursions, and 90 % from signal to prediction, which
    detects a fixed point or a small cycle. The second is lower, as a finite run misses the rarely visited parts.
    """
    size = _compute_size(u)

    def compute_directed(points: Array, targets: Array, quantile: float) -> float:
        # Points that coincide to 1e-3, as on a cycle, would only slow the search.
        cells = np.round(targets * (1e3 / size)) @ np.random.default_rng(0).random(targets.shape[1])
        tree = KDTree(targets[np.unique(cells, return_index=True)[1]], balanced_tree=False)
        return float(np.quantile(tree.query(points[:: 1 + len(points) // _MAX_QUERIES])[0], quantile))

    return (
        max(compute_directed(drop_transient(u_hat), u, 0.99), compute_directed(u, drop_transient(u_hat), 0.9))
        / size
    )


def compute_valid_time(u_hat: Array, future: Array, u: Array, dt: float) -> float:
    """The time for which ‖û − future‖ stays within 0.4 of the size of the signal u."""
    exceeds = np.linalg.norm(u_hat[: len(future)] - future, axis=1) > MAX_ERROR * _compute_size(u)
    return dt * float(exceeds.argmax() if exceeds.any() else len(future))


def follows_circle(u_hat: Array, u: Array) -> bool:
    """The test of "Seeing double" (Flynn, Tsachouridis and Amann): the orbit turns the right way round the
    circle's centre, and its radius varies by at most a tenth of the circle's.
    """
    centre = (u.max(axis=0) + u.min(axis=0)) / 2
    z_hat, z = ((x - centre) @ [1, 1j] for x in (drop_transient(u_hat), u))
    turning_hat, turning = (np.angle(x[1:] * x[:-1].conj()).mean() for x in (z_hat, z))
    return bool(
        turning_hat * turning > 0 and np.ptp(np.abs(z_hat)) <= MAX_RADIUS_VARIATION * np.abs(z).mean()
    )
