"""The regression and classification problems of the delay line."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mirrorlake.checks import Array
from mirrorlake.signals import narma

PARTS = WASHOUT, TRAIN, VALIDATION, TEST = range(4)


class Problem(NamedTuple):
    """The readout's samples are the times of a regression's one series, or the series of a classification."""

    u: Array  # (series, time), or (series, time, variable) if `inputs` names the variables
    target: Array  # (sample, output); 1 for the sample's class and 0 for the others
    part: np.ndarray  # (sample), among PARTS
    outputs: Sequence[str]  # Their names
    diverged: int = 0  # The number of discarded inputs
    inputs: Sequence[str] | None = None


def build_narma_problem(t_washout: int, t_train: int, t_validation: int, t_test: int, seed: int) -> Problem:
    """Predict y(t + 1) of NARMA-10 from u up to t. The parts follow each other in time."""
    part = np.repeat(PARTS, [t_washout, t_train, t_validation, t_test])
    u, target, diverged = narma.draw_narma(len(part), seed)
    return Problem(u[None], target[:, None], part, ["y"], diverged)


def rank_in_class(labels: np.ndarray) -> np.ndarray:
    """For each sample, how many of its class come before it."""
    order = np.argsort(labels, kind="stable")
    rank = np.empty(len(labels), int)
    rank[order] = np.arange(len(labels)) - np.searchsorted(labels[order], labels[order])
    return rank
