"""The stage `floquet` on reservoirs whose loss of stability is known."""

import numpy as np
import pytest
import xarray as xr

import mirrorlake as ml
from mirrorlake.config.batches import DrawBatches
from mirrorlake.config.dynamics_jobs import build_settings
from mirrorlake.config.study import validate_config
from mirrorlake.dynamics.crossing import follow_orbit
from mirrorlake.dynamics.ensemble import join_draws
from mirrorlake.dynamics.floquet_stage import compute_floquet
from mirrorlake.dynamics.kinds import Cause
from mirrorlake.dynamics.periodic_orbit import PeriodicOrbit
from mirrorlake.dynamics.stage import DrawInputs

REAL, ROTATION = [[1, 0], [0, 0.5]], [[0.8, -0.6], [0.6, 0.8]]


def compute_stage(M, rhos, **options):
    """At σ = 0 the response is r = 0. An eigenvalue m of M gives the multiplier −exp(π (ρm − 1)) over half a period."""
    settings = {"signals": [{"system": "circle"}], "size": 2, "sigma": 0, "gamma": 1, "dt": 0.05}
    settings |= {"sweep": {"rho": rhos}, "floquet": {"map": "half period", "count": 2} | options}
    draw = DrawBatches("mine", validate_config({"experiments": {"mine": settings}}).experiments["mine"], 0)
    inputs = DrawInputs([ml.Reservoir.from_matrices(M, np.eye(2)).network], [])
    variables = compute_floquet(build_settings("mine", "floquet", draw), inputs)
    return xr.Dataset({name: (x[0], np.asarray(x[1])) for name, x in variables.items()})


@pytest.mark.parametrize(
    ("M", "rhos", "options", "rho", "cause"),
    [
        (REAL, [1.4, 0.3, 0.8], {}, 1, Cause.MINUS_ONE),
        (REAL, [0.3, 1.4], {"map": "driven"}, 1, Cause.PLUS_ONE),
        (ROTATION, [0.3, 0.8, 1.4], {}, 1.25, Cause.COMPLEX_PAIR),
        (ROTATION, [0.3, 1.2], {}, np.nan, Cause.ABOVE_SWEEP),
        (REAL, [1.1, 1.2], {}, np.nan, Cause.BELOW_SWEEP),
    ],
)
def test_the_crossing_lies_between_the_swept_values(M, rhos, options, rho, cause):
    results = compute_stage(M, rhos, **options)
    np.testing.assert_allclose(results.critical_rho, rho, atol=3e-4)
    assert results.cause == cause.value


def test_multipliers_keep_the_order_of_the_sweep_and_end_at_the_first_unstable_value():
    results = compute_stage(REAL, [1.4, 0.3, 1.1], until_unstable=True).squeeze()
    expected = -np.exp(np.pi * (np.outer([np.nan, 0.3, 1.1], [1, 0.5]) - 1))
    np.testing.assert_allclose(results.multiplier_real, expected, rtol=1e-5)
    assert list(results.stable) == [False, True, False]


def test_an_orbit_that_ends_inside_the_unit_circle_has_no_crossing():
    orbit = PeriodicOrbit(np.zeros(1), 1, np.array([-0.5 + 0j]), False)
    _, rho, cause = follow_orbit([1, 2], lambda rho, _: orbit if rho < 1.3 else None, False)
    assert (rho, cause) == (pytest.approx(1.3, abs=1e-3), Cause.ORBIT_LOST)


def test_a_step_that_is_too_long_for_the_solver_is_no_loss_of_the_orbit():
    def solve_orbit(rho, guess):
        is_near = guess is None or abs(guess[0] - rho) < 0.6
        return PeriodicOrbit(np.array([rho]), 1, np.array([-rho / 2.2 + 0j]), False) if is_near else None

    orbits, rho, cause = follow_orbit([1, 2, 2.5], solve_orbit, False)
    assert all(orbits)
    assert (rho, cause) == (pytest.approx(2.2, abs=1e-3), Cause.MINUS_ONE)


def test_the_causes_are_counted_over_the_draws():
    draws = [
        compute_stage(M, [0.3, 1.4]).assign_coords(draw=[i]) for i, M in enumerate((REAL, ROTATION, REAL))
    ]
    rates = join_draws(draws).cause_rate.squeeze().to_series()
    assert dict(rates[rates > 0]) == pytest.approx({"minus_one": 2 / 3, "complex_pair": 1 / 3})
