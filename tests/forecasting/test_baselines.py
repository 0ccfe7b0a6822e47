"""The baselines, and the verdict on series that must fail it."""

import numpy as np
import pytest

import mirrorlake as ml
from mirrorlake.forecasting.baselines import find_period
from mirrorlake.forecasting.verdict import format_verdict

QUICK = {"size": 40, "rho": 0.9, "sigma": 0.5, "gamma": 1.0}
NOISE, T = np.random.default_rng(0).normal(size=600), np.arange(600.0)
SEASON = np.tile([3.0, 9, 4, 4, 1, 7, 2], 86)[:600]


@pytest.mark.parametrize(
    ("x", "period"),
    [
        (SEASON, 7),
        (SEASON + 0.1 * T + 0.5 * NOISE, 7),
        (np.sin(2 * np.pi * T / 52), 52),
        (NOISE, 1),
        (NOISE.cumsum(), 1),
        (0.1 * T, 1),
        (T**2, 1),
        (0 * T + 0.3, 1),
    ],
)
def test_period_is_found_only_in_a_seasonal_series(x, period):
    assert find_period(x) == period


def test_drift_and_seasonal_naive_follow_their_definitions():
    u = (SEASON + 0.05 * T + 0.2 * NOISE)[:200]
    errors, origins = ml.forecast(u, horizon=9, **QUICK).errors, np.arange(159, 191)
    for h in (1, 7, 9):
        drift = u[origins] + h * (u[origins] - u[0]) / origins
        for name, prediction in (
            ("drift", drift),
            ("seasonal naive", u[origins + h - (7 if h <= 7 else 14)]),
        ):
            expected = np.sqrt(np.mean((prediction - u[origins + h]) ** 2)) / u[:160].std()
            assert errors[name][h] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("u", "baseline"),
    [
        (NOISE, "the mean"),
        (NOISE.cumsum(), "persistence"),
        (3 + 0.1 * T, "drift"),
        (SEASON, "seasonal naive"),
        (np.sin(T / 3), "the autoregression"),
    ],
)
def test_verdict_reports_no_gain_where_a_baseline_is_optimal(u, baseline):
    result = ml.forecast(u, horizon=5, **QUICK)
    assert result.verdict.startswith(f"No better than {baseline}")
    assert result.verdict.endswith("The reservoir added nothing.")
    assert not result.to_dataset().better.item()


def test_scores_omit_seasonal_naive_without_a_period():
    expected = ["reservoir", "persistence", "mean", "drift", "autoregression"]
    assert list(ml.forecast(NOISE, **QUICK).scores.index) == expected


@pytest.mark.parametrize("index", range(1, 6))
def test_any_baseline_can_deny_the_gain(index):
    errors = np.array([[1.0, 2, 2, 2, 2, 2]])
    assert format_verdict(errors).startswith("Better than all baselines")
    errors[0, index] = 1.05
    assert format_verdict(errors).startswith("No better than")


def test_gain_below_the_threshold_is_reported_as_no_gain():
    verdict = format_verdict(np.array([[0.5, 2, 1, 3, np.nan, 1], [1.25, 2, 1, 3, np.nan, 1]]))
    assert verdict.startswith("No better than the mean over 2 steps, to within 10%")
    assert verdict.endswith("only up to 1 step.")
