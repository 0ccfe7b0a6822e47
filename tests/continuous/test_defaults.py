"""Settings that are left out follow the signals, and the model records them."""

import numpy as np
import pandas as pd
import pytest
import reference
import xarray as xr

import mirrorlake as ml

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

LORENZ = ml.trajectory("lorenz", 40)
RESERVOIR = ml.Reservoir.random(60, density=0.2)
UNITS, OFFSETS = np.array([1e-3, 1, 1e4]), np.array([-5, 300, 0])


def test_a_prediction_does_not_depend_on_units_offsets_or_the_time_unit():
    expected = ml.train(RESERVOIR, LORENZ).predict(1)
    actual = ml.train(RESERVOIR, LORENZ * UNITS + OFFSETS, dt=60).predict(6000)
    np.testing.assert_allclose((actual - OFFSETS) / UNITS, expected, rtol=0, atol=1e-4)


def test_the_defaults_reconstruct_lorenz_from_100_time_units():
    u = ml.trajectory("lorenz", 200)
    model = ml.train(ml.Reservoir.random(300), u[:10_001])
    assert model.t_listen == pytest.approx(9.09)
    assert ml.score(model.predict(100), u[10_001:]).reconstructed


def test_w_square_and_the_bias_are_zero_for_mirrored_pairs():
    u = LORENZ * UNITS + OFFSETS
    model = ml.train(RESERVOIR, [u, -u], bias=True)
    assert not model.w_square.any()
    assert not model.bias.any()
    assert ml.train(RESERVOIR, [u, 2 - u]).w_square.any()


def test_the_recorded_settings_give_the_models_equations():
    model = ml.train(RESERVOIR, u := LORENZ[:600] * UNITS + OFFSETS, t_listen=2)
    states = reference.listen(model.reservoir, u, 0.01)
    np.testing.assert_allclose(RESERVOIR.listen(u), states, rtol=0, atol=1e-9)
    r = reference.step_rk4(reference.make_closed_loop(model), model.last_states[0], 0.01)
    np.testing.assert_allclose(model.predict(0.01)[0], reference.apply_readout(model, r), rtol=1e-9)
    assert (abs(reference.apply_readout(model, states[-1]) - u[-1]) < 0.1 * u.std(axis=0)).all()


@pytest.mark.parametrize("inputs", [1, 3])
def test_a_loaded_models_settings_repeat_its_training(tmp_path, inputs):
    u = LORENZ[:, :inputs] + 100
    ml.train(ml.Reservoir.random(60, inputs, 0.2), u).save(tmp_path / "model.nc")
    x = ml.load(tmp_path / "model.nc")
    repeated = ml.train(x.reservoir, u, x.dt, x.t_listen, x.beta, input_noise=x.input_noise)
    np.testing.assert_array_equal(repeated.predict(1), x.predict(1))
    np.testing.assert_allclose(x.reservoir.input_shift, -u.mean(axis=0))


def test_a_given_sigma_is_kept_and_leaves_the_signal_uncentred():
    model = ml.train(RESERVOIR.replace(sigma=0.1), LORENZ)
    assert (model.reservoir.sigma, model.reservoir.input_shift, model.bias.any()) == (0.1, 0, False)


@pytest.mark.parametrize("convert", [pd.DataFrame, lambda u, t: xr.DataArray(u, {"t": t}, ("t", "variable"))])
def test_a_labelled_signal_brings_its_time_step(convert):
    u = LORENZ[::2]
    labelled = convert(u, 0.02 * np.arange(len(u)))
    model = ml.train(RESERVOIR, labelled)
    assert model.dt == 0.02
    np.testing.assert_array_equal(model.lyapunov(2), ml.train(RESERVOIR, u, dt=0.02).lyapunov(2))
    assert ml.score(labelled, labelled).valid_time == pytest.approx(40, abs=0.03)
    reservoir = RESERVOIR.replace(gamma=10)
    np.testing.assert_array_equal(reservoir.listen(labelled), reservoir.listen(u, 0.02))
    for call in (ml.train, ml.listen):
        with pytest.raises(ValueError, match=r"dt must equal the step of .*signals\[0\], 0.02, got 0.01"):
            call(RESERVOIR, labelled, 0.01)
    with pytest.raises(ValueError, match=r"signals\[1\], 0.03, got 0.02"):
        ml.train(RESERVOIR, [labelled, convert(u, 0.03 * np.arange(len(u)))])


def test_row_numbers_are_no_times_and_dates_count_one_a_row():
    assert ml.train(RESERVOIR, pd.DataFrame(LORENZ)[::2], dt=0.02).dt == 0.02
    assert ml.train(RESERVOIR, xr.DataArray(LORENZ, dims=("time", "variable"))).dt == 0.01
    assert ml.train(RESERVOIR, pd.DataFrame(LORENZ, pd.date_range("2000", periods=len(LORENZ)))).dt == 1


def test_too_few_rows_are_named():
    with pytest.raises(ValueError, match="too few rows to fit: 1 after t_listen = 40"):
        ml.train(RESERVOIR, LORENZ, t_listen=40)
    with pytest.warns(UserWarning, match="only 51 rows after t_listen = 39.5 .* the 60 neurons"):
        ml.train(RESERVOIR, LORENZ, t_listen=39.5)


def test_a_reservoir_that_does_not_forget_its_start_is_named_once():
    base = ml.Reservoir.random(200, sigma=0.001, gamma=10)
    sweep = [base.replace(rho=rho) for rho in (0.5, 4, 5)]
    with pytest.warns(UserWarning, match=r"rho = 4 does not forget its start.* 2 such fits in 3") as caught:
        ml.train(sweep, LORENZ, t_listen=20)
    assert len(caught) == 1


def test_starts_may_be_an_array():
    model = ml.train(RESERVOIR, [LORENZ, 1 - LORENZ])
    expected = [model.predict(0.1, i) for i in (0, 1)]
    for starts in (model.last_states, pd.DataFrame(model.last_states), np.arange(2), range(2)):
        np.testing.assert_array_equal(ml.predict(model, 0.1, starts), expected)
    np.testing.assert_array_equal(ml.predict(model, 0.1, model.last_states[1]), expected[1:])


def test_a_large_product_of_models_and_starts_is_named():
    models, starts = [ml.train(RESERVOIR, LORENZ)] * 400, np.zeros((400, 60))
    with pytest.raises(ValueError, match="160,000 runs, 800,000,000 samples"):
        ml.predict(models, 50, starts)
    with pytest.raises(UserWarning, match="each of 400 models runs from each of 400 starts"):
        ml.predict(models, 1, starts)
