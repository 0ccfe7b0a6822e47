"""A network from a user's own M and W_in."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array, issparse, sparray

from mirrorlake import limits
from mirrorlake.checks import check_array, check_integer
from mirrorlake.config.specs import NetworkSpec
from mirrorlake.continuous.drawing import draw_input_weights, draw_network
from mirrorlake.continuous.network import Network
from mirrorlake.continuous.radius import compute_spectral_radius


def build_network(adjacency: ArrayLike | sparray, input_weights: ArrayLike | sparray) -> Network:
    """An acyclic M has no spectral radius, so the largest magnitude of a weight is its `radius` instead."""
    W_in = _check_input_weights(input_weights)
    if np.shape(adjacency) != (len(W_in),) * 2:
        raise ValueError(f"adjacency must have shape {(len(W_in),) * 2}, got {np.shape(adjacency)}")
    M = csr_array(
        adjacency if issparse(adjacency) else check_array("adjacency", adjacency, ndim=(2,)), copy=True
    )
    M.sum_duplicates()
    M.eliminate_zeros()
    data = check_array("adjacency", M.data, ndim=(1,)) if M.nnz else np.empty(0)
    radius = compute_spectral_radius(M.astype(np.float64)) or float(abs(data).max(initial=0))
    return Network(M.indptr, M.indices, data / radius, W_in, radius=radius)


def load_network(
    spec: NetworkSpec, adjacency: str | None = None, input_weights: str | None = None
) -> Network:
    """Read each matrix whose path is given, and draw the other as `Reservoir.random` does."""
    from mirrorlake.io.matrices import read_matrix

    size, inputs = spec.size, spec.variable_count
    assert inputs
    if adjacency:
        M = read_matrix(Path(adjacency), "adjacency")
        size = _check_shape(f"adjacency {adjacency}", np.shape(M), size, None)
    if input_weights:
        W_in = read_matrix(Path(input_weights), "input_weights", size, inputs)
        W_in = np.reshape(W_in, (-1, 1)) if np.ndim(W_in) == 1 else W_in
        size = _check_shape(f"input_weights {input_weights}", np.shape(W_in), size, inputs)
    assert size
    if adjacency:
        return build_network(M, W_in if input_weights else draw_input_weights(size, inputs, spec.seed))
    return replace(
        draw_network(size, inputs, spec.density, spec.seed), input_weights=_check_input_weights(W_in)
    )


def _check_input_weights(W_in: ArrayLike | sparray) -> np.ndarray:
    dense = csr_array(W_in).toarray() if issparse(W_in) else W_in
    return check_array("input_weights", dense, ndim=(2,)).copy()


def _check_shape(name: str, shape: tuple[int, ...], size: int | None, inputs: int | None) -> int:
    """Return the number of neurons. The matrix is square if `inputs` is None."""
    size = size or (shape or (1,))[0]
    if shape != (expected := (size, inputs or size)):
        raise ValueError(
            f"{name} must have shape (size, {'variables' if inputs else 'size'}) = {expected}, got {shape}"
        )
    return check_integer(f"the size of {name}", size, minimum=1, maximum=limits.MAX_TRAINED_NEURONS)
