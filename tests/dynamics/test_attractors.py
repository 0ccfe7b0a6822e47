import numpy as np
import pytest
import xarray as xr
from scipy.optimize import brentq
from small_models import build_model, build_rotation

import mirrorlake as ml
from mirrorlake.dynamics.continuation import find_maxima

REST = brentq(lambda r: np.tanh(2 * r) - r, 0.1, 1)  # The stable states of ṙ = −r + tanh 2r are ±REST.


def draw_starts(count, size):
    return np.random.default_rng(0).uniform(-1, 1, (count, size))


def test_four_bistable_neurons_have_sixteen_fixed_points_whose_basins_are_the_orthants():
    starts = draw_starts(200, 4)
    found = ml.find_attractors(build_model(2, 2, 2, 2), starts, 30)
    assert list(found.kind) == ["fixed point"] * 16
    np.testing.assert_allclose(found.state[found.attractor_index], REST * np.sign(starts), atol=1e-8)
    counts = np.unique(np.sign(starts), axis=0, return_counts=True)[1]
    np.testing.assert_allclose(found.basin_fraction, np.sort(counts)[::-1] / 200)
    np.testing.assert_allclose(found.lyapunov, 1 - 2 * REST**2, atol=0.01)
    assert all(x.attrs["long_name"] for x in found.variables.values())


def test_one_start_in_a_thousand_finds_its_own_cycle():
    starts = np.abs(draw_starts(1000, 3))
    starts[617, 2] *= -1
    model = build_model(build_rotation(1.5, 1), 2)
    found = ml.find_attractors(model, starts, 40)
    assert list(found.kind) == ["periodic"] * 2
    np.testing.assert_array_equal(found.attractor_index, np.arange(1000) == 617)
    np.testing.assert_allclose(found.period, ml.find_periodic_orbit(model, count=2).period, rtol=1e-5)


def test_two_uncoupled_oscillators_are_quasi_periodic():
    found = ml.find_attractors(
        build_model(build_rotation(1.5, 1), build_rotation(1.4, 1.7)), draw_starts(30, 4), 200
    )
    assert list(found.kind) == ["quasi-periodic"]
    assert found.basin_fraction == 1


@pytest.mark.parametrize(
    ("block", "start"), [(2, [0.0]), (build_rotation(0.995, 1), [0.3, 0])], ids=["saddle", "slow spiral"]
)
def test_what_is_no_attractor_is_not_reported(block, start):
    found = ml.find_attractors(build_model(block), [start], 50)
    assert found.sizes["attractor"] == 0
    assert list(found.attractor_index) == [-1]


@pytest.mark.parametrize(("duration", "kinds"), [(5, []), (8, []), (15, ["periodic"])])
def test_a_run_of_less_than_two_periods_is_not_called_aperiodic(duration, kinds):
    model = build_model(build_rotation(1.05, 1))  # It attracts so weakly that λ₂ is near 0 too.
    assert list(ml.find_attractors(model, model.predict_states(300)[-1:], duration).kind) == kinds


@pytest.mark.slow
def test_starts_in_rarely_visited_parts_of_a_chaotic_attractor_belong_to_it(lorenz_pair):
    found = ml.find_attractors(lorenz_pair[0], draw_starts(500, 200), 20)
    assert set(found.attractor_index.values) == {0, 1}


def test_a_start_that_is_still_on_its_way_has_not_settled():
    found = ml.find_attractors(build_model(2), [[1.0], [1e-12]], 20)
    assert list(found.attractor_index) == [0, -1]
    assert list(found.basin_fraction) == [0.5]


def test_lorenz_and_its_mirror_are_two_chaotic_attractors(lorenz_pair):
    model, signals = lorenz_pair
    starts = np.vstack([model.last_states, draw_starts(14, 200)])
    found = ml.find_attractors(model, starts, 40, signals[::-1])
    assert list(found.kind) == ["chaotic"] * 2
    sides = [int(u_hat[-1, 2] > 0) for u_hat in ml.predict(model, 40, starts)]
    assert list(found.signal_index[found.attractor_index]) == sides
    np.testing.assert_allclose(found.lyapunov[:, 0], 0.906, atol=0.2)


