"""The sparse product, on a matrix partitioned into slices of ROWS rows (sliced ELLPACK)."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from mirrorlake.checks import Array
from mirrorlake.kernels.blocks import ROWS, broadcast_lanes, gather_rows
from mirrorlake.kernels.compiler import compile_inline
from mirrorlake.kernels.vector import fma

Indices = NDArray[np.integer]
# The offset of each slice; its elements in column-major order; their column indices, times L.
SlicedEllpack = tuple[NDArray[np.int64], Array, NDArray[np.unsignedinteger]]


def allocate_aligned(shape: tuple[int, ...], dtype: DTypeLike = np.float64) -> np.ndarray:
    """Zeros that start on a cache line, so that no vector straddles two."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    raw = np.zeros(size + 64, np.uint8)
    return raw[-raw.ctypes.data % 64 :][:size].view(dtype).reshape(shape)


def to_sliced_ellpack(indptr: Indices, columns: Indices, data: Array, row_index: Indices) -> SlicedEllpack:
    """A CSR matrix, with row i moved to row_index[i]. Zeros pad each row to the longest of its slice."""
    counts = np.diff(indptr)
    lengths = np.zeros(-(-len(row_index) // ROWS) * ROWS, np.int64)
    lengths[row_index] = counts
    starts = np.concatenate([[0], np.cumsum(ROWS * lengths.reshape(-1, ROWS).max(axis=1))])
    first = starts[row_index // ROWS] + row_index % ROWS
    positions = np.repeat(first - ROWS * indptr[:-1].astype(np.int64), counts) + ROWS * np.arange(len(data))
    values = allocate_aligned((starts[-1],), data.dtype)
    index = allocate_aligned((starts[-1],), np.uint16 if columns.max(initial=0) < 2**16 else np.uint32)
    values[positions], index[positions] = data, columns
    return starts, values, index


@compile_inline
def add_product(block: Any, matrix: SlicedEllpack, s: int, x: Any, offset: int) -> Any:
    """block + slice s of matrix · x[offset:], for x stored as neuron × lane."""
    starts, values, index = matrix
    k = starts[s]
    while k < starts[s + 1]:
        block = fma(broadcast_lanes(values, k, block), gather_rows(x, offset, index, k, block), block)
        k += ROWS
    return block
