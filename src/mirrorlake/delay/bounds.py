"""Constants C with ‖y_u − y_v‖₂ ≤ C‖u − v‖₂, for q = αL and gain = Lβ. docs/delay-proofs.md proves them."""

import math

import numpy as np

from mirrorlake.checks import Array


def compute_theorem_bound(w: Array, q: float, gain: float, M: int) -> float:
    """Theorem 3.5, whose N + 1 is the number of nodes: C² = |w|² M (Lβ)² (N + 1) (1 + 2 / (1 − 2q²))."""
    if q >= 1 / math.sqrt(2):
        raise ValueError(f"Theorem 3.5 needs alpha·L < 1/√2, got alpha·L = {q:g}")
    return gain * math.hypot(*w) * math.sqrt(M * len(w) * (1 + 2 / (1 - 2 * q**2)))


def compute_sharp_bound(w: Array, q: float, gain: float) -> float:
    """C = Lβ max abs W(θ) / (1 − q), with W(θ) = Σₖ wₖ exp(ikθ)."""
    if q >= 1:
        raise ValueError(f"the gain bound needs alpha·L < 1, got alpha·L = {q:g}")
    return gain * compute_peak_response(w) / (1 - q)


def compute_peak_response(w: Array) -> float:
    """max abs W(θ), from above and within 0.25 %.

    T = abs(W)² is a trigonometric polynomial of degree n, so abs T″ ≤ n² max T by Bernstein's inequality. Of G
    even steps one lies within π/G of the maximum, where T′ = 0, so T is at least (1 − (nπ/G)²/2) max T there.
    """
    n = len(w) - 1
    G = 2 ** max(16, (32 * n).bit_length())
    sampled = np.abs(np.fft.rfft(w, G)).max()
    return float(min(sampled / math.sqrt(1 - (n * math.pi / G) ** 2 / 2), np.abs(w).sum()))
