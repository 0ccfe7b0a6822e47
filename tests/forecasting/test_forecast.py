"""ml.forecast against series whose future, or whose best possible forecast, is known."""

import numpy as np
import pandas as pd
import pytest
import xarray as xr
from legibility import list_text_faults

import mirrorlake as ml
from mirrorlake.config.specs import Style
from mirrorlake.forecasting.choice import choose_settings
from mirrorlake.forecasting.series import RawSeries
from mirrorlake.forecasting.split import Split
from mirrorlake.plots.style import use_style

# Fixing these settings shrinks the search grid, which keeps the tests fast.
QUICK = {"size": 40, "rho": 0.9, "sigma": 0.5, "gamma": 1.0}
NOISE = np.random.default_rng(0).normal(size=600)


def make_seasonal(rows):
    t = np.arange(rows)
    return 5000 + 2 * t + 40 * np.sin(2 * np.pi * t / 12)


def test_continues_in_the_units_names_and_times_of_the_series():
    months = pd.date_range("2000-01-31", periods=252, freq="ME", name="month")
    truth = pd.DataFrame({"level": make_seasonal(252), "still": 7.5}, months)
    result = ml.forecast(truth[:240], horizon=12, **QUICK)
    pd.testing.assert_frame_equal(result.future, truth[240:], atol=0.5, rtol=0, check_freq=False)
    assert (result.future["still"] == 7.5).all()
    np.testing.assert_allclose(result.held_out, truth.loc[result.held_out.index], atol=0.5)


@pytest.mark.parametrize("differenced", [False, True])
def test_errors_are_those_of_their_definitions(differenced):
    u = NOISE[:200].cumsum()
    errors = ml.forecast(u, horizon=5, differenced=differenced, **QUICK).errors
    truth = np.array([u[k + 1 : k + 6] for k in range(159, 195)])
    for name, prediction in (("persistence", u[159:195, None]), ("mean", u[:160].mean())):
        np.testing.assert_allclose(
            errors[name], np.sqrt(((prediction - truth) ** 2).mean(axis=0)) / u[:160].std()
        )
    single_origin = ml.forecast(u, horizon=5, held_out=5, differenced=differenced, **QUICK)
    np.testing.assert_allclose(
        single_origin.errors["reservoir"], abs(single_origin.held_out["x1"] - u[195:]) / u[:195].std()
    )


@pytest.mark.parametrize("method", ["direct", "closed loop"])
def test_held_out_rows_do_not_leak_into_the_search_or_their_forecast(method):
    u = np.sin(np.arange(300) / 3) + 0.1 * NOISE[:300]
    other = np.append(u[:280], 1000 * NOISE[:20])
    a, b = (ml.forecast(x, horizon=20, held_out=20, method=method, **QUICK) for x in (u, other))
    assert (a.settings, a.split) == (b.settings, b.split)
    np.testing.assert_array_equal(a.held_out, b.held_out)
    assert not np.allclose(a.future, b.future)


def test_reaches_the_best_possible_error_of_an_autoregression():
    u = np.zeros(3000)
    for k, innovation in enumerate(np.random.default_rng(1).normal(size=2998), 2):
        u[k] = 1.4 * u[k - 1] - 0.8 * u[k - 2] + innovation
    error = ml.forecast(u, horizon=1, **QUICK).errors["reservoir"][1]
    assert error * u[:2400].std() == pytest.approx(1, abs=0.12)


def test_units_of_value_and_time_change_nothing():
    u = pd.Series(make_seasonal(120) + NOISE[:120])
    fixed = {"size": 40, "rho": 0.9, "sigma": 0.5}
    a, b = ml.forecast(u, **fixed), ml.forecast((1e-9 * u + 1e-3).set_axis(0.25 * u.index), **fixed)
    np.testing.assert_allclose((b.future - 1e-3) * 1e9, a.future, rtol=1e-5)
    assert (b.settings["dt"], b.settings["gamma"]) == (0.25, 4 * a.settings["gamma"])
    assert b.future.index[0] == 30


def test_fixed_settings_are_preserved():
    fixed = {**QUICK, "beta": 0.123, "method": "closed loop", "bias": False, "features": "linear", "seed": 3}
    result = ml.forecast(make_seasonal(100), **fixed)
    assert fixed.items() <= result.settings.items()
    assert result.w_out.shape == (1, 40)


