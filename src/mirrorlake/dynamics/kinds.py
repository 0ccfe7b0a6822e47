"""The kinds of attractors and of bifurcations. The values are stored in stage files, and must not change."""

from collections.abc import Iterable
from enum import IntEnum

import numpy as np

_KIND_LABELS = ("unsettled", "fixed point", "periodic", "quasi-periodic", "chaotic")


class Kind(IntEnum):
    UNSETTLED = 0
    FIXED_POINT = 1
    PERIODIC = 2
    QUASI_PERIODIC = 3
    CHAOTIC = 4

    @property
    def label(self) -> str:
        return _KIND_LABELS[self]


class Cause(IntEnum):
    """How the leading multiplier of an orbit first leaves the unit circle along a sweep."""

    ABOVE_SWEEP = 0  # The orbit is stable at every value.
    MINUS_ONE = 1
    COMPLEX_PAIR = 2
    PLUS_ONE = 3
    ORBIT_LOST = 4
    BELOW_SWEEP = 5  # There is no stable orbit at the first value.


def encode_kinds(labels: Iterable[str]) -> np.ndarray:
    return np.array([_KIND_LABELS.index(label) for label in labels], "i1")
