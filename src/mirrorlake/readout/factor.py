"""A factor of XXᵀ, which is smaller than XXᵀ and gives a cheaper solve where the states have low rank.

Cholesky's factorisation with pivoting gives XXᵀ = FᵀF + E. It ends when no diagonal element of E is above the
rounding error of XXᵀ. Rounding F to float32 is like rounding the states, which single precision has done already.
Rounding XXᵀ itself would not be: that can make it indefinite.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import lapack, solve_triangular

from mirrorlake import limits
from mirrorlake.checks import Array
from mirrorlake.readout.sums import Sums

# The largest element of E, relative to the mean diagonal element of XXᵀ.
_TOLERANCES = {np.float64: 2.0**-45, np.float32: 2.0**-40}


class FactoredSums(NamedTuple):
    factor: NDArray[np.floating]  # (rank, feature), upper trapezoidal: column j is column pivots[j] of F.
    pivots: NDArray[np.int32]
    YXt: Array

    def get_trace(self) -> float:
        return float(np.einsum("ij,ij", self.factor, self.factor, dtype=np.float64))

    def get_rows(self) -> Array:
        """F, in float64."""
        return np.take(self.factor, np.argsort(self.pivots), axis=1).astype(np.float64, copy=False)

    def expand_sums(self) -> Sums:
        F = self.get_rows()
        packed = np.zeros(F.shape[1] * (F.shape[1] + 1) // 2)
        return Sums(lapack.dsfrk(*F.T.shape, 1.0, F.T, 0.0, packed, overwrite_c=True), self.YXt)


def factor_sums(sums: Sums, dtype: type[np.floating]) -> Sums | FactoredSums:
    """Return a factor in `dtype`, or, in float64, `sums` if the rank is at least half. Call it with BLAS on one thread."""
    n = sums.YXt.shape[1]
    tolerance = _TOLERANCES[dtype] * sums.get_trace() / n
    if not (tolerance > 0 and n <= limits.MAX_FACTORED_FEATURES):
        return sums
    if dtype is np.float64:
        # The last diagonal block of the packed form is an ordinary triangle. Its rank is a cheap lower bound.
        block = sums.XXt.reshape(-(-n // 2), -1).T[n // 2 : n]
        if lapack.dpstrf(block, tolerance)[2] == len(block):
            return sums
    U, pivots, rank, _ = lapack.dpstrf(lapack.dtfttr(n, sums.XXt)[0], tolerance, overwrite_a=True)
    U, pivots = U[:rank], pivots - 1
    factor, YXt = np.ascontiguousarray(U, dtype), sums.YXt
    if dtype is not np.float64:
        # With YXᵀ = AᵀF, A is to the targets as F is to the states. YXᵀ must follow the rounding of F.
        A = solve_triangular(U[:, :rank], YXt.T[pivots[:rank]], trans="T", check_finite=False)
        YXt[:, pivots] += A.T @ (factor - U)
    return FactoredSums(factor, pivots, YXt)
