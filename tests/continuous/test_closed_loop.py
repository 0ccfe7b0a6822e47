import dataclasses

import netCDF4
import numpy as np
import pytest
import reference
import xarray as xr
from scipy.integrate import solve_ivp

import mirrorlake as ml
from mirrorlake.analysis.spectrum import compute_spectrum
from mirrorlake.signals.circle import generate_circle
from mirrorlake.signals.systems import evaluate_lorenz


@pytest.fixture(scope="module")
def model():
    reservoir = ml.Reservoir.random(100, 2, 0.1, rho=0.8, sigma=0.3, gamma=10, input_shift=0.1)
    return ml.train(reservoir, [generate_circle(4001, 0.01) + 1], t_listen=10, bias=True, input_noise=0)


def test_prediction_equals_the_plain_reference(model):
    r, expected = model.last_states[0], []
    for _ in range(120):
        r = reference.step_rk4(reference.make_closed_loop(model), r, 0.01)
        expected.append(reference.apply_readout(model, r))
    np.testing.assert_allclose(model.predict(1.2), expected, rtol=0, atol=1e-11)


@pytest.mark.parametrize(("dt", "tolerance"), [(0.01, 1e-6), (0.33, 1e-4)])
def test_prediction_agrees_with_scipys_solver(model, dt, tolerance):
    times = dt * np.arange(1, 201)
    exact = solve_ivp(
        reference.make_closed_loop(model),
        (0, times[-1]),
        model.last_states[0],
        "DOP853",
        times,
        rtol=1e-11,
        atol=1e-12,
    )
    expected = [reference.apply_readout(model, r) for r in exact.y.T]
    np.testing.assert_allclose(
        dataclasses.replace(model, dt=dt).predict(times[-1]), expected, rtol=0, atol=20 * tolerance
    )


def test_prediction_continues_the_signal(model):
    np.testing.assert_allclose(model.predict(5), generate_circle(4501, 0.01)[4001:] + 1, atol=0.02)


def test_a_limit_cycle_has_exponent_zero(model):
    first, second = model.lyapunov(150, count=2)
    assert first == pytest.approx(0, abs=0.003)
    assert second < -0.02


def test_exponents_at_a_fixed_point_are_the_real_parts_of_the_jacobians_eigenvalues(model):
    weak = dataclasses.replace(model, w_linear=0.01 * model.w_linear, w_square=0.02 * model.w_square)
    f, r = reference.make_closed_loop(weak), weak.last_states[0]
    r = solve_ivp(f, (0, 50), r, rtol=1e-10, atol=1e-12).y[:, -1]
    jacobian = np.array([(f(0, r + d) - f(0, r - d)) / 2e-6 for d in 1e-6 * np.eye(len(r))]).T
    expected = np.sort(np.linalg.eigvals(jacobian).real)[::-1][:3]
    np.testing.assert_allclose(weak.lyapunov(100, start=r, count=3), expected, atol=0.02)


def test_lorenz_model_reproduces_the_lyapunov_exponents():
    reservoir = ml.Reservoir.random(300, 3, rho=0.8, sigma=0.05, gamma=10, input_shift=-5)
    exponents = ml.train(
        reservoir, ml.trajectory("lorenz", 150), t_listen=5, beta=1e-5, input_noise=0
    ).lyapunov(600, count=2)
    np.testing.assert_allclose(exponents, [0.906, 0], atol=0.05)


def test_the_spectrum_and_dimension_of_lorenz_itself():
    exponents = compute_spectrum(evaluate_lorenz, ml.trajectory("lorenz", 0)[0], 300)
    np.testing.assert_allclose(exponents, [0.906, 0, -14.572], atol=0.05)
    assert exponents.sum() == pytest.approx(-(10 + 1 + 8 / 3), abs=1e-3)
    assert ml.kaplan_yorke([0.906, 0, -14.572]) == pytest.approx(2.062, abs=1e-3)
    assert ml.kaplan_yorke([-1, -2]) == 0


def test_a_saved_model_predicts_the_same(model, tmp_path):
    model.save(tmp_path / "model.nc")
    np.testing.assert_array_equal(ml.load(tmp_path / "model.nc").predict(3), model.predict(3))
    np.testing.assert_array_equal(xr.load_dataset(tmp_path / "model.nc").w_square, model.w_square)


def test_loading_an_invalid_file_raises(model, tmp_path):
    path = tmp_path / "model.nc"
    model.save(path)
    with netCDF4.Dataset(path, "a") as file:
        file.format_version = 99
    with pytest.raises(ValueError, match="format version 99"):
        ml.load(path)
    path.write_bytes(path.read_bytes()[:9000])
    with pytest.raises(ValueError, match="damaged"):
        ml.load(path)
    xr.Dataset({"x": 1}).to_netcdf(path)
    with pytest.raises(ValueError, match="not a mirrorlake model"):
        ml.load(path)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"start": 1}, "start must be at most 0, got 1"),
        ({"duration": 0}, "duration"),
        ({"count": 0}, "count"),
    ],
)
def test_invalid_arguments_raise(model, arguments, message):
    with pytest.raises(ValueError, match=message):
        model.lyapunov(**{"duration": 1, **arguments})
