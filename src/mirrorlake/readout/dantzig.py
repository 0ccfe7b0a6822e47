"""The Dantzig selector of Candès and Tao, DiMarco's Section 2.2."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import linprog

from mirrorlake.checks import Array, check_number
from mirrorlake.readout.least_squares import check_regression_data
from mirrorlake.threads import limit_blas_threads

_EQUATION_SCALE = 2.0**20
_INITIAL_COLUMNS = 64


def dantzig(X: ArrayLike, y: ArrayLike, delta: float) -> Array:
    """argmin ‖w‖₁ subject to ‖D⁻¹Xᵀ(Xw − y)‖∞ ≤ δ, where D is the diagonal matrix of X's column norms.

    X has shape (samples, features). A column of zeros gets the weight 0, and each column of y its own weights.
    """
    states, target = check_regression_data(X, y)
    delta = check_number("delta", delta, minimum=0)
    unit, norms, is_nonzero = _normalise_columns(states)
    w = np.zeros((states.shape[1], *target.shape[1:]))
    if is_nonzero.any():
        with limit_blas_threads():
            Q, R = np.linalg.qr(unit)
            w[is_nonzero] = np.apply_along_axis(_solve_selector, 0, Q.T @ target, R, norms, delta)
    return w


def compute_max_delta(X: ArrayLike, y: ArrayLike) -> float:
    """‖D⁻¹Xᵀy‖∞: from this δ on, all weights are zero."""
    states, target = check_regression_data(X, y)
    with limit_blas_threads():
        return float(np.abs(_normalise_columns(states)[0].T @ target).max(initial=0))


def _normalise_columns(X: Array) -> tuple[Array, Array, np.ndarray]:
    """XD⁻¹ and D without the columns of zeros, and the mask of nonzero columns."""
    norms = np.hypot.reduce(X, axis=0, initial=0)
    is_nonzero = norms > 0
    return X[:, is_nonzero] / norms[is_nonzero], norms[is_nonzero], is_nonzero


def _solve_selector(b: Array, R: Array, norms: Array, delta: float) -> Array:
    """The weights, for XD⁻¹ = QR and b = Qᵀy.

    The program's cost grows as the cube of its columns, and many get no weight. So it is solved on an active set,
    which grows until no other column violates its constraint or could lower ‖w‖₁. That is the global optimum.
    """
    w, correlation = np.zeros(len(norms)), np.abs(R.T @ b)
    if delta >= (max_delta := correlation.max()):
        return w
    # HiGHS's tolerances are absolute, so the unknowns are measured in units of δ, or 10⁻⁶ of the maximum δ.
    unit = max(delta, 1e-6 * max_delta)
    b, bound, cost = b / unit, delta / unit, np.exp(np.log(norms).mean()) / norms
    active = np.argsort(-correlation)[:_INITIAL_COLUMNS]
    while True:
        z, duals = _solve_program(b, R[:, active], cost[active], bound)
        excess = np.abs(R.T @ (R[:, active] @ z - b)) - bound
        inactive = np.setdiff1d(np.arange(len(w)), active)
        violation = np.maximum(excess, np.abs(R.T @ duals) / cost - 1)[inactive]
        if (violation <= 1e-7).all():
            break
        added_count = len(active) if len(inactive) > 2 * len(active) else len(inactive)
        active = np.append(active, inactive[np.argsort(-violation)[:added_count]])
    if not excess.max() <= 1e-2:
        raise ValueError(
            f"delta is too small for the nearly collinear columns of X, got {delta:g}: HiGHS found no "
            f"weights that satisfy it. Increase delta; from {max_delta:g} on, all weights are zero."
        )
    w[active] = z * unit / norms[active]
    return w


def _solve_program(b: Array, columns: Array, cost: Array, delta: float) -> tuple[Array, Array]:
    """z = Dw and the multipliers of the first equation, or NaN if HiGHS fails. With z = z⁺ − z⁻ and columns QR,

        min Σ cost·(z⁺ + z⁻)   subject to   R(z⁺ − z⁻) − e = Qᵀb,   Rᵀe − r = 0,   z± ≥ 0,   −δ ≤ r ≤ δ.

    Keeping the residual e as an unknown avoids XᵀX, whose condition number is the square of X's.
    HiGHS drops coefficients below 10⁻⁹, so the equations are scaled up.
    """
    Q, R = np.linalg.qr(columns)
    n, p = R.shape
    equations = np.block([[R, -R, -np.eye(n), np.zeros((n, p))], [np.zeros((p, 2 * p)), R.T, -np.eye(p)]])
    result = linprog(
        np.concatenate([cost, cost, np.zeros(n + p)]),
        A_eq=_EQUATION_SCALE * equations,
        b_eq=_EQUATION_SCALE * np.concatenate([Q.T @ b, np.zeros(p)]),
        bounds=[(0, None)] * (2 * p) + [(None, None)] * n + [(-delta, delta)] * p,
        method="highs-ds",
        options={"presolve": False},
    )
    if not result.success:
        return np.full(p, np.nan), np.full(len(b), np.nan)
    return result.x[:p] - result.x[p : 2 * p], _EQUATION_SCALE * Q @ result.eqlin.marginals[:n]
