"""From labelled series to a classification problem."""

from collections import Counter

import numpy as np

from mirrorlake.analysis.delay.tasks import TEST, TRAIN, Problem, rank_in_class
from mirrorlake.io.labelled import LabelledSeries
from mirrorlake.signals.padding import pad_inputs

MAX_CLASSES = 200


def split_train_test(data: LabelledSeries, seed: int) -> tuple[LabelledSeries, LabelledSeries]:
    """Hold out a random third of each class for the test."""
    order = np.random.default_rng(seed).permutation(len(data.labels))
    held_out = rank_in_class(np.array(data.labels)[order]) % 3 == 2
    train, test = (
        LabelledSeries([data.series[k] for k in rows], [data.labels[k] for k in rows])
        for rows in (order[~held_out], order[held_out])
    )
    return train, test


def build_class_problem(train: LabelledSeries, test: LabelledSeries) -> Problem:
    """A classification problem. Inputs are standardised with the training set's statistics, then padded."""
    counts = Counter(train.labels)
    classes = sorted(counts, key=lambda name: (len(name), name))
    if not 2 <= len(classes) <= MAX_CLASSES or len(train.labels) < 2 * len(classes) or not test.labels:
        raise ValueError(
            f"a classification needs 2 to {MAX_CLASSES} classes of 2 or more series each, got {len(classes)} among "
            f"{len(train.labels)} training series. Each row must be one series, with its class first."
        )
    if singletons := [name for name in classes if counts[name] == 1]:
        raise ValueError(
            f"the class {singletons[0]!r} has only one training series. Is it a typing error, or a total?"
        )
    if unknown := sorted(set(test.labels) - set(classes)):
        raise ValueError(f"the class {unknown[0]!r} is in the test set, but empty in the training set.")
    values = np.concatenate(train.series)
    if np.ptp(values) == 0:
        raise ValueError(f"the training series must vary, got {values[0]} throughout.")
    mean, scale = values.mean(), values.std()
    return Problem(
        pad_inputs([(u - mean) / scale for u in train.series + test.series]),
        (np.array(train.labels + test.labels)[:, None] == classes).astype(float),
        np.repeat([TRAIN, TEST], [len(train.labels), len(test.labels)]),
        classes,
    )
