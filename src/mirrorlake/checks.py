"""Argument checks. Each returns the converted value, or raises a ValueError that names the argument."""

import math
import numbers
import reprlib
from typing import cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]


def check_number(
    name: str,
    value: object,
    *,
    greater_than: float = -math.inf,
    minimum: float = -math.inf,
    maximum: float = math.inf,
) -> float:
    """A finite real number with greater_than < value and minimum ≤ value ≤ maximum."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real) or not math.isfinite(value):
        raise ValueError(f"{name} must be a finite number, got {reprlib.repr(value)}")
    x = float(value)
    for is_violated, relation, limit in (
        (x <= greater_than, "above", greater_than),
        (x < minimum, "at least", minimum),
        (x > maximum, "at most", maximum),
    ):
        if is_violated:
            raise ValueError(f"{name} must be {relation} {limit:.12g}, got {value}")
    return x


def check_integer(name: str, value: object, *, minimum: float = 0, maximum: float = math.inf) -> int:
    """An integer with minimum ≤ value ≤ maximum."""
    if not check_number(name, value, minimum=minimum, maximum=maximum).is_integer():
        raise ValueError(f"{name} must be an integer, got {value}")
    return int(cast(float, value))  # Not via float(), which would round integers above 2⁵³.


def check_array(name: str, value: object, *, ndim: tuple[int, ...]) -> Array:
    """A non-empty array of finite real numbers, whose number of dimensions is among ndim."""
    try:
        if np.iscomplexobj(cast(ArrayLike, value)):
            raise TypeError
        x = np.ma.filled(np.asanyarray(value, dtype=np.float64), np.nan).view(np.ndarray)
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be an array of real numbers, got {reprlib.repr(value)}") from None
    if x.ndim not in ndim:
        raise ValueError(f"{name} must have {' or '.join(map(str, ndim))} dimensions, got shape {x.shape}")
    if x.size == 0:
        raise ValueError(f"{name} must not be empty, got shape {x.shape}")
    if not np.isfinite(x).all():
        index = np.argwhere(~np.isfinite(x))[0].tolist()
        raise ValueError(f"{name} must be finite, got {x[tuple(index)]} at index {index}")
    return x
