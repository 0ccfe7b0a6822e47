"""Results have the pandas or xarray type of the input, and the same values as for arrays."""

import numpy as np
import pandas as pd
import pytest
import xarray as xr

import mirrorlake as ml

U = np.column_stack([np.sin(np.arange(60) / 3), np.cos(np.arange(60) / 3)])


def train_model(signals, inputs=2, dt=1):
    reservoir = ml.Reservoir.random(size=30, inputs=inputs, density=0.2, rho=0.2, gamma=0.5 / dt)
    return ml.train(reservoir, signals, dt, t_listen=10 * dt)


@pytest.mark.parametrize(
    "times",
    [
        pd.RangeIndex(65),
        pd.Index((3 + 0.1 * np.arange(65)).round(1), name="t"),
        pd.date_range("2001-01-31", periods=65, freq="ME", name="month"),
        pd.date_range("2021-01-26", periods=65, tz="Europe/Berlin"),
        pd.bdate_range("2021-01-01", periods=65),
        pd.period_range("1990Q1", periods=65, freq="Q"),
        pd.timedelta_range(0, periods=65, freq="250ms"),
    ],
)
def test_a_loaded_model_continues_times_and_names(times, tmp_path):
    dt = 0.1 if times.name == "t" else 1
    train_model(pd.DataFrame(U, times[:60], ["Höhe", 7]), dt=dt).save(tmp_path / "model.nc")
    actual = ml.load(tmp_path / "model.nc").predict(5 * dt)
    assert (list(actual.index), actual.index.name, list(actual)) == (
        list(times[60:]),
        times.name,
        ["Höhe", 7],
    )
    np.testing.assert_array_equal(actual, train_model(U, dt=dt).predict(5 * dt))


def test_each_prediction_has_the_type_of_its_signal():
    array = xr.DataArray(U, {"time": 10 + np.arange(60), "axis": ["x", "y"]}, name="u")
    model, unlabelled = train_model([array, -U]), train_model([U, -U])
    expected = xr.DataArray(unlabelled.predict(2), {"time": [70, 71], "axis": ["x", "y"]}, name="u")
    xr.testing.assert_identical(model.predict(2), expected)
    assert type(model.predict(1, start=1)) is np.ndarray


def test_a_series_gives_a_series():
    expected = pd.Series(train_model(U[:, 0], 1).predict(2)[:, 0], [60, 61], name="x")
    pd.testing.assert_series_equal(train_model(pd.Series(U[:, 0], name="x"), 1).predict(2), expected)


def test_states_keep_the_times():
    reservoir, frame = (
        train_model(U).reservoir,
        pd.DataFrame(U, pd.date_range("2020", periods=60, name="day")),
    )
    for states in (reservoir.listen(frame), reservoir.listen(xr.DataArray(frame)).to_pandas()):
        assert states.index.equals(frame.index)
        np.testing.assert_array_equal(states, reservoir.listen(U, 1))


def test_swapped_columns_and_gaps_raise():
    frame = pd.DataFrame(U, columns=["x", "y"])
    with pytest.raises(ValueError, match=r"signals\[1\] must have its columns in the order"):
        train_model([frame, frame[["y", "x"]]])
    with pytest.raises(ValueError, match="even steps, got 21 after 19"):
        train_model(frame.drop(20))
