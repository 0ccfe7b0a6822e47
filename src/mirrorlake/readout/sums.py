"""The sums XXᵀ and YXᵀ of Eq. (5), accumulated in memory that does not grow with the training time.

States are smooth in time, so a block of them is spanned by a few polynomials. For an orthogonal Q,
Σₜ q(t) q(t)ᵀ = Σₖ cₖ cₖᵀ, where cₖ = Σₜ Qₖₜ q(t), and the cₖ shrink fast with k. The last ones, which make up 2⁻⁵² of
the trace of XXᵀ, are dropped. Those that make up 2⁻²⁹ of it are multiplied in single precision, whose rounding is
2²⁹ times coarser. Neither changes XXᵀ by more than rounding in double precision does.

States in single precision have rounding noise in every cₖ, so the limits are higher. Y is then projected like X, which
keeps the regression consistent: it is an exact one on the coefficients that are kept.
"""

from copy import deepcopy
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from mirrorlake.checks import Array
from mirrorlake.readout.packed_product import add_packed_product
from mirrorlake.readout.ridge import get_diagonal_indices

BLOCK_ROWS = 48
_BUFFER_ROWS = 384
# For states of each precision: the fractions of the trace that are multiplied in single precision, and dropped.
_FRACTIONS = {np.dtype(np.float64): (2.0**-29, 2.0**-52), np.dtype(np.float32): (2.0**-22, 2.0**-40)}


class Sums(NamedTuple):
    XXt: Array  # One triangle, in LAPACK's rectangular full packed form.
    YXt: Array

    def get_trace(self) -> float:
        return float(self.XXt[get_diagonal_indices(self.YXt.shape[1])].sum())


@cache
def _get_polynomial_basis(dtype: np.dtype) -> Array:
    """Q: row k is the polynomial of degree k that is orthonormal on BLOCK_ROWS equidistant points."""
    vandermonde = np.polynomial.chebyshev.chebvander(np.linspace(-1, 1, BLOCK_ROWS), BLOCK_ROWS - 1)
    return np.linalg.qr(vandermonde)[0].T.astype(dtype)


class _Gram:
    """Σ c cᵀ over rows c, which are buffered until there are enough for an efficient product."""

    def __init__(self, features: int, dtype: DTypeLike) -> None:
        self._sum = np.zeros(features * (features + 1) // 2, dtype)
        self._buffer = np.empty((_BUFFER_ROWS + BLOCK_ROWS, features), dtype)
        self._row_count = 0

    def buffer_rows(self, C: Array) -> None:
        self._buffer[self._row_count : self._row_count + len(C)] = C
        self._row_count += len(C)
        if self._row_count >= _BUFFER_ROWS:
            self.flush_buffer()

    def add_product(self, C: NDArray[np.floating]) -> None:
        add_packed_product(self._sum, C)

    def flush_buffer(self) -> np.ndarray:
        if self._row_count:
            self.add_product(self._buffer[: self._row_count])
            self._row_count = 0
        return self._sum


class Accumulator:
    """Accumulates the sums from X and Y with one sample in each row. Call it with BLAS on one thread."""

    def __init__(self, features: int, outputs: int) -> None:
        self._double, self._single = _Gram(features, np.float64), _Gram(features, np.float32)
        self._YXt = np.zeros((outputs, features))

    def add_rows(self, X: Array, Y: Array) -> None:
        """Add any number of rows without compression, which is faster for narrow or non-smooth X."""
        self._double.add_product(X)
        self._YXt += Y.T @ X

    def add_block(self, X: Array, Y: Array) -> None:
        """Add up to BLOCK_ROWS consecutive rows, with compression."""
        Q = _get_polynomial_basis(X.dtype) if len(X) == BLOCK_ROWS else np.eye(len(X), dtype=X.dtype)
        C = Q @ X
        tail = np.cumsum(np.vecdot(C, C)[::-1])[::-1]
        large, kept = (np.count_nonzero(tail > fraction * tail[0]) for fraction in _FRACTIONS[X.dtype])
        self._YXt += Y.T @ X if X.dtype == np.float64 else (Q[:kept] @ Y).T @ C[:kept]
        self._double.buffer_rows(C[:large])
        self._single.buffer_rows(C[large:kept])

    def finalise_sums(self, X: Array | None = None, Y: Array | None = None) -> Sums:
        """The sums, after an optional last block. The accumulator must not be used afterwards."""
        if X is not None and Y is not None:
            self.add_block(X, Y)
        XXt = self._double.flush_buffer()
        XXt += self._single.flush_buffer()
        return Sums(XXt, self._YXt)

    def get_partial_sums(self, X: Array, Y: Array) -> Sums:
        """The result of finalise_sums, without modifying the accumulator."""
        return deepcopy(self).finalise_sums(X, Y)
