"""Weights by least squares."""

import numpy as np
from numpy.typing import ArrayLike

from mirrorlake.checks import Array, check_array
from mirrorlake.threads import limit_blas_threads


def solve_least_squares(X: ArrayLike, y: ArrayLike) -> Array:
    """argmin ‖Xw − y‖₂ for X of shape (samples, features); the minimum-norm solution if it is not unique.

    It works on X itself, not on XᵀX, so it resolves nearly collinear states to twice as many digits as ridge.
    """
    states, target = check_regression_data(X, y)
    with limit_blas_threads():
        return np.asarray(np.linalg.lstsq(states, target)[0], np.float64)


def check_regression_data(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """X and y as checked arrays, with one row for each sample. y has a column for each output, or is 1-D."""
    states, target = check_array("X", X, ndim=(2,)), check_array("y", y, ndim=(1, 2))
    if len(states) != len(target):
        raise ValueError(f"y must have one row for each row of X {states.shape}, got shape {target.shape}")
    return states, target
