"""The valid time from many starts."""

import numpy as np
import pytest
import reference

import mirrorlake as ml
from mirrorlake.analysis import valid_times
from mirrorlake.analysis.system_spectrum import is_chaotic
from mirrorlake.config.specs import Circle, Flow
from mirrorlake.config.study import validate_config

DT = 0.02
U = ml.trajectory("lorenz", 50, DT)
TEST = U[2000:2401]


@pytest.fixture(scope="module")
def model():
    return ml.train(ml.Reservoir.random(40, 3, 0.2, 0.5, sigma=0.03, gamma=10), U[:2000], DT, t_listen=2)


def test_the_times_are_those_of_a_plain_loop(model, monkeypatch):
    states, f, expected = reference.listen(model.reservoir, TEST, DT), reference.make_closed_loop(model), []
    max_error = 0.4 * np.sqrt(TEST.var(axis=0).sum())
    for row in (100, 150, 200, 250, 300):
        r, step_count = reference.step_rk4(f, states[row], DT), 0
        while (
            step_count < 100
            and np.linalg.norm(reference.apply_readout(model, r) - TEST[row + step_count + 1]) <= max_error
        ):
            r, step_count = reference.step_rk4(f, r, DT), step_count + 1
        expected.append(step_count * DT)
    assert len(set(expected)) > 2
    monkeypatch.setattr(valid_times, "_STARTS_PER_CALL", 2)
    np.testing.assert_allclose(ml.compute_valid_times(model, TEST, 2, 5), expected)
    np.testing.assert_allclose(ml.compute_valid_times(model, TEST, 2, 5, 0.906), 0.906 * np.array(expected))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"start_count": 202}, "u must have at least 402 rows .* got 401"),
        ({"start_count": 0}, "start_count must be at least 1"),
        ({"lyapunov_exponent": 0}, "lyapunov_exponent must be above 0"),
    ],
)
def test_an_invalid_argument_is_refused(model, arguments, message):
    with pytest.raises(ValueError, match=message):
        ml.compute_valid_times(model, TEST, 2, **arguments)


@pytest.mark.parametrize(
    ("signal", "settings", "message"),
    [
        ({"system": "lorenz"}, {"spacing": 1e-3}, "valid_time.spacing must be at least dt"),
        ({"system": "lorenz"}, {"duration": 1e5}, "the limit is 100,000,000"),
        ({"file": "u.csv"}, {}, "valid_time needs generated signals"),
    ],
)
def test_an_invalid_config_is_refused(signal, settings, message):
    with pytest.raises(ValueError, match=message):
        validate_config({"experiments": {"x": {"signals": [signal], "valid_time": settings}}})


def test_only_a_chaotic_system_has_a_lyapunov_time():
    flow = Flow("rossler", None, None, 0, 50, 0.01)
    assert is_chaotic(flow, 0.0714)
    assert not is_chaotic(flow, 1e-3)
    assert not is_chaotic(Circle(5, 1), np.nan)
