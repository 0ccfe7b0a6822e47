"""Follow a driven orbit along ρ. Its stability ends at the first root of ln |μ₁(ρ)|, which Brent's method finds."""

import math
from collections.abc import Callable, Sequence

from scipy.optimize import brentq

from mirrorlake.checks import Array
from mirrorlake.dynamics.kinds import Cause
from mirrorlake.dynamics.periodic_orbit import PeriodicOrbit

Orbit = PeriodicOrbit | None  # None where Newton's method found none.
Solver = Callable[[float, Array | None], Orbit]  # From ρ and a guess of the state.
_RHO_TOLERANCE = 2e-4
_MAX_LOG_MODULUS = 0.1  # At a root. Beyond it, the orbit has ended or Newton's method has jumped to another.


def follow_orbit(
    rhos: Sequence[float], solve_orbit: Solver, until_unstable: bool
) -> tuple[list[Orbit], float, Cause]:
    """Return the orbits at the rising `rhos`, each found from the one before, and where and how the stability ends."""
    orbits: list[Orbit] = []
    critical_rho, cause = math.nan, Cause.ABOVE_SWEEP
    for k, rho in enumerate(rhos):
        previous = orbits[-1] if k else None
        orbit = solve_orbit(rho, previous.state if previous else None)
        if cause is Cause.ABOVE_SWEEP and not (orbit and orbit.is_stable):
            cause = Cause.BELOW_SWEEP
            if k:
                known = {rhos[k - 1]: previous, rho: orbit}
                critical_rho, cause = _locate_crossing(known, solve_orbit)
                orbit = known[rho]
        orbits.append(orbit)
        if until_unstable and cause is not Cause.ABOVE_SWEEP:
            break
    return orbits, critical_rho, cause


def _locate_crossing(known: dict[float, Orbit], solve_orbit: Solver) -> tuple[float, Cause]:
    """`known` holds a stable orbit, and at a larger ρ an unstable one or none. The orbits that are found are added."""
    low, high = known

    def solve_from_nearest(rho: float) -> Orbit:
        guesses = {x: orbit.state for x, orbit in known.items() if orbit and (orbit.is_stable or known[high])}
        return solve_orbit(rho, guesses[min(guesses, key=lambda x: abs(x - rho))])

    def compute_log_modulus(rho: float) -> float:
        if rho not in known:
            known[rho] = solve_from_nearest(rho)
        return math.log(max(abs(orbit.multipliers[0]), 1e-300)) if (orbit := known[rho]) else 1.0

    rho = brentq(compute_log_modulus, low, high, xtol=_RHO_TOLERANCE)
    if (
        not known[high] and high - rho < 2 * _RHO_TOLERANCE
    ):  # The step from `low` may just have been too long.
        known[high] = orbit = solve_from_nearest(high)
        if orbit and orbit.is_stable:
            return math.nan, Cause.ABOVE_SWEEP
    if abs(compute_log_modulus(rho)) > _MAX_LOG_MODULUS or not (orbit := known[rho]):
        return rho, Cause.ORBIT_LOST
    mu = orbit.multipliers[0]
    return rho, Cause.COMPLEX_PAIR if mu.imag else Cause.MINUS_ONE if mu.real < 0 else Cause.PLUS_ONE
