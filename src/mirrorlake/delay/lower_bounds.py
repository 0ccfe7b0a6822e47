"""Lower bounds on the state distance of a tanh line, for abs u(t) ≤ U. docs/delay-proofs.md proves both constants."""

import math


def compute_min_slope(alpha: float, beta: float, U: float) -> float:
    """m = sech²(α + βU): the node's argument never leaves ±(α + βU)."""
    return 1 / math.cosh(alpha + beta * U) ** 2


def compute_instant_bound(alpha: float, beta: float, U: float) -> float:
    """C = m (β − 2α), for which (4.4) holds wherever abs(u(t) − v(t)) ≥ 1."""
    if beta <= 2 * alpha:
        raise ValueError(f"(4.4) needs beta > 2·alpha, got alpha = {alpha:g} and beta = {beta:g}")
    return compute_min_slope(alpha, beta, U) * (beta - 2 * alpha)


def compute_window_bound(alpha: float, beta: float, U: float) -> float:
    """C = mβ / (1 + αm), with ‖s_u − s_v‖₂ ≥ C‖u − v‖₂ over t = 1, …, M."""
    m = compute_min_slope(alpha, beta, U)
    return m * beta / (1 + alpha * m)
