"""The delay line's recurrence, s(t) = f(α s(t − D) + drive(t)).

D consecutive steps do not depend on each other, so they are computed together. `_run_recurrence` is compiled
for the built-in f, on vectors. For a user's f the same source runs in Python, on slices.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba.extending import overload

from mirrorlake.checks import Array
from mirrorlake.kernels.compiler import compile_kernel
from mirrorlake.kernels.delay_nodes import apply_nonlinearity
from mirrorlake.kernels.vector import WIDTH, load_vector, store_vector


def _load_steps(s: Any, t: int, count: int) -> Any:
    return s[:, t : t + count]


def _store_steps(s: Any, t: int, count: int, x: Any) -> None:
    s[:, t : t + count] = x


def _apply_function(f: Any, x: Any) -> Any:
    return f(x)


# Compiled, a step always moves a whole vector. Later steps overwrite the lanes beyond `count`.
overload(_load_steps, strict=False)(lambda s, t, count: lambda s, t, count: load_vector(s, t))
overload(_store_steps, strict=False)(lambda s, t, count, x: lambda s, t, count, x: store_vector(s, t, x))
overload(_apply_function, strict=False)(lambda f, x: lambda f, x: apply_nonlinearity(f, x))


def _run_recurrence(rows: Any, f: Any, alpha: float, delay: int, first: int, end: int, stride: int) -> None:
    """Fill s[first:end] in each row. On entry the drive of step t is stored at s[t + WIDTH]."""
    for row in range(len(rows)):
        s = rows[row]
        for t in range(first, end, stride):
            count = min(stride, end - t)
            argument = alpha * _load_steps(s, t - delay, count) + _load_steps(s, t + WIDTH, count)
            _store_steps(s, t, count, _apply_function(f, argument))


_run_compiled = compile_kernel(_run_recurrence)


def compute_sequences(
    f: tuple[int, float] | Callable[[Array], Array],
    alpha: float,
    delay: int,
    u: Array,
    gains: Array,
    bias: Array,
    start: Array,
) -> Array:
    """For each row of u, the D or more values of `start` and then s(1), s(2), …

    u is (rows, samples, variables), and gains (K, variables). Each sample drives K steps, with gains·u + bias. The
    drive is laid out in the array that receives s, one vector ahead of it, so no second array of that size is needed.
    """
    inputs, samples, variables = u.shape
    first = len(start)
    end = first + samples * len(gains)
    s = np.zeros((inputs, end + 2 * WIDTH))
    s[:, :first] = start
    drive = s[:, first + WIDTH : end + WIDTH].reshape(inputs, samples, len(gains))
    with np.errstate(over="ignore", invalid="ignore"):  # The caller checks the result.
        if variables == 1:
            np.multiply(u, gains[:, 0], out=drive)
        else:  # Unlike BLAS, einsum rounds alike for any number of rows and threads.
            np.einsum("itv,vk->itk", u, np.ascontiguousarray(gains.T), out=drive)
        if bias.any():
            drive += bias
        if callable(f):
            _run_recurrence([s], f, alpha, delay, first, end, delay)
        else:
            _run_compiled(s, f, alpha, delay, first, end, min(delay, WIDTH))
    return s[:, :end]
