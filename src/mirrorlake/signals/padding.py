"""Zero-padding of inputs of unequal length, as in DiMarco's Section 2.1."""

import reprlib
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from mirrorlake import limits
from mirrorlake.checks import Array, check_array


def pad_inputs(inputs: Iterable[ArrayLike]) -> Array:
    """One row for each input, (u(1), …, u(m), 0, …, 0), as long as the longest. u(t) may be a vector."""
    if getattr(inputs, "ndim", None) in (2, 3):
        return check_array("inputs", inputs, ndim=(2, 3))
    rows = list(inputs) if np.iterable(inputs) else []
    if not rows:
        raise ValueError(f"inputs must contain at least one series, got {reprlib.repr(inputs)}")
    series = [check_array(f"inputs[{k}]", u, ndim=(1, 2)) for k, u in enumerate(rows)]
    for k, u in enumerate(series):
        if u.shape[1:] != series[0].shape[1:]:
            raise ValueError(
                f"inputs[{k}] must have the variables of inputs[0] {series[0].shape}, got shape {u.shape}"
            )
    M = max(map(len, series))
    if len(series) * M * series[0][0].size > limits.MAX_SAMPLES:
        raise ValueError(
            f"inputs must pad to at most {limits.MAX_SAMPLES:,} samples, got {len(series):,} × {M:,}"
        )
    padded = np.zeros((len(series), M, *series[0].shape[1:]))
    for row, u in zip(padded, series, strict=True):
        row[: len(u)] = u
    return padded
