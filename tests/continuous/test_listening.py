import numpy as np
import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.integrate import solve_ivp

import mirrorlake as ml


def make_wave(t):
    return np.stack([3 * np.sin(2 * t), np.cos(3 * t) + 1], axis=-1)


def solve_reference(res, times):
    f = reference.make_field(res)
    span = (0, times[-1])
    return solve_ivp(
        lambda t, r: f(r, make_wave(t)), span, np.zeros(res.size), "DOP853", times, rtol=1e-12, atol=1e-14
    ).y.T


@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(st.integers(8, 70), st.integers(1, 9), st.integers(1, 30), st.floats(0, 2), st.integers(0, 99))
def test_states_equal_the_plain_reference(size, inputs, samples, rho, seed):
    res = ml.Reservoir.random(size, inputs, 0.5, rho, 0.7, 10, seed, input_shift=0.3)
    u = np.random.default_rng(seed).normal(size=(samples, inputs))
    np.testing.assert_allclose(res.listen(u, 0.01), reference.listen(res, u, 0.01), rtol=0, atol=1e-13)


def test_size_beyond_the_16_bit_index_range():
    from mirrorlake.continuous.network import Network

    size, rng = 66_001, np.random.default_rng(0)
    columns = rng.integers(size, size=3 * size)
    network = Network(3 * np.arange(size + 1), columns, rng.normal(size=3 * size), rng.normal(size=(size, 2)))
    res, u = ml.Reservoir(network, 0.5, 1, 10), make_wave(0.01 * np.arange(6))
    np.testing.assert_allclose(res.listen(u), reference.listen(res, u, 0.01), rtol=0, atol=1e-13)


def test_fourth_order_convergence_to_scipys_solution():
    res = ml.Reservoir.random(40, 2, 0.2, 1.2, 0.5, 5, seed=1)
    errors = []
    for dt in (0.02, 0.01, 0.005):
        times = dt * np.arange(round(2 / dt) + 1)
        errors.append(np.abs(res.listen(make_wave(times), dt) - solve_reference(res, times))[-1].max())
    assert errors[1] < 1e-6
    np.testing.assert_allclose(np.log2(np.divide(errors[:-1], errors[1:])), 4, atol=0.2)


def test_a_coarse_step_stays_stable_and_accurate():
    res = ml.Reservoir.random(40, 2, 0.2, 0.9, 0.5, gamma=200, seed=1)
    times = 0.05 * np.arange(40)
    assert np.abs(res.listen(make_wave(times), 0.05) - solve_reference(res, times)).max() < 1e-3


def test_a_state_does_not_depend_on_later_input():
    res, u = ml.Reservoir.random(30, 2, 0.2, sigma=0.2, gamma=10), make_wave(0.01 * np.arange(50))
    np.testing.assert_array_equal(res.listen(u)[:20], res.listen(u[:20]))


def test_the_response_is_exactly_odd():
    res, u = ml.Reservoir.random(50, 2, 0.2, rho=2.5, sigma=3), make_wave(0.01 * np.arange(3000))
    np.testing.assert_array_equal(res.listen(-u), -res.listen(u))


@pytest.mark.parametrize("count", [2, 3, 19])
def test_lanes_are_independent(count):
    base = ml.Reservoir.random(45, 2, 0.2)
    sweep = [base.replace(rho=0.3 * i, sigma=1 + i, gamma=5 + 3 * i) for i in range(count)]
    signals = [make_wave(0.01 * np.arange(60 + 7 * i)) for i in range(count)]
    for res, u, states in zip(sweep, signals, ml.listen(sweep, signals), strict=True):
        np.testing.assert_array_equal(states, res.listen(u))
