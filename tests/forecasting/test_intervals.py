"""Prediction intervals, the lower limit of zero, and filled rows."""

import numpy as np
import pandas as pd
import pytest

import mirrorlake as ml

QUICK = {"size": 20, "rho": 0.9, "sigma": 0.5, "gamma": 1.0, "beta": 0.1, "method": "direct"}
NOISE = np.random.default_rng(0).normal(size=5000)


def test_interval_of_a_random_walk_has_the_theoretical_width():
    result = ml.forecast(NOISE.cumsum(), horizon=4, **QUICK)
    for level, z in ((0.5, 0.674), (0.9, 1.645)):
        lower, upper = result.get_interval(level)
        np.testing.assert_allclose((upper - lower)["x1"] / 2, z * np.sqrt([1, 2, 3, 4]), rtol=0.12)
        pd.testing.assert_frame_equal((lower + upper) / 2, result.future)
        assert result.measure_coverage(level) == pytest.approx(level, abs=0.07)


def test_intervals_cover_rows_after_the_end_of_the_series():
    u = np.random.default_rng(1).normal(size=(206, 60)).cumsum(axis=0)
    lower, upper = ml.forecast(u[:200], horizon=6, **QUICK).get_interval()
    assert 0.83 < ((lower <= u[200:]) & (u[200:] <= upper)).to_numpy().mean() < 0.97


def test_measured_coverage_falls_when_the_noise_grows():
    u = NOISE[:1000] * np.where(np.arange(1000) < 900, 1, 5)
    assert ml.forecast(u, horizon=3, **QUICK).measure_coverage() < 0.5


def test_one_origin_gives_an_interval_and_no_coverage():
    result = ml.forecast(NOISE[:100], horizon=5, held_out=5, **QUICK)
    assert np.isfinite(result.get_interval()).all()
    assert np.isnan(result.measure_coverage())


@pytest.mark.parametrize("level", [0, 1, 90, "high"])
def test_invalid_level_raises(level):
    with pytest.raises(ValueError, match=f"level must be.*{level}"):
        ml.forecast(NOISE[:50], **QUICK).get_interval(level)


def test_only_a_series_that_was_never_negative_stays_nonnegative():
    u = 202 - np.arange(200.0) + 0.3 * NOISE[:200]
    result = ml.forecast(pd.DataFrame({"stock": u, "balance": u - 5}), horizon=10, **QUICK)
    for frame in (result.future, result.get_interval()[0]):
        assert frame["stock"].min() == 0
        assert frame["balance"].min() < -10
    assert ml.forecast(u, horizon=10, nonnegative=False, **QUICK).future["x1"].min() < -5


def test_csv_has_the_bounds_and_a_chained_forecast_ignores_them(tmp_path):
    result = ml.forecast(pd.DataFrame({"a": NOISE[:600], "b": NOISE[-600:]}), horizon=40, **QUICK)
    result.to_csv(tmp_path / "forecast.csv")
    table = ml.read_series(tmp_path / "forecast.csv")
    assert list(table) == ["a", "b", "a lower 90%", "b lower 90%", "a upper 90%", "b upper 90%"]
    np.testing.assert_array_equal(table, np.hstack([result.future, *result.get_interval(0.9)]))
    assert list(ml.forecast(tmp_path / "forecast.csv", **QUICK).future) == ["a", "b"]


def test_filled_rows_are_counted_and_not_scored():
    u = NOISE[:200].copy()
    u[170:180] = np.linspace(u[169], u[180], 12)[1:-1]
    frame = pd.DataFrame({"u": u})
    frame.attrs["filled_rows"] = list(range(170, 180))
    result = ml.forecast(frame, horizon=2, **QUICK)
    for h in (1, 2):
        origins = np.array([t for t in range(159, 198) if not {t, t + h} & set(range(170, 180))])
        expected = np.sqrt(np.mean((u[origins + h] - u[origins]) ** 2)) / u[:160].std()
        assert result.errors["persistence"][h] == pytest.approx(expected)
    assert result.filled_count == 10
    assert result.verdict.endswith("not scored: 10.")
    assert ml.forecast(frame[50:], horizon=2, **QUICK).filled_count == 10
    assert ml.forecast(frame[:170], horizon=2, **QUICK).filled_count == 0
    frame.attrs["filled_rows"] = list(range(160, 199))
    with pytest.raises(ValueError, match="filled: no forecast of step 1 can be scored"):
        ml.forecast(frame, horizon=2, **QUICK)
