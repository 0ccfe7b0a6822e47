"""Eq. (29), measured on the states."""

from collections.abc import Sequence

import numpy as np

from mirrorlake.checks import Array
from mirrorlake.continuous.dynamics import Dynamics
from mirrorlake.continuous.lanes import Lanes, map_lane_groups


def compute_asymmetry(
    reservoirs: Sequence[Dynamics], states: Sequence[Array], signals: Sequence[Array], dts: Sequence[float]
) -> list[float]:
    """‖r(t + T/2) + r(t)‖ / ‖r(t)‖, for each state r(t) under a signal that runs from t to t + T/2."""

    def run_group(group: list[int]) -> list[float]:
        lanes = Lanes([reservoirs[i] for i in group], dts[group[0]])
        initial = np.array([states[i] for i in group])
        lanes.set_states(initial)
        lanes.listen([signals[i] for i in group], [0] * len(group), len(signals[group[0]]) - 1)
        pairs = zip(initial, lanes.get_states(), strict=True)
        return [float(np.linalg.norm(a + b) / (np.linalg.norm(a) or 1)) for a, b in pairs]

    return map_lane_groups(run_group, reservoirs, dts, list(map(len, signals)))
