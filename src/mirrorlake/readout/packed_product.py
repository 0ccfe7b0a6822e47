"""LAPACK's rank-k update of a packed symmetric matrix.

scipy.linalg.lapack holds the GIL during this call, so threads would take turns. ctypes releases it.
"""

import ctypes
from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray


@cache
def _load_routine(dtype: np.dtype) -> Callable[..., None]:
    from numba.extending import get_cython_function_address

    name = {"float64": "dsfrk", "float32": "ssfrk"}[dtype.name]
    address = get_cython_function_address("scipy.linalg.cython_lapack", name)
    return ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * 10)(address)


def add_packed_product(packed: NDArray[np.floating], C: NDArray[np.floating]) -> None:
    """packed += CᵀC, for a contiguous matrix in rectangular full packed form (TRANSR = N, UPLO = U)."""
    C = np.ascontiguousarray(C, packed.dtype)
    assert packed.shape == (C.shape[1] * (C.shape[1] + 1) // 2,)
    # On a little-endian processor, these serve a LAPACK with 32-bit integers and one with 64-bit integers.
    k, n = (ctypes.byref(ctypes.c_int64(size)) for size in C.shape)
    one = np.ones(1, packed.dtype)
    _load_routine(packed.dtype)(b"N", b"U", b"N", n, k, one.ctypes, C.ctypes, n, one.ctypes, packed.ctypes)
