"""Listening with the input held over each step."""

import numpy as np
import pytest
import reference

import mirrorlake as ml
from mirrorlake.config.study import validate_config

T = 0.05 * np.arange(700)
U = np.column_stack([np.cos(T), np.sin(2 * T)])
HELD = ml.Reservoir.random(20, 2, 0.3, 0.8, sigma=0.5, gamma=4, input_interpolation="hold")


def listen_with_hold(reservoir, u, dt, substeps=1):
    f, states = reference.make_field(reservoir), [np.zeros(reservoir.size)]
    for sample in np.repeat(u[:-1], substeps, axis=0):
        states.append(reference.step_rk4(lambda _, r, x=sample: f(r, x), states[-1], dt / substeps))
    return np.array(states[::substeps])


@pytest.mark.parametrize(("gamma", "substeps"), [(4, 1), (25, 3)])
def test_each_lane_follows_its_own_scheme(gamma, substeps):
    held, u = HELD.replace(gamma=gamma), U[:60]
    reservoirs = [held, held.replace(input_interpolation="cubic"), held.replace(rho=0.3)]
    states = ml.listen(reservoirs, u, 0.05)
    for i in (0, 2):
        np.testing.assert_allclose(states[i], listen_with_hold(reservoirs[i], u, 0.05, substeps), atol=1e-13)
    np.testing.assert_array_equal(states[1], reservoirs[1].listen(u, 0.05))
    assert abs(states[0] - states[1]).max() > 1e-3


def test_training_pairs_a_state_with_the_next_sample_and_is_saved(tmp_path):
    model = ml.train(HELD, U, 0.05, t_listen=5, beta=1e-3, input_noise=0)
    expected = reference.solve_ridge([listen_with_hold(HELD, U, 0.05)[100:]], [U[100:]], 1e-3, [1])
    np.testing.assert_allclose(np.hstack([model.w_linear, model.w_square]), expected, atol=1e-7)
    model.save(tmp_path / "model.nc")
    assert "input_interpolation='hold'" in repr(ml.load(tmp_path / "model.nc").reservoir)


def test_another_scheme_and_a_forecast_are_refused():
    with pytest.raises(ValueError, match="input_interpolation must be 'cubic' or 'hold', got 'linear'"):
        HELD.replace(input_interpolation="linear")
    with pytest.raises(ValueError, match="input_interpolation must be 'cubic' with a file"):
        validate_config(
            {"experiments": {"x": {"signals": [{"file": "u.csv"}], "input_interpolation": "hold"}}}
        )
