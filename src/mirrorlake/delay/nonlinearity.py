"""The node's function f, with its Lipschitz constant L (Definition 3.1)."""

import reprlib
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from mirrorlake.checks import Array, check_number
from mirrorlake.kernels.delay_nodes import FUNCTION_NAMES

NodeFunction = Callable[[Array], Array] | Callable[[float], float]


class Nonlinearity(NamedTuple):
    node: tuple[int, float] | Callable[[Array], Array]  # f, as the kernel takes it
    lipschitz: float | None


def resolve_nonlinearity(f: str | NodeFunction, lipschitz: float | None, p: float) -> Nonlinearity:
    """A built-in f by its name, or a user's function.

    Mackey and Glass's x / (1 + abs(x)ᵖ) has its maximum slope at 0, namely 1, or where it decreases, (p − 1)² / 4p.
    """
    if callable(f):
        L = None if lipschitz is None else check_number("lipschitz", lipschitz, minimum=0)
        return _check_user_function(f, L)
    if not isinstance(f, str) or f not in FUNCTION_NAMES:
        raise ValueError(f"f must be a function or one of {', '.join(FUNCTION_NAMES)}, got {reprlib.repr(f)}")
    if lipschitz is not None:
        raise ValueError(f"lipschitz applies only to a callable f, got {lipschitz} with f = {f!r}")
    max_slope = max(1.0, (p - 1) ** 2 / (4 * p)) if f == "mackey-glass" else 1.0
    return Nonlinearity((FUNCTION_NAMES.index(f), p), max_slope)


def _check_user_function(f: Callable[..., Any], L: float | None) -> Nonlinearity:
    """Evaluate f on [−8, 8], to vectorise it if necessary and to check that its slope does not exceed L."""
    x = np.linspace(-8, 8, 1025)
    with np.errstate(all="ignore"):
        try:
            y = f(x[None].copy())
        except (TypeError, ValueError):  # Such as math.sin, or a function with an `if`.
            f = np.vectorize(f, otypes=[float])
            y = f(x[None])
        if np.shape(y) != (1, len(x)) or np.iscomplexobj(y):
            raise ValueError(f"f must return one real number for each input, got {reprlib.repr(y)}")
        slopes = np.abs(np.diff(np.asarray(y[0], float)) / np.diff(x))
    if L is not None and (too_steep := slopes > L * (1 + 1e-9) + 1e-9).any():
        k = np.argmax(np.where(too_steep, slopes, 0))
        raise ValueError(f"lipschitz must be at least f's slope, {slopes[k]:.6g} near {x[k]:.3g}, got {L:g}")
    return Nonlinearity(f, L)
