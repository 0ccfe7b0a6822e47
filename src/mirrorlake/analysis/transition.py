"""Where, along a sweep, the square readout appears, chaos sets in, and predictions succeed."""

import itertools
import math

import numpy as np

from mirrorlake.checks import Array

# ρ_s: max abs W⁽²⁾ first passes this. Below ρ_s it is about 1e-7, not 0, as T/2 is no multiple of τ.
SQUARE_THRESHOLD = 1e-4
# ρ_c: λ_max first passes this. On a cycle, a run of finite length gives 0 ± 0.003.
CHAOS_THRESHOLD = 0.01


def find_onset(rho: Array, values: Array, threshold: float) -> float:
    """The smallest ρ whose value is above the threshold, or NaN."""
    exceeding = np.asarray(rho)[values > threshold]
    return float(exceeding.min()) if exceeding.size else math.nan


def find_longest_run(x: Array, success: Array) -> tuple[float, float]:
    """The ends of the longest run of consecutive values that all succeed, or NaN."""
    groups = itertools.groupby(sorted(zip(x, success, strict=True)), lambda pair: pair[1])
    run = max(
        ([value for value, _ in pairs] for succeeded, pairs in groups if succeeded),
        key=len,
        default=[math.nan],
    )
    return run[0], run[-1]
