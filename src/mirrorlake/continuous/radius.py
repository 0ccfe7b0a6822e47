"""The spectral radius of a sparse matrix."""

import numpy as np
from scipy.linalg import eigvals
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import ArpackError, LinearOperator, eigs

from mirrorlake.checks import Array
from mirrorlake.threads import limit_blas_threads

_MAX_DENSE_SIZE = 200
_MAX_FALLBACK_SIZE = 4000
_MAX_RESTARTS = 8  # Before the fallback. Random matrices need fewer.
_POWER = 16


def compute_spectral_radius(M: csr_array) -> float:
    """max abs λ over the eigenvalues of M.

    Only cycles give nonzero eigenvalues, so each strongly connected component is solved separately. The
    radius of an acyclic network is then exactly 0, where a solver would return amplified rounding errors.
    """
    _, component = connected_components(M, connection="strong")
    members = (np.flatnonzero(component == c) for c in np.flatnonzero(np.bincount(component) > 1))
    is_singleton = np.bincount(component)[component] == 1
    with limit_blas_threads():
        radii = [_compute_component_radius(M[rows][:, rows]) for rows in members]
    return float(max([np.abs(M.diagonal()[is_singleton]).max(initial=0), *radii]))


def _compute_component_radius(M: csr_array) -> float:
    """A random matrix's eigenvalues cluster at the edge of a disc, so Arnoldi's method with k = 1 often
    misses the largest. Compute twelve eigenvalues of a power of M instead, which separates their moduli.
    It cannot separate equal moduli: a ring and a multiple of an orthogonal matrix have closed forms, and others
    fall back to the dense solver.
    """
    n = M.shape[0]
    if n <= _MAX_DENSE_SIZE:
        return float(np.abs(eigvals(M.toarray())).max())
    if M.nnz == n:  # A ring: λⁿ is the product of its weights.
        return float(np.exp(np.log(np.abs(M.data)).mean()))
    scale = np.sqrt(np.sum(M.data**2) / n)

    def apply_power(x: Array) -> Array:
        for _ in range(_POWER):
            x = M @ x / scale
        return x

    operator = LinearOperator((n, n), apply_power, dtype=np.float64)
    start = np.random.default_rng(0).standard_normal(n)
    defect = np.linalg.norm(M.T @ (M @ start) / scale**2 - start) / np.linalg.norm(
        start
    )  # 0 if MᵀM = scale² I.
    if defect < (1e-12 if n <= _MAX_FALLBACK_SIZE else 1e-5):
        return float(scale)
    if defect < 1e-2 and n <= _MAX_FALLBACK_SIZE:  # Orthogonal, but stored with few digits.
        return float(np.abs(eigvals(M.toarray())).max())
    restarts = _MAX_RESTARTS if n <= _MAX_FALLBACK_SIZE else 20 * _MAX_RESTARTS
    try:
        largest = eigs(
            operator, k=12, ncv=60, v0=start, tol=1e-12, maxiter=restarts, return_eigenvectors=False
        )
    except ArpackError:
        if n > _MAX_FALLBACK_SIZE:
            raise ValueError(f"the spectral radius of adjacency does not converge, at size {n}") from None
        return float(np.abs(eigvals(M.toarray())).max())
    return float(scale * np.abs(largest).max() ** (1 / _POWER))
