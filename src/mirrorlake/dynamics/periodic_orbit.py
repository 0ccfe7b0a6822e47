"""What the orbits of the closed loop and of the driven reservoir share."""

from dataclasses import dataclass, field, replace

import numpy as np

from mirrorlake.checks import Array
from mirrorlake.continuous.dynamics import Dynamics
from mirrorlake.dynamics.multipliers import Multipliers


@dataclass(frozen=True, eq=False)
class PeriodicOrbit:
    """A state on the orbit, the period, and the largest multipliers by falling modulus."""

    state: Array = field(repr=False)
    period: float
    multipliers: Multipliers
    is_autonomous: bool  # Then one multiplier is 1: that of a shift along the orbit.

    @property
    def is_stable(self) -> bool:
        """Whether all multipliers, apart from that of a shift along the orbit, are inside the unit circle."""
        multipliers = self.multipliers
        if self.is_autonomous and (distances := np.abs(multipliers - 1)).min() < 1e-3:
            multipliers = np.delete(multipliers, distances.argmin())
        return bool((np.abs(multipliers) < 1).all())


def to_double_precision(x: Dynamics) -> Dynamics:
    """Return Eq. (1) in double precision, which Newton's tolerance needs."""
    return replace(x, precision="double")
