"""Conversion of states from the kernels' layout to one row per sample."""

from mirrorlake.checks import Array
from mirrorlake.kernels.compiler import compile_kernel
from mirrorlake.kernels.sparse import Indices


@compile_kernel
def unpack_states(states: Array, indices: Indices, out: Array, first: Indices, count: Indices) -> None:
    """out[first[lane] + t, i] = states[t, indices[i], lane], for t < count[lane]."""
    for t in range(states.shape[0]):
        for lane in range(first.size):
            if t < count[lane]:
                row = first[lane] + t
                for i in range(indices.size):
                    out[row, i] = states[t, indices[i], lane]
