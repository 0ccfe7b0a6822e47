"""Separation of classes, DiMarco's Definitions 4.1 to 4.3."""

import reprlib
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mirrorlake import limits
from mirrorlake.checks import Array, check_array

_CHUNK_SIZE = 2**18  # Numbers copied at a time: a line's states are a view, far larger than their memory.


class Separation(NamedTuple):
    C_d: float | Array
    C_v: float | Array
    Sep: float | Array


def separation(states: ArrayLike, labels: ArrayLike) -> Separation:
    """With μₙ the mean state of class n, of n = 1, …, c:

        C_d = Σₙ Σₘ |μₙ − μₘ| / c²,    C_v = Σₙ mean |μₙ − x| / c  over the x of class n,    Sep = C_d / (C_v + 1).

    States of shape (samples, nodes) give three numbers, and (samples, time, nodes) three functions of time.
    The classes are the labels that occur, so none is empty.
    """
    x = check_array("states", states, ndim=(2, 3))
    class_rows = _group_rows(labels, len(x))
    if x.ndim == 2:
        C_d, C_v = map(float, _compute_distances(x, class_rows))
        return Separation(C_d, C_v, C_d / (C_v + 1))
    step = max(1, _CHUNK_SIZE // x[:, 0].size)
    chunks = (x[:, t : t + step] for t in range(0, x.shape[1], step))
    between, within = np.hstack([_compute_distances(chunk, class_rows) for chunk in chunks])
    return Separation(between, within, between / (within + 1))


def _compute_distances(x: Array, class_rows: list[list[int]]) -> Array:
    """C_d and C_v."""
    if (largest := max(x.max(), -x.min())) > limits.MAX_MAGNITUDE:
        raise ValueError(f"states must lie within ±{limits.MAX_MAGNITUDE:g}, got one of size {largest:g}")
    means = np.array([x[rows].mean(axis=0) for rows in class_rows])
    C_d = np.mean([_compute_mean_distance(means, mu) for mu in means], axis=0)
    spreads = [_compute_mean_distance(x[rows], mu) for rows, mu in zip(class_rows, means, strict=True)]
    return np.array([C_d, np.mean(spreads, axis=0)])


def _compute_mean_distance(x: Array, mu: Array) -> Array:
    return np.linalg.norm(x - mu, axis=-1).mean(axis=0)


def _group_rows(labels: ArrayLike, samples: int) -> list[list[int]]:
    """The rows of each class."""
    names = np.asarray(labels, dtype=object)
    if names.shape != (samples,):
        raise ValueError(f"labels must name the class of each of {samples} states, got shape {names.shape}")
    class_rows: dict[object, list[int]] = {}
    for row, name in enumerate(names):
        # NaN differs from itself, and pandas' NA is neither equal nor unequal.
        if name is None or (name == name) not in {True}:
            raise ValueError(f"labels must not be missing, got {reprlib.repr(name)} at index {row}")
        class_rows.setdefault(name, []).append(row)
    return list(class_rows.values())
