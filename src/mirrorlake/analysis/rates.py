"""Success rates over draws."""

import numpy as np

from mirrorlake.checks import Array

_Z = 1.959963984540054  # The normal distribution's 97.5 % quantile.


def compute_wilson_interval(successes: Array | int, trials: int) -> tuple[Array, Array, Array]:
    """The rate p, and Wilson's 95 % interval (p + z²/2n ± z √(p(1 − p)/n + z²/4n²)) / (1 + z²/n)."""
    p, c = np.divide(successes, trials), _Z**2 / trials
    middle, half = (p + c / 2) / (1 + c), np.sqrt(c * p * (1 - p) + c * c / 4) / (1 + c)
    return p, np.clip(middle - half, 0, p), np.clip(middle + half, p, 1)
