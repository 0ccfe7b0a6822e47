import math

import numpy as np
import pytest
from scipy.stats import binomtest

import mirrorlake as ml
from mirrorlake.analysis import transition, weights
from mirrorlake.analysis.rates import compute_wilson_interval
from mirrorlake.analysis.spectrum import compute_spectrum
from mirrorlake.signals.circle import generate_circle
from mirrorlake.signals.systems import SYSTEMS


@pytest.mark.parametrize("successes", [0, 7, 30])
def test_wilson_intervals_agree_with_scipy(successes):
    expected = binomtest(successes, 30).proportion_ci(method="wilson")
    assert compute_wilson_interval(np.array(successes), 30) == pytest.approx(
        (successes / 30, *expected), abs=1e-4
    )


def test_onsets_and_runs_do_not_depend_on_the_order_of_the_sweep():
    rho = np.array([3.0, 1, 4, 2, 5, 6])
    assert transition.find_onset(rho, rho**2, 5) == 3
    assert math.isnan(transition.find_onset(rho, rho, 9))
    assert transition.find_longest_run(rho, rho != 2) == (3, 6)


def test_histograms_count_every_element_and_are_centred_on_zero():
    bins, counts = weights.compute_histograms([np.zeros((2, 5)), np.linspace(-3, 1, 10)])
    assert counts.sum(axis=1).tolist() == [10, 10]
    assert bins[counts[0].argmax()] == pytest.approx(0)


def test_the_spectrum_and_dimension_of_lorenz():
    exponents = compute_spectrum(SYSTEMS["lorenz"][0], ml.trajectory("lorenz", 0)[0], 200)
    assert exponents == pytest.approx([0.906, 0, -14.572], abs=0.06)
    assert ml.kaplan_yorke([0.906, 0, -14.572]) == pytest.approx(2.062, abs=1e-3)


@pytest.mark.parametrize(
    ("exponents", "expected"),
    [
        ([-0.002, -0.4, -0.5], 1),
        ([0.002, -0.4], 1),
        ([0.001, -0.002, -0.3], 2),
        ([-0.005, -0.005], 0),
        ([-0.05, -3], 0),
        ([0.006, 0, -0.04], 2.15),
    ],
    ids=["cycle", "cycle, other sign", "torus", "slow focus", "fixed point", "slow chaos"],
)
def test_the_dimension_allows_for_the_error_of_zero_exponents(exponents, expected):
    assert ml.kaplan_yorke(exponents) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("seed", range(6))
def test_a_learnt_circle_has_dimension_one(seed):
    reservoir = ml.Reservoir.random(100, 2, density=0.1, rho=0.8, sigma=0.3, gamma=10, seed=seed)
    model = ml.train(reservoir, generate_circle(6000, 0.01), dt=0.01, t_listen=20, beta=0.01, input_noise=0)
    assert ml.kaplan_yorke(model.lyapunov(100, count=3)) == 1
