"""Ridge regression from a factor F of XXᵀ, in the space of F's rows."""

import numpy as np
from scipy.linalg import blas, cho_factor, cho_solve, lapack

from mirrorlake.checks import Array


def solve_dual_ridge(F: Array, YXt: Array, beta: float, is_trapezoidal: bool = False) -> Array:
    """W_out = YXᵀ (FᵀF + βI)⁻¹, Eq. (5), by Woodbury's identity. With K = FFᵀ + βI and b = XYᵀ,

        a = K⁻¹ F b,    W_outᵀ = (b − Fᵀa) / β.

    The subtraction cancels, so one step of refinement restores F W_outᵀ = a. Call it with BLAS on one thread.
    """
    rank = len(F)
    if is_trapezoidal:
        K = lapack.dlauum(F[:, :rank].T, lower=True)[0]
        if rank < F.shape[1]:
            K = blas.dsyrk(1.0, F[:, rank:].T, 1.0, K, trans=True, lower=True, overwrite_c=True)
    else:
        K = blas.dsyrk(1.0, F.T, trans=True, lower=True)
    K[np.diag_indices(rank)] += beta
    cholesky = cho_factor(K, lower=True, overwrite_a=True, check_finite=False)
    a = cho_solve(cholesky, F @ YXt.T, check_finite=False)
    W = (YXt - a.T @ F) / beta
    return W + cho_solve(cholesky, a - F @ W.T, check_finite=False).T @ F
