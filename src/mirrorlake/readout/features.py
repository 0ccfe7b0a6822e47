"""The feature map from a state to the readout's input."""

from typing import NamedTuple

import numpy as np

from mirrorlake.checks import Array


class Features(NamedTuple):
    """q(r) = (r, r²), Eq. (3). Without `square` it is r alone, as in Eq. (9); `bias` appends a constant 1."""

    square: bool = True
    bias: bool = False

    def get_width(self, size: int) -> int:
        return size * (1 + self.square) + self.bias

    def fill_columns(self, X: Array, size: int) -> None:
        """Fill in the rows q(r) of X, whose first `size` columns hold r."""
        if self.square:
            np.square(X[:, :size], out=X[:, size : 2 * size])
        if self.bias:
            X[:, -1] = 1

    def split_weights(self, W_out: Array, size: int) -> tuple[Array, Array, Array]:
        """W⁽¹⁾, W⁽²⁾ and the bias. A disabled part is zero."""
        linear = W_out[:, :size]
        square = W_out[:, size : 2 * size] if self.square else np.zeros_like(linear)
        return linear.copy(), square.copy(), W_out[:, -1].copy() if self.bias else np.zeros(len(W_out))
