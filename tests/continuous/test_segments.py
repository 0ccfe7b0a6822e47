"""A signal that is split into segments gives the states of a sequential run."""

import numpy as np
import pytest
import reference

import mirrorlake as ml
from mirrorlake.continuous import segments


@pytest.fixture(scope="module")
def base():
    return ml.Reservoir.random(size=150, density=0.5, rho=0.2, sigma=0.2, gamma=10)


@pytest.fixture(scope="module")
def u():
    return ml.trajectory("lorenz", 100)


def listen_unsegmented(res, u, dt=0.01):
    assert segments.should_split_signal([res], [u], dt)
    assert not segments.should_split_signal([res] * 4, [u] * 4, dt)
    return ml.listen([res] * 4, u, dt)[0]


@pytest.mark.parametrize(
    ("rho", "samples", "dt"), [(0.2, 601, 0.01), (0.2, 2003, 0.01), (1.5, 10001, 0.01), (0.9, 300, 0.1)]
)
def test_segmented_states_equal_unsegmented_states(base, u, rho, samples, dt):
    res = base.replace(rho=rho)
    assert (
        np.abs(res.listen(u[:samples], dt) - listen_unsegmented(res, u[:samples], dt)).max()
        <= 10 * segments.JOIN_TOLERANCES["double"]
    )


def test_segmented_states_equal_the_reference(base, u):
    np.testing.assert_allclose(
        base.listen(u[:1200]), reference.listen(base, u[:1200], 0.01), rtol=0, atol=1e-11
    )


def test_reservoir_without_fading_memory_runs_unsegmented(base, u):
    res = base.replace(rho=4, sigma=0.01)
    np.testing.assert_array_equal(res.listen(u[:4000]), listen_unsegmented(res, u[:4000]))


def test_bistability_that_begins_midway_is_preserved():
    """Each neuron is bistable: a strong input sets its state, and a weak input does not reset it."""
    M = np.eye(110) * 2 + 1e-3 * np.random.default_rng(0).standard_normal((110, 110))
    res = ml.Reservoir.from_matrices(M, np.ones((110, 1)), sigma=1, gamma=10)
    u = np.full((8000, 1), -0.01)
    u[:4000] = 5
    states = res.listen(u)
    assert states[-1].min() > 0.9
    assert np.abs(states - listen_unsegmented(res, u)).max() <= 10 * segments.JOIN_TOLERANCES["double"]


def test_segments_do_not_depend_on_the_core_count(base, u, monkeypatch):
    expected = base.listen(u[:3000])
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    np.testing.assert_array_equal(base.listen(u[:3000]), expected)


@pytest.mark.parametrize("t_listen", [0, 85])
def test_segmented_training_is_odd_and_equals_unsegmented_training(base, u, t_listen):
    model = ml.train(base, [u, -u], t_listen=t_listen, beta=1)
    unsegmented = ml.train([base] * 2, [u, -u], t_listen=t_listen, beta=1)[0]
    assert not model.w_square.any()
    np.testing.assert_allclose(
        model.last_states, unsegmented.last_states, rtol=0, atol=10 * segments.JOIN_TOLERANCES["double"]
    )
    np.testing.assert_allclose(model.w_linear, unsegmented.w_linear, rtol=0, atol=1e-8)