def test_a_mirrored_pair_gets_no_bias():
    u, split = pd.DataFrame(make_seasonal(100)), Split.from_shape(100, 1)
    pair, other = (
        choose_settings([RawSeries.from_frame(x, split) for x in (u, v)], **QUICK) for v in (-u, 1 - u)
    )
    assert (pair.bias, pair.input_shift, other.bias, other.input_shift) == (False, 0, True, 1)


def test_takes_xarray_and_files(tmp_path):
    frame = pd.DataFrame(
        {"a": make_seasonal(60), "b": NOISE[:60]}, pd.Index(1900 + np.arange(60), name="year")
    )
    frame.to_csv(tmp_path / "a.csv")
    expected = ml.forecast(frame, **QUICK).future
    for series in (xr.DataArray(frame), frame.to_xarray(), tmp_path / "a.csv"):
        pd.testing.assert_frame_equal(ml.forecast(series, **QUICK).future, expected, check_names=False)


def test_figure_shows_names_as_text_and_the_errors():
    names = [r"$\nosuch$ _a", "=1+1"]
    result = ml.forecast(pd.DataFrame(NOISE[:200].reshape(100, 2), columns=names), **QUICK)
    figure = result.plot(r"$x^$")
    figure.draw_without_rendering()  # Read as mathematics, the names would fail here.
    assert [ax.get_ylabel().replace(r"\$", "$") for ax in figure.axes[:2]] == names
    drawn = {line.get_label().split(":")[0]: line.get_ydata() for line in figure.axes[2].lines}
    drawn = {"reservoir": drawn.pop("forecast"), **drawn}
    pd.testing.assert_frame_equal(pd.DataFrame(drawn, result.errors.index), result.errors)
    assert figure.subfigs[0].get_suptitle().startswith("No better than")


@pytest.mark.parametrize("width", [86, 178])
@pytest.mark.parametrize("column_count", [1, 4])
def test_figure_is_legible(width, column_count):
    u = make_seasonal(150)[:, None] + NOISE.reshape(150, 4)[:, :column_count]
    frame = pd.DataFrame(u, pd.date_range("2000-01", periods=150, freq="MS")).add_prefix("water level at ")
    with use_style(Style(width, None, {})):
        assert not list_text_faults(ml.forecast(frame, **QUICK).plot("a title"))


@pytest.mark.parametrize(
    ("series", "options", "message"),
    [
        (NOISE[:29], {}, "too short.*got 29"),
        (np.ones(100), {}, "constant in rows"),
        (np.append(NOISE, np.nan), {}, r"finite.*\[600\]"),
        (pd.Series(NOISE[:50], [*range(20), *range(21, 51)]), {}, "even steps, got 21 after 19"),
        (pd.DataFrame({"Year": range(1900, 1950), "x": NOISE[:50]}), {}, "'Year': use set_index"),
        (NOISE, {"horizon": 200}, "horizon must be at most 105.*got 200"),
        (NOISE, {"held_out": 600}, "held_out must be at most 599"),
        (NOISE, {"gama": 1}, "got gama"),
        (NOISE, {"method": "open"}, "method must be.*'open'"),
        (NOISE, {"autoregression": 25}, "autoregression must be.*25"),
        (NOISE, {"size": 10**6}, "size must be at most"),
        (NOISE, {"rho": -1}, "rho must be at least 0"),
    ],
)
def test_invalid_arguments_raise(series, options, message):
    with pytest.raises(ValueError, match=message):
        ml.forecast(series, **options)


@pytest.mark.slow
def test_chooses_the_closed_loop_for_a_smooth_flow():
    u = ml.trajectory("lorenz", 101, 0.02)
    result = ml.forecast(u[:-50], horizon=50)
    assert result.settings["method"] == "closed loop"
    assert abs(result.future.to_numpy() - u[-50:]).max() < 0.1 * u.std(axis=0).min()


def test_closed_loop_is_not_differenced():
    assert ml.forecast(make_seasonal(200), **QUICK).settings["differenced"]
    assert not ml.forecast(make_seasonal(200), method="closed loop", **QUICK).settings["differenced"]
