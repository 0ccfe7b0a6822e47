"""Orbits and multipliers against SciPy's adaptive integrator and a dense monodromy matrix."""

import numpy as np
import pytest
from reference import make_closed_loop, make_field
from scipy.integrate import solve_ivp
from small_models import build_model, build_rotation

import mirrorlake as ml
from mirrorlake.signals.circle import generate_circle

DT = 2 * np.pi / 400
CIRCLE = generate_circle(400, DT)


def integrate_monodromy(field, r, time):
    """Return Φ(r) and the eigenvalues of ∂Φ/∂r. Column j of the state is r + iε e_j."""
    size = len(r)

    def compute_rates(t, y):
        return np.ravel([field(t, row) for row in y.reshape(size, size)])

    end = solve_ivp(
        compute_rates, (0, time), (r + 1e-20j * np.eye(size)).ravel(), "DOP853", rtol=1e-8, atol=1e-9
    )
    end = end.y[:, -1].reshape(size, size)
    return end[0].real, np.linalg.eigvals(end.imag / 1e-20)


def select_largest(values, count):
    return sorted(values, key=lambda x: (-round(abs(x), 12), -x.imag))[:count]


def test_a_stable_cycle_has_the_multipliers_of_the_dense_matrix(circle_model):
    orbit = ml.find_periodic_orbit(circle_model, count=6)
    M = circle_model.reservoir.adjacency.toarray()
    x = circle_model.reservoir

    def compute_field(_, r):
        u = circle_model.w_linear @ r + circle_model.w_square @ r**2 + circle_model.bias
        return x.gamma * (np.tanh(M @ r + x.input_weights @ (x.sigma * (u + x.input_shift))) - r)

    end, values = integrate_monodromy(compute_field, orbit.state, orbit.period)
    np.testing.assert_allclose(end, orbit.state, atol=1e-6)
    np.testing.assert_allclose(orbit.multipliers, select_largest(values, 6), atol=2e-6)
    assert orbit.multipliers.imag.any()
    assert orbit.period == pytest.approx(2 * np.pi, rel=0.02)
    assert orbit.is_stable


def test_an_unstable_cycle_has_its_analytic_multipliers():
    """At rest, the second pair of neurons has the exponents 0.1 ± 0.3i."""
    model = build_model(build_rotation(1.5, 1), build_rotation(1.1, 0.3))
    orbit = ml.find_periodic_orbit(model, [0.6, 0.3, 1e-3, 0], count=3)
    expected = select_largest([1, *np.exp(np.array([0.1 + 0.3j, 0.1 - 0.3j]) * orbit.period)], 3)
    np.testing.assert_allclose(orbit.multipliers, expected, atol=1e-5)
    end = integrate_monodromy(make_closed_loop(model), orbit.state, orbit.period)[0]
    np.testing.assert_allclose(end, orbit.state, atol=1e-6)
    assert not orbit.is_stable


def test_a_guess_of_two_periods_gives_the_shortest(circle_model):
    assert ml.find_periodic_orbit(circle_model, period=12.5).period == pytest.approx(2 * np.pi, rel=0.02)


def test_the_shortest_cycle_of_lorenz_is_found_in_its_model(lorenz_pair):
    """The system's own has the period 1.5587 and the multiplier 4.713, and passes through this point."""
    model, (u, _) = lorenz_pair
    row = 500 + np.linalg.norm(u[500:] - [-13.7636, -19.5788, 27], axis=1).argmin()
    orbit = ml.find_periodic_orbit(model, model.reservoir.listen(u[: row + 1])[-1], period=1.5)
    assert orbit.period == pytest.approx(1.5587, rel=0.01)
    assert orbit.multipliers[:2] == pytest.approx([4.713, 1], rel=0.15)  # The model has only 200 neurons.
    assert not ml.find_periodic_orbit(model).is_stable


@pytest.mark.parametrize("options", [{}, {"period": 6}])
def test_a_spiral_into_a_fixed_point_is_no_orbit(options):
    with pytest.raises(ValueError, match="no periodic orbit was found"):
        ml.find_periodic_orbit(build_model(build_rotation(0.99, 1)), count=2, **options)


@pytest.mark.parametrize(("rho", "is_stable"), [(1.2, True), (1.9, False)])
def test_the_driven_response_has_the_multipliers_of_the_dense_matrix(rho, is_stable):
    reservoir = ml.Reservoir.random(24, 2, 0.3, rho, sigma=0.1, gamma=2, seed=4)
    half = ml.find_periodic_orbit(reservoir, count=3, signal=CIRCLE, dt=DT, half_period=True)
    field = make_field(reservoir)
    end, values = integrate_monodromy(
        lambda t, r: field(r, 5 * np.r_[np.cos(t), np.sin(t)]), half.state, np.pi
    )
    np.testing.assert_allclose(-end, half.state, atol=1e-6)
    np.testing.assert_allclose(half.multipliers, select_largest(-values, 3), atol=1e-5)
    full = ml.find_periodic_orbit(reservoir, half.state, 3, signal=CIRCLE, dt=DT)
    np.testing.assert_allclose(abs(full.multipliers), abs(half.multipliers) ** 2, atol=1e-7)
    assert half.is_stable == full.is_stable == is_stable
    assert half.period == full.period == pytest.approx(2 * np.pi)


def test_without_connections_every_multiplier_is_the_decay_over_a_period():
    reservoir = ml.Reservoir.random(40, 2, 0.3, rho=0, sigma=0.3, gamma=5)
    orbit = ml.find_periodic_orbit(reservoir, signal=CIRCLE + 1, dt=DT)
    np.testing.assert_allclose(orbit.multipliers, [np.exp(-10 * np.pi)] * 4, rtol=1e-4)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"count": 0}, "count must be at least 1, got 0"),
        ({"count": 51}, "count must be at most 50, got 51"),
        ({"start": 1}, "start must be at most 0, got 1"),
        ({"period": -1}, "period must be at least 0.04, got -1"),
        ({"half_period": True}, "half_period = True has no effect without signal"),
        ({"signal": CIRCLE, "period": 6}, "period = 6 has no effect with signal"),
        ({"signal": CIRCLE[:, :1]}, r"signal must have shape \(time, 2\)"),
        ({"signal": CIRCLE, "half_period": True}, r"half_period needs u\(t \+ T/2\) = −u\(t\)"),
        ({"signal": CIRCLE[1:], "half_period": True}, "even number of rows, got 399"),
    ],
)
def test_a_wrong_argument_is_named(circle_model, options, message):
    with pytest.raises(ValueError, match=message):
        ml.find_periodic_orbit(circle_model, **options)
