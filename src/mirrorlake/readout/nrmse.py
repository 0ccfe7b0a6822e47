"""The normalised root mean square error."""

import numpy as np
from numpy.typing import ArrayLike

from mirrorlake.checks import check_array


def compute_nrmse(y: ArrayLike, target: ArrayLike) -> float:
    """√(mean (y − ŷ)² / var ŷ) for the target ŷ, so that predicting its mean scores 1."""
    actual, expected = check_array("y", y, ndim=(1,)), check_array("target", target, ndim=(1,))
    if len(actual) != len(expected):
        raise ValueError(f"y must be as long as target, {len(expected)}, got {len(actual)}")
    if np.ptp(expected) == 0:
        raise ValueError(f"target must vary for its NRMSE to exist, got {expected[0]} throughout")
    return float(np.sqrt(np.mean((actual - expected) ** 2)) / expected.std())
