"""Floquet multipliers: the eigenvalues μ of the monodromy matrix ∂Φ_T/∂r, by Arnoldi's method."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.linalg import ArpackError, LinearOperator, eigs

from mirrorlake.dynamics.newton import ConvergenceError, Product

Multipliers = NDArray[np.complex128]


def compute_multipliers(apply_derivative: Product, size: int, count: int) -> Multipliers:
    """Return the `count` largest, by falling modulus. Of a conjugate pair, Im μ > 0 comes first."""
    if size <= (dimension := 2 * count + 8):
        values = np.linalg.eigvals(np.array([apply_derivative(v) for v in np.eye(size)]))
    else:
        operator = LinearOperator((size, size), apply_derivative, dtype=float)
        v0 = np.random.default_rng(0).standard_normal(size)
        try:
            values = eigs(
                operator, count, v0=v0, ncv=dimension, tol=1e-7, maxiter=100, return_eigenvectors=False
            )
        except ArpackError as error:
            raise ConvergenceError(f"count = {count} multipliers did not converge: {error}") from None
    values = values[np.lexsort((-values.imag, -np.abs(values)))][:count].astype(complex)
    if np.sign(values.imag).sum() < 0:  # ARPACK may return either member of a last pair that `count` splits.
        values[-1] = values[-1].conjugate()
    return values
