"""The distribution of a readout's elements."""

from collections.abc import Sequence

import numpy as np

from mirrorlake.checks import Array

BINS = 101  # Odd, so that 0 is the centre of a bin.
LEVELS = np.linspace(0, 1, 401)


def compute_magnitudes(w_linear: Array, w_square: Array, bias: Array) -> dict[str, float]:
    return {
        "w_linear_max": np.abs(w_linear).max(),
        "w_square_max": np.abs(w_square).max(),
        "w_square_median": float(np.median(np.abs(w_square))),
        "bias_max": np.abs(bias).max(),
    }


def compute_histograms(matrices: Sequence[Array]) -> tuple[Array, np.ndarray]:
    """The centres of shared bins that cover every element, and each matrix's counts."""
    limit = max(np.abs(matrix).max() for matrix in matrices) or 1.0
    edges = np.linspace(-limit, limit, BINS + 1)
    counts = np.array([np.histogram(matrix, edges)[0] for matrix in matrices], np.int32)
    return (edges[1:] + edges[:-1]) / 2, counts


def compute_quantiles(matrix: Array) -> Array:
    """The inverse of the CDF of the elements' magnitudes, at LEVELS."""
    return np.quantile(np.abs(matrix), LEVELS)
