"""The random matrices of the paper's Appendix."""

import numpy as np
from scipy.sparse import csr_array

from mirrorlake import limits
from mirrorlake.checks import Array, check_integer, check_number
from mirrorlake.continuous.network import Network
from mirrorlake.continuous.radius import compute_spectral_radius


def draw_network(size: int, inputs: int, density: float, seed: int) -> Network:
    """Each element of M is nonzero with probability `density`, and each row of W_in has one nonzero.

    Nonzeros are uniform on (−1, 1), and M is then scaled to spectral radius 1. M does not depend on `inputs`.
    """
    size = check_integer("size", size, minimum=1, maximum=limits.MAX_NEURONS)
    inputs = check_integer("inputs", inputs, minimum=1, maximum=limits.MAX_VARIABLES)
    density = check_number("density", density, greater_than=0, maximum=1)
    seed = check_integer("seed", seed)
    limits.check_connections(size, density)
    M_rng = _create_generators(seed)[0]

    counts = M_rng.binomial(size, density, size)
    columns = np.concatenate([np.sort(M_rng.choice(size, n, replace=False)) for n in counts]).astype(np.int32)
    indptr = np.concatenate([[0], np.cumsum(counts)]).astype(np.int32)
    values = M_rng.uniform(-1, 1, len(columns))
    radius = compute_spectral_radius(csr_array((values, columns, indptr), shape=(size, size)))
    if radius == 0:
        raise ValueError(
            f"size {size}, density {density:g} and seed {seed} give an acyclic network, whose spectral "
            "radius is 0 and cannot be scaled to rho. Increase size or density."
        )
    return Network(indptr, columns, values / radius, draw_input_weights(size, inputs, seed))


def draw_input_weights(size: int, inputs: int, seed: int) -> Array:
    W_in, W_in_rng = np.zeros((size, inputs)), _create_generators(seed)[1]
    W_in[np.arange(size), (W_in_rng.random(size) * inputs).astype(int)] = W_in_rng.uniform(-1, 1, size)
    return W_in


def _create_generators(seed: int) -> list[np.random.Generator]:
    """Independent streams for M and W_in."""
    return list(map(np.random.default_rng, np.random.SeedSequence(seed).spawn(2)))