def test_a_cycle_in_the_wrong_direction_is_untrained(circle_model):
    u = circle_model.predict(200)
    starts = circle_model.last_states
    assert ml.find_attractors(circle_model, starts, 50, [u[::-1], u]).signal_index == 1
    assert ml.find_attractors(circle_model, starts, 50, u[::-1]).signal_index == -1
    with pytest.warns(UserWarning, match=r"signals\[0\] is too short"):
        assert ml.find_attractors(circle_model, starts, 50, u[:100]).signal_index == -1


def test_the_result_does_not_depend_on_the_cores(circle_model, monkeypatch):
    results = []
    for cores in ("1", "2"):
        monkeypatch.setenv("OMP_NUM_THREADS", cores)
        results.append(ml.find_attractors(circle_model, draw_starts(7, 50), 40))
    xr.testing.assert_identical(*results)


def test_continuation_shows_the_hysteresis_between_two_analytic_folds():
    fold = 2 * 0.5**0.5 - np.arctanh(0.5**0.5)  # Where 2 (1 − r²) = 1.
    offsets = np.linspace(-0.8, 0.8, 17)
    models = [build_model(2, offset=x) for x in offsets]
    up, down = ml.continue_attractor(models, [-1.0], 60), ml.continue_attractor(models[::-1], [1.0], 60)
    assert set(up.kind.values) == {"fixed point"}
    np.testing.assert_array_equal(up.state[:, 0] > 0, offsets > fold)
    np.testing.assert_array_equal(down.state[::-1, 0] > 0, offsets > -fold)
    np.testing.assert_allclose(up.maxima[:, 0, 0], np.tanh(2 * up.state[:, 0] + offsets), atol=1e-9)


def test_continuation_leaves_a_fixed_point_at_its_hopf_bifurcation():
    models = [build_model(build_rotation(gain, 1)) for gain in (0.5, 0.8, 1.2, 1.5)]
    branch = ml.continue_attractor(models, np.zeros(2), 150)
    assert list(branch.kind) == ["fixed point"] * 2 + ["periodic"] * 2
    np.testing.assert_allclose(branch.lyapunov[:, 0], [-0.5, -0.2, 0, 0], atol=0.01)
    np.testing.assert_allclose(branch.minima[3, 0, 0], models[3].predict(200)[2000:, 0].min(), atol=1e-4)


def test_maxima_lie_between_the_samples():
    maxima = find_maxima(np.sin(0.3 * np.arange(100)))
    np.testing.assert_allclose(maxima[:5], 1, atol=3e-4)
    assert np.isnan(maxima[5:]).all()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda x: ml.find_attractors(x, np.zeros(2), 10), "starts must have 2 dimensions"),
        (lambda x: ml.find_attractors(x, np.zeros((1, 3)), 10), r"starts must have 2 neurons.*\(1, 3\)"),
        (lambda x: ml.find_attractors(x, np.zeros((1, 2)), 1), "duration must be 100 to .* got 1"),
        (lambda x: ml.find_attractors(x, np.zeros((10**5, 2)), 4e4), "100,000 starts .* the limit is"),
        (lambda x: ml.find_attractors(x, np.zeros((1, 2)), 10, np.zeros((9, 3))), r"signals\[0\] must have"),
        (lambda x: ml.find_attractors(x.reservoir, np.zeros((1, 2)), 10), "model must be a Model"),
        (lambda x: ml.continue_attractor([], 0, 10), "models must be a Model or a list"),
        (lambda x: ml.continue_attractor([x, build_model(2)], 0, 10), "models must all have the same"),
        (lambda x: ml.continue_attractor([x], 3, 10), "start must be at most 0, got 3"),
    ],
)
def test_a_wrong_argument_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call(build_model(2, 2))
