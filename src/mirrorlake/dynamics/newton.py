"""The damped Newton–Krylov method: x ← x + λ δ, where GMRES solves DF(x) δ = −F(x), and λ lowers ‖F‖."""

from collections.abc import Callable

import numpy as np
from scipy.sparse.linalg import LinearOperator, gmres

from mirrorlake.checks import Array

Product = Callable[[Array], Array]
TOLERANCE = 1e-10  # Of the root mean square of F.
_MAX_ITERATIONS, _MAX_HALVINGS, _KRYLOV_DIMENSION = 25, 7, 60


class ConvergenceError(ValueError):
    """An iteration did not converge from its start."""


def solve_newton(linearise_map: Callable[[Array], tuple[Array, Product]], x: Array) -> Array:
    """Return a root of F. `linearise_map(x)` returns F(x), which is NaN outside its domain, and v ↦ DF(x) v."""
    residual, apply_derivative = linearise_map(x)
    for _ in range(_MAX_ITERATIONS):
        if (error := _compute_rms(residual)) <= TOLERANCE:
            return x
        operator = LinearOperator((len(x), len(x)), apply_derivative, dtype=float)
        rtol = max(min(error, 1e-2), 0.1 * TOLERANCE / error)  # Keeps the convergence quadratic.
        step = gmres(operator, -residual, rtol=rtol, restart=_KRYLOV_DIMENSION, maxiter=1)[0]
        for halving_count in range(_MAX_HALVINGS):
            residual, apply_derivative = linearise_map(trial := x + step / 2**halving_count)
            if _compute_rms(residual) < error:
                x = trial
                break
        else:
            break
    raise ConvergenceError(f"Newton's method stopped at a residual of {error:.2g}")


def _compute_rms(x: Array) -> float:
    return float(np.sqrt(np.mean(x**2)))
