"""Ridge regression from accumulated sums."""

import numpy as np
from scipy.linalg import lapack

from mirrorlake.checks import Array
from mirrorlake.threads import limit_blas_threads


def solve_ridge(XXt: Array, YXt: Array, beta: float) -> Array:
    """W_out = YXᵀ (XXᵀ + βI)⁻¹, Eq. (5) of Flynn et al., by Cholesky's factorisation.

    XXt is one triangle of XXᵀ in LAPACK's rectangular full packed form, from pack_symmetric. It is overwritten.
    """
    n = YXt.shape[1]
    XXt[get_diagonal_indices(n)] += beta
    with limit_blas_threads():
        factor, failed = lapack.dpftrf(n, XXt, overwrite_a=True)
        if failed:
            raise ValueError(f"the regulariser {beta:g} is too small: XXᵀ + βI is numerically singular")
        return np.ascontiguousarray(lapack.dpftrs(n, factor, YXt.T)[0].T)


def pack_symmetric(XXt: Array) -> Array:
    """The n(n + 1)/2 distinct elements of a symmetric matrix, in rectangular full packed form."""
    return lapack.dtrttf(XXt)[0]


def get_diagonal_indices(n: int) -> np.ndarray:
    """The indices of the diagonal of an n × n matrix in the packed form (TRANSR = N, UPLO = U)."""
    i, half, rows = np.arange(n), n // 2, n + 1 - n % 2
    return np.where(i < half, half + 1 + i + i * rows, i + (i - half) * rows)
