import numpy as np
import pandas as pd
import pytest
import xarray as xr

import mirrorlake as ml
from mirrorlake.analysis.delay.regression import split_rows
from mirrorlake.config.specs import RegressionSpec

U = np.random.default_rng(0).normal(size=(1100, 2))
# A product, which no linear filter can form, and a delayed copy.
Y = np.column_stack([U[:, 0] * np.roll(U[:, 1], 1), np.roll(U[:, 0], 2)])
DAYS = pd.date_range("2020-01-01", periods=len(U))


def test_several_outputs_are_learnt_in_any_units_and_continued():
    u, target = U * [1e6, 1e-6] + [3e7, 0], Y * [1e-3, 50] + [1, 0]
    model = ml.train_delay_line(u[:1000], target[:1000], beta=0.02)
    errors = np.sqrt(np.mean((model.y - target[800:1000]) ** 2, axis=0)) / target[800:1000].std(axis=0)
    assert model.test == pytest.approx(errors.mean())
    assert errors.max() < 0.1
    # The shift register recalls the copy exactly, and misses the product.
    assert model.baseline == pytest.approx(0.5, abs=0.05)
    assert np.abs((model.predict(u[1000:]) - target[1000:]) / target.std(axis=0))[:3].max() < 0.1


def test_the_weights_are_those_of_plain_ridge_regression():
    model = ml.train_delay_line(U, Y[:, 0], nodes=10, ridge=0.3, t_train=500)
    rows = slice(160, 660)
    X = model.line.listen((U - U[rows].mean(axis=0)) / U[rows].std(axis=0))
    A = np.column_stack([X[rows], np.ones(500)])
    expected = np.linalg.solve(A.T @ A + np.diag([0.3] * 10 + [0]), A.T @ Y[rows, :1])
    np.testing.assert_allclose([*model.w, model.c], expected, atol=1e-10)
    np.testing.assert_allclose(model.y, X[880:] @ expected[:10] + expected[10], atol=1e-10)


def test_the_test_rows_do_not_reach_the_scaling_the_weights_or_the_ridge():
    factor = np.where(np.arange(len(U)) < 880, 1, -30)[:, None]
    a, b = ml.train_delay_line(U, Y, nodes=20), ml.train_delay_line(U * factor, Y * factor, nodes=20)
    np.testing.assert_array_equal(a.w, b.w)
    assert (a.ridge, a.validation) == (b.ridge, b.validation)
    assert a.test != b.test


def test_noise_gets_a_larger_ridge_than_an_exact_target():
    noise = np.random.default_rng(1).normal(size=len(U))
    assert ml.train_delay_line(U, noise).ridge > 1e3 * ml.train_delay_line(U, Y[:, 1]).ridge


def test_labelled_series_give_the_result_of_arrays_and_filled_rows_are_not_scored():
    frame, target = pd.DataFrame(U, DAYS, ["a", "b"]), pd.Series(Y[:, 0], DAYS)
    model = ml.train_delay_line(frame, xr.DataArray(target), nodes=10)
    np.testing.assert_array_equal(model.y, ml.train_delay_line(U, Y[:, 0], nodes=10).y)
    with pytest.raises(ValueError, match=r"must have the columns \['a', 'b'\], got \['b', 'a'\]"):
        model.predict(frame[["b", "a"]])
    target.iloc[[500, -1]], target.attrs["filled_rows"] = 1e6, list(DAYS[[500, -1]])
    np.testing.assert_allclose(
        ml.train_delay_line(frame, target, nodes=10, ridge=model.ridge).y, model.y[:-1], atol=0.1
    )


@pytest.mark.parametrize(
    ("row_count", "lengths", "expected"),
    [
        (100, [None] * 4, [10, 50, 20, 20]),
        (5000, [None] * 4, [200, 2800, 1000, 1000]),
        (100, [5, 30, None, 10], [40, 30, 20, 10]),
    ],
)
def test_the_split_is_counted_from_the_end(row_count, lengths, expected):
    assert (
        split_rows(row_count, RegressionSpec([], *lengths)).tolist() == np.repeat(range(4), expected).tolist()
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"target": Y[1:]}, "target must have as many rows as input, 1100, got 1099"),
        ({"target": U[:, 1]}, "target column 'target 1' is also an input column"),
        ({"target": np.minimum(np.arange(1100), 880)}, "must vary in the 220 test rows"),
        ({"u": U * [1, 0]}, "input column 'input 2' must vary in the 550 training rows"),
        ({"u": U * np.nan}, "input must be finite"),
        ({"u": U * 1e200}, r"input must be at most 1e\+100"),
        ({"u": U[:30], "target": Y[:30]}, "cannot split 30 rows"),
        ({"t_train": 551}, "cannot split 1100 rows.*t_train = 551"),
        (
            {"u": pd.DataFrame(U, DAYS), "target": pd.DataFrame(Y, DAYS.shift(1))},
            "got 2020-01-02.* for 2020-01-01",
        ),
        (
            {"u": pd.DataFrame(U, np.arange(1100.0)), "target": pd.DataFrame(Y, 1 + np.arange(1100.0))},
            "got 1.0 for 0.0",
        ),
        ({"nodes": 0}, "nodes: .* got 0"),
        ({"node": 5}, "node: is not a known key"),
        ({"draws": 2}, "draws applies only in the config"),
    ],
)
def test_invalid_arguments_raise(arguments, message):
    with pytest.raises(ValueError, match=message):
        ml.train_delay_line(**{"u": U, "target": Y, **arguments})
