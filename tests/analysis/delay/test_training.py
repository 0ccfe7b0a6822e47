import numpy as np
import pytest
import xarray as xr

from mirrorlake.analysis.delay import summary
from mirrorlake.analysis.delay.classes import build_class_problem, split_train_test
from mirrorlake.analysis.delay.tasks import TEST, TRAIN, build_narma_problem
from mirrorlake.analysis.delay.training import fit_readout, train_classifier, train_regression
from mirrorlake.config.delay import Narma
from mirrorlake.delay.drawing import draw_line
from mirrorlake.io.labelled import LabelledSeries
from mirrorlake.signals.sinusoids import generate_sinusoids


def make_labelled(labels, values=None):
    return LabelledSeries([np.array([x], float) for x in values or range(len(labels))], list(labels))


@pytest.mark.parametrize("readout", ["ridge", "least_squares", "dantzig"])
def test_each_readout_recovers_an_affine_map(readout):
    X, w = np.random.default_rng(0).normal(5, 1, (40, 3)), np.array([[2.0], [0], [-1]])
    actual, offset = fit_readout(X, X @ w + 7, readout)
    np.testing.assert_allclose([*actual, offset], [*w, [7]], atol=1e-6)


@pytest.mark.parametrize("ridge", [1e-30, 4])
def test_ridge_splits_the_weight_between_identical_nodes(ridge):
    x = np.array([[1.0], [-1], [1], [-1]])
    w, _ = fit_readout(np.tile(x, 4), x, "ridge", ridge)
    np.testing.assert_allclose(w, 4 / (16 + ridge))


def test_narma_at_400_nodes_reaches_a_median_error_below_a_tenth():
    defaults = Narma().model_dump()
    keys = "nodes", "f", "alpha", "beta", "hold", "mask_mean", "mask_spread", "bias", "bias_spread"
    actual = []
    for seed in range(10):
        problem = build_narma_problem(
            *(defaults[f"t_{part}"] for part in ("washout", "train", "validation", "test")), seed
        )
        x = draw_line(seed=seed, **{key: defaults[key] for key in keys}).listen_many(problem.u)
        actual.append(train_regression(problem, x, "ridge", defaults["ridge"]))
    assert x.shape[-1] == 400
    assert np.median([item["test"] for item in actual]) <= 0.10
    assert np.median([item["baseline"] for item in actual]) == pytest.approx(0.4, abs=0.03)


def test_test_set_does_not_leak_into_training_or_validation():
    rng = np.random.default_rng(0)
    train, test = (generate_sinusoids([5, 11], 12, 30, 0.3, rng) for _ in range(2))
    other = LabelledSeries([100 * u for u in test.series], test.labels[::-1])
    line = draw_line(nodes=20, alpha=0.8, bias_spread=0.5, seed=0)
    problems = build_class_problem(train, test), build_class_problem(train, other)
    a, b = (train_classifier(item, line.listen_many(item.u), "ridge", "mean") for item in problems)
    assert a["test"] == 1
    for name in ("w", "c", "validation", "ridge_used", "Sep", "Sep_t"):
        np.testing.assert_array_equal(a[name], b[name])


def test_a_third_of_each_class_is_held_out():
    train, test = split_train_test(make_labelled("a" * 9 + "b" * 6), seed=0)
    assert sorted(test.labels) == list("aaabb")
    assert sorted(np.concatenate(train.series + test.series)) == list(range(15))


def test_baselines_match_analytic_values():
    problem = build_class_problem(
        make_labelled("aaabb", [0, 1, 2, 10, 11]), make_labelled("abbb", [3, 5, 7, 20])
    )
    assert problem.part.tolist() == [TRAIN] * 5 + [TEST] * 4
    assert summary.compute_baselines(problem) == {"baseline": 0.75, "majority": 0.25}


@pytest.mark.parametrize(
    ("train", "test", "message"),
    [
        (make_labelled("aabb"), make_labelled("c"), "'c' is in the test set, but empty in the training set"),
        (make_labelled("aaaa"), make_labelled("a"), "needs 2 to 200 classes"),
        (make_labelled([*"aaabb", "Total"]), make_labelled("a"), "'Total' has only one training series"),
        (make_labelled("aabb", [3] * 4), make_labelled("a"), "must vary"),
    ],
)
def test_invalid_classes_raise(train, test, message):
    with pytest.raises(ValueError, match=message):
        build_class_problem(train, test)


def test_partial_correlation_removes_the_effect_of_a_setting():
    # Both rise with N, but at equal N the larger Sep has the smaller accuracy.
    scores = {"Sep": [[0, 10], [1, 11]], "test": [[1, 11], [0, 10]]}
    actual = summary.correlate_sep_with_accuracy(
        xr.Dataset({k: (("draw", "nodes"), v) for k, v in scores.items()})
    )
    assert [actual[name] for name in ("r", "r_at_nodes", "r_controlled")] == pytest.approx([99 / 101, -1, -1])


def test_the_best_point_is_chosen_by_validation():
    rows = [{"validation": 0.2, "test": 0.9}, {"validation": 0.3, "test": 0.1}]
    data = summary.collect_scores(rows, {"beta": [1, 2]})
    assert (
        summary.find_best_point(data, higher_is_better=False),
        summary.find_best_point(data, higher_is_better=True),
    ) == (0, 1)
