"""The periodic response of Eq. (1) to a signal of period T: a fixed point of the map G(r) = Φ_T(r).

If u(t + T/2) = −u(t), the symmetric response r(t + T/2) = −r(t) is a fixed point of the half-period map
G(r) = −Φ_{T/2}(r). The squares of its multipliers are those of Φ_T, and one that passes −1 breaks the symmetry.
"""

import math

import numpy as np

from mirrorlake.checks import Array
from mirrorlake.continuous.dynamics import Dynamics
from mirrorlake.continuous.lanes import Lanes
from mirrorlake.dynamics.multipliers import compute_multipliers
from mirrorlake.dynamics.newton import Product, solve_newton
from mirrorlake.dynamics.periodic_orbit import PeriodicOrbit, to_double_precision

# In open loop the kernel drives the tangent planes with the input too. This factor rounds that term away.
_TANGENT_SCALE = 2.0**400
_HISTORY_ROWS = 2  # The interpolation of the input looks back this far.
_TRANSIENT = 100  # In units of 1/γ.


def find_driven_orbit(
    reservoir: Dynamics, u: Array, dt: float, state: Array | None, count: int, half_period: bool
) -> PeriodicOrbit:
    """`u` is one period, without its end. `state` is a guess at row 0; without one, the response from r = 0 is."""
    reservoir, step_count, sign = to_double_precision(reservoir), len(u), 1
    if half_period:
        assert reservoir.input_shift is not None
        _check_antisymmetry(u + reservoir.input_shift)
        step_count, sign = len(u) // 2, -1
    window = u.take(np.arange(-_HISTORY_ROWS, step_count + 1), axis=0, mode="wrap")

    def apply_map(r: Array, tangent: Array | None = None) -> Array:
        """Return G(r), or ∂G/∂r applied to `tangent`."""
        lanes = Lanes([reservoir], dt, plane := int(tangent is not None))
        lanes.set_states(r[None])
        if tangent is not None:
            lanes.set_states(_TANGENT_SCALE * tangent.reshape(1, -1), plane)
        lanes.listen([window], [_HISTORY_ROWS], step_count)
        return sign * lanes.get_states(plane)[0] / _TANGENT_SCALE**plane

    def linearise_map(r: Array) -> tuple[Array, Product]:
        return apply_map(r) - r, lambda v: apply_map(r, v) - v

    if state is None:
        assert reservoir.gamma
        state = np.zeros(reservoir.size)
        for _ in range(math.ceil(_TRANSIENT / (reservoir.gamma * dt * step_count))):
            state = apply_map(state)
    r = solve_newton(linearise_map, state)
    multipliers = compute_multipliers(lambda v: apply_map(r, v), len(r), count)
    return PeriodicOrbit(r, len(u) * dt, multipliers, is_autonomous=False)


def _check_antisymmetry(u: Array) -> None:
    if len(u) % 2:
        raise ValueError(f"half_period needs a signal with an even number of rows, got {len(u)}")
    if (error := np.abs(u + np.roll(u, len(u) // 2, axis=0)).max()) > 1e-6 * np.abs(u).max():
        raise ValueError(
            f"half_period needs u(t + T/2) = −u(t) for the signal plus input_shift, got a mismatch of {error:.3g}"
        )
