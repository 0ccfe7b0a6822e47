import numpy as np
import pandas as pd
import pytest

import mirrorlake as ml

STATES = [[0, 0], [3, 4], [2, 0], [5, 4]]


@pytest.mark.parametrize(
    "labels", [[0, 7, 0, 7], ["a", "b", "a", "b"], pd.Categorical([0, 2, 0, 2], categories=[0, 1, 2])]
)
def test_analytic_example_with_any_label_type(labels):
    assert ml.separation(STATES, labels) == (2.5, 1, 1.25)


def test_classes_have_equal_weight_regardless_of_size():
    assert ml.separation([[0], [3], [6], [13]], [0, 0, 0, 1]) == (5, 1, 2.5)


def test_one_class_has_no_separation():
    assert ml.separation([[0], [2]], [1, 1]) == (0, 1, 0)


def test_time_steps_are_evaluated_independently():
    states = ml.DelayLine(500).listen_many(np.random.default_rng(0).normal(size=(30, 40)))
    labels = np.arange(30) % 3
    instants = [ml.separation(states[:, t], labels) for t in range(40)]
    np.testing.assert_allclose(ml.separation(states, labels), np.transpose(instants))


@pytest.mark.parametrize("missing", [None, np.nan, pd.NA])
def test_missing_label_raises(missing):
    with pytest.raises(ValueError, match=r"labels must not be missing.*index 2"):
        ml.separation(STATES, [0, 1, missing, 1])


def test_invalid_arguments_raise():
    with pytest.raises(ValueError, match="labels must name the class of each of 4 states"):
        ml.separation(STATES, [0, 1])
    with pytest.raises(ValueError, match="states must be finite"):
        ml.separation([[np.nan], [1]], [0, 1])
    with pytest.raises(ValueError, match="states must lie within"):
        ml.separation([[-1e200], [1e200], [1]], [0, 0, 1])
