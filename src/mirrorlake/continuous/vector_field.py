"""The closed loop's vector field, Eq. (8), and its Jacobian:

    ṙ = γ [−r + tanh a],    a = M r + W_in σ (W⁽¹⁾r + W⁽²⁾r² + bias + input_shift)
∂ṙ/∂r = γ [−I + diag(1 − tanh² a) (M + W_in σ (W⁽¹⁾ + 2 W⁽²⁾ diag r))]
"""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from mirrorlake.checks import Array, check_array
from mirrorlake.continuous.reservoir import Reservoir

if TYPE_CHECKING:
    from scipy.sparse.linalg import LinearOperator


def check_states(name: str, value: object, size: int, ndim: tuple[int, ...]) -> Array:
    """One state, or one in each row."""
    r = check_array(name, value, ndim=ndim)
    if r.shape[-1] != size:
        raise ValueError(f"{name} must have {size} neurons along its last axis, got shape {r.shape}")
    return r


def _compute_activation(x: Reservoir, W1: Array, W2: Array, bias: Array, r: Array) -> Array:
    assert x.sigma is not None
    assert x.input_shift is not None
    drive = (r @ W1.T + r**2 @ W2.T + bias + x.input_shift) * x.sigma
    return np.tanh((x.adjacency @ r.T).T + drive @ x.input_weights.T)


def compute_field(reservoir: Reservoir, W1: Array, W2: Array, bias: Array, states: ArrayLike) -> Array:
    r = check_states("r", states, reservoir.size, (1, 2))
    assert reservoir.gamma
    return (_compute_activation(reservoir, W1, W2, bias, r) - r) * reservoir.gamma


def compute_jacobian(
    reservoir: Reservoir, W1: Array, W2: Array, bias: Array, state: ArrayLike
) -> "LinearOperator":
    """A sparse matrix plus one whose rank is the number of variables, so that it needs no N × N array."""
    from scipy.sparse import diags_array, eye_array
    from scipy.sparse.linalg import aslinearoperator

    r = check_states("r", state, reservoir.size, (1,))
    assert reservoir.sigma is not None
    slope = 1 - _compute_activation(reservoir, W1, W2, bias, r) ** 2
    recurrent = aslinearoperator(diags_array(slope) @ reservoir.adjacency - eye_array(len(r)))
    inputs = aslinearoperator(slope[:, None] * reservoir.input_weights * reservoir.sigma)
    return (recurrent + inputs @ aslinearoperator(W1 + 2 * W2 * r)) * reservoir.gamma
