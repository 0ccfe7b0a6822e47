"""The tenth-order nonlinear autoregressive moving average, NARMA-10."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mirrorlake.checks import Array, check_array

# Even with u = 0, a constant y above 1.24 diverges. Bounded series stay near or below 1.
_DIVERGENCE_THRESHOLD = 2.0
_MAX_ATTEMPTS = 20


class DivergenceError(ValueError):
    """The series grows without bound, so there is nothing to fit."""


class NarmaDraw(NamedTuple):
    u: Array
    target: Array
    diverged: int  # The number of inputs that were discarded before this one.


def compute_narma10(u: ArrayLike) -> Array:
    """y(t + 1) for each u(t), with u and y zero before the start:

    y(t + 1) = 0.3 y(t) + 0.05 y(t) Σᵢ₌₀⁹ y(t − i) + 1.5 u(t) u(t − 9) + 0.1.
    """
    padded = np.concatenate([np.zeros(9), check_array("u", u, ndim=(1,))])
    y = [0.0] * 10
    for t, drive in enumerate((1.5 * padded[9:] * padded[:-9] + 0.1).tolist(), 1):
        y.append(0.3 * y[-1] + 0.05 * y[-1] * sum(y[-10:]) + drive)
        if abs(y[-1]) > _DIVERGENCE_THRESHOLD:
            raise DivergenceError(f"NARMA-10 diverges for this u: y reaches {y[-1]:.3g} at t = {t + 1}")
    return np.array(y[10:])


def draw_narma(length: int, seed: int) -> NarmaDraw:
    """u uniform on [0, 0.5] and its target. An input that diverges is counted, and replaced by the next."""
    for attempt in range(_MAX_ATTEMPTS):
        u = np.random.default_rng([seed, attempt]).uniform(0, 0.5, length)
        try:
            return NarmaDraw(u, compute_narma10(u), attempt)
        except DivergenceError:
            continue
    raise DivergenceError(f"NARMA-10 diverged for {_MAX_ATTEMPTS} consecutive inputs; reduce length {length}")
