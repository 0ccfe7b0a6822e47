"""The blending technique."""

from collections.abc import Sequence

import numpy as np

from mirrorlake.checks import Array
from mirrorlake.readout.dual_ridge import solve_dual_ridge
from mirrorlake.readout.factor import FactoredSums
from mirrorlake.readout.ridge import solve_ridge
from mirrorlake.readout.sums import Sums
from mirrorlake.threads import limit_blas_threads

_MIN_DUAL_BETA = 1e-14  # Relative to the trace of XXᵀ. Woodbury's identity divides rounding errors by β.


class Blend:
    """The sums of X = (w₁X₁, w₂X₂, …) and Y likewise, Eq. (13): Σ wᵢ² XᵢXᵢᵀ and Σ wᵢ² YᵢXᵢᵀ.

    Parts may arrive in any order, and are added by index, so that the rounding is always the same. Each is
    scaled first: a fused multiply-add would leave rounding where a mirrored pair cancels exactly.
    Factors stay factors as long as they have no more rows in all than there are features.
    """

    def __init__(self, weights: Sequence[float]) -> None:
        self._weights = weights
        self._pending: dict[int, Sums | FactoredSums] = {}
        self._added_count = 0
        self._held: list[tuple[float, Sums | FactoredSums]] = []
        self._total: Sums | None = None

    def add_part(self, i: int, part: Sums | FactoredSums) -> bool:
        """Add part i, whose arrays are overwritten. Return whether all parts are added."""
        self._pending[i] = part
        while self._added_count in self._pending:
            part, weight = self._pending.pop(self._added_count), self._weights[self._added_count]
            self._added_count += 1
            self._held += [(weight, part)] if weight else []
            ranks = (len(x.factor) if isinstance(x, FactoredSums) else np.inf for _, x in self._held)
            if self._total or sum(ranks) > part.YXt.shape[1]:
                self._sum_held_parts()
        return self._added_count == len(self._weights)

    def solve_weights(self, beta: float, overwrite: bool = True) -> Array:
        """W_out of Eq. (5). With `overwrite`, the blend must not be used afterwards."""
        factors = [(weight, x) for weight, x in self._held if isinstance(x, FactoredSums)]
        with limit_blas_threads():
            if factors and beta > _MIN_DUAL_BETA * sum(w * w * x.get_trace() for w, x in factors):
                return _solve_factors(factors, beta)
        self._sum_held_parts()
        assert self._total
        return solve_ridge(self._total.XXt if overwrite else self._total.XXt.copy(), self._total.YXt, beta)

    def _sum_held_parts(self) -> None:
        while self._held:
            weight, part = self._held.pop(0)
            with limit_blas_threads():
                part = part.expand_sums() if isinstance(part, FactoredSums) else part
            for j, term in enumerate(part):
                if weight != 1:
                    term *= weight * weight
                if self._total:
                    self._total[j][:] += term
            self._total = self._total or part


def _solve_factors(parts: Sequence[tuple[float, FactoredSums]], beta: float) -> Array:
    """Stack the factors. Each pair F₁, F₂ is first rotated to (F₁ ± F₂)/√2, which leaves FᵀF as it is.

    Nothing assumes a symmetry. But if the pair is mirrored, each rotated row has either only odd features or only
    even ones, and the solve keeps those zeros exactly, as it does with the blended XXᵀ.
    """
    if len(parts) == 1:
        weight, (factor, pivots, YXt) = parts[0]
        W = solve_dual_ridge(factor.astype(np.float64), YXt[:, pivots], beta / weight**2, is_trapezoidal=True)
        return np.take(W, np.argsort(pivots), axis=1)
    rows = [weight * x.get_rows() for weight, x in parts]
    for first, second in zip(rows[::2], rows[1::2], strict=False):
        a, b = (x[: min(len(first), len(second))] for x in (first, second))
        a[:], b[:] = (a + b) * 0.5**0.5, (a - b) * 0.5**0.5
    return solve_dual_ridge(np.concatenate(rows), np.sum([w * w * x.YXt for w, x in parts], axis=0), beta)
