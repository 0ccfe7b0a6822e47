"""Checks of the arguments that the continuous reservoir's API shares."""

import math
from collections.abc import Iterable
from typing import TypeVar, cast

import numpy as np

from mirrorlake import limits
from mirrorlake.checks import Array, check_array, check_number

T = TypeVar("T")


def check_signal(name: str, value: object, inputs: int) -> Array:
    """A signal as (time, variables). A single variable may also be one-dimensional."""
    u = check_array(name, value, ndim=(1, 2))
    if u.ndim == 1 and inputs == 1:
        u = u[:, None]
    if u.shape[1:] != (inputs,):
        raise ValueError(f"{name} must have shape (time, {inputs}), got shape {u.shape}")
    if abs(u).max() > limits.MAX_MAGNITUDE:
        raise ValueError(f"{name} must stay within ±{limits.MAX_MAGNITUDE:g}, got {abs(u).max():g}")
    return u


def check_per_variable(name: str, value: object, inputs: int, minimum: float = -math.inf) -> float | Array:
    """A number, or a read-only array with one number for each variable."""
    if not np.iterable(value) or isinstance(value, str):
        return check_number(name, value, minimum=minimum, maximum=limits.MAX_MAGNITUDE)
    x = check_array(name, value, ndim=(1,)).copy()
    if len(x) != inputs or x.min() < minimum:
        raise ValueError(
            f"{name} must be a number or {inputs} numbers, at least {minimum:g}, got {x.tolist()}"
        )
    x.flags.writeable = False
    return x


def ensure_list(name: str, value: object, kind: type[T]) -> list[T]:
    """An instance of `kind`, or a non-empty list or tuple of instances, as a list."""
    items = list(value) if isinstance(value, list | tuple) else [value]
    if not items or not all(isinstance(item, kind) for item in items):
        raise ValueError(f"{name} must be a {kind.__name__} or a list of them, got {value!r:.80}")
    return cast(list[T], items)


def count_samples(name: str, duration: float, dt: float) -> int:
    """round(duration / dt), which must be at least 1."""
    count = round(check_number(name, duration, greater_than=0, maximum=limits.MAX_SAMPLES * dt) / dt)
    if count < 1:
        raise ValueError(f"{name} must be at least one step, dt = {dt:g}, got {duration}")
    return count


def get_first_row(t: float, dt: float) -> int:
    """The first row k with k·dt ≥ t, whichever way the division rounds."""
    return math.ceil(t / dt * (1 - 1e-12))


def get_last_row(dt: float, t_listen: float, t_train: float) -> int:
    """Return the last row that is fitted, as in Eq. (6)."""
    return get_first_row(t_listen, dt) + round(t_train / dt)


def slice_training(
    signals: Iterable[Array], dt: float, t_listen: float, t_trains: Iterable[float]
) -> list[Array]:
    """Return each signal up to its last fitted row, as `train` would receive it. A t_train of 0 leaves it out."""
    return [u[: get_last_row(dt, t_listen, t) + 1] for u, t in zip(signals, t_trains, strict=True) if t]
