"""The combination of the reservoir with the autoregression, on synthetic series."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import mirrorlake as ml

FILES = Path(__file__).with_name("files")
QUICK = {"size": 60, "rho": 0.5, "sigma": 0.5, "gamma": 1.5}


def generate_henon(row_count):
    x = [0.1, 0.1]
    for _ in range(row_count + 100):
        x.append(1 - 1.4 * x[-1] ** 2 + 0.3 * x[-2])
    return np.array(x[-row_count:])


@pytest.mark.parametrize("settings", [QUICK, pytest.param({}, marks=pytest.mark.slow)])
def test_curved_trend_has_the_error_of_least_squares_on_25_lags(settings):
    result = ml.forecast(FILES / "curved_trend.csv", **settings)
    assert result.scores["reservoir"] == pytest.approx(0.031, rel=0.1)
    assert result.verdict.startswith("No better than the autoregression")


@pytest.mark.parametrize("settings", [QUICK, pytest.param({}, marks=pytest.mark.slow)])
def test_count_columns_leave_the_main_column_in_its_range(settings):
    frame = pd.read_csv(FILES / "side_columns.csv", sep=";", header=None).iloc[:, 2:]
    future = ml.forecast(frame, **settings).future[2]
    assert 0 <= future.min() < 30
    assert 130 < future.max() < 180


def test_the_reservoir_keeps_its_lead_on_a_chaotic_map():
    result = ml.forecast(generate_henon(1000), horizon=2, **QUICK)
    assert result.settings["reservoir_weights"] == (1,)
    assert result.scores["reservoir"] < 0.5 * result.scores["autoregression"]
    assert result.verdict.startswith("Better than all baselines")


def test_noise_and_flag_columns_are_muted():
    u = generate_henon(1001)
    frame = pd.DataFrame({"u": u, "count": np.random.default_rng(0).poisson(20, 1001), "flag": 0})
    frame.loc[950:, "flag"] = 50
    result = ml.forecast(frame[:-1], horizon=1, **QUICK)
    assert (result.settings["reservoir_weights"], result.settings["muted"]) == ((1, 0, 0), (1, 2))
    lower, upper = result.get_interval(0.99)
    assert lower["u"].item() < u[-1] < upper["u"].item() < lower["u"].item() + u.std()


def test_side_columns_do_not_hide_the_gain_of_the_reservoir():
    u = ml.trajectory("rossler", 250, 0.5)[:, :1]
    counts = np.random.default_rng(0).poisson(20, (len(u), 3))
    alone, beside = (ml.forecast(x, horizon=10, **QUICK | {"rho": 0.95}) for x in (u, np.hstack([u, counts])))
    assert beside.settings["muted"] == (1, 2, 3)
    error = np.sqrt(np.mean((beside.held_out["x1"] - u[beside.held_out.index, 0]) ** 2)) / u.std()
    assert error < 0.5 * alone.scores["autoregression"]


def test_the_autoregression_takes_over_beyond_the_training_range():
    u = generate_henon(1000)
    u[-3] = 20
    combined, alone = (ml.forecast(u, horizon=1, autoregression=x, **QUICK) for x in (True, False))
    assert combined.settings["reservoir_weights"] == alone.settings["reservoir_weights"] == (1,)
    other_seed = ml.forecast(u, horizon=1, seed=1, **QUICK)
    assert other_seed.future.equals(combined.future)
    assert not alone.future.equals(combined.future)


def test_the_settings_of_a_result_reproduce_it():
    result = ml.forecast(u := generate_henon(300), horizon=2, **QUICK)
    assert ml.forecast(u, horizon=2, **result.settings).future.equals(result.future)
