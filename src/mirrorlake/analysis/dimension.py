"""The dimension of an attractor, from its Lyapunov exponents."""

import math

import numpy as np
from numpy.typing import ArrayLike

from mirrorlake.analysis.transition import CHAOS_THRESHOLD
from mirrorlake.checks import check_array


def kaplan_yorke(exponents: ArrayLike) -> float:
    """j + (λ₁ + … + λⱼ) / abs λⱼ₊₁, for the largest j whose sum is not negative. NaN if more exponents are needed.

    A finite run gives the zero exponents of a cycle or torus with either sign. So where none is positive beyond
    0.01 and a tenth of the last one's magnitude, those within that tolerance count as 0.
    """
    ordered = -np.sort(-check_array("exponents", exponents, ndim=(1,)))
    tolerance = min(CHAOS_THRESHOLD, 0.1 * abs(ordered[-1]) if len(ordered) > 1 else math.inf)
    if ordered[0] <= tolerance:
        ordered[np.abs(ordered) <= tolerance] = 0
    j = int(np.count_nonzero(np.cumsum(ordered) >= 0))
    return j + float(ordered[:j].sum() / -ordered[j]) if j < len(ordered) else math.nan
