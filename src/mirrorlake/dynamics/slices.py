"""A slice of starts: the states to which Eq. (1) relaxes from r = 0 under constant inputs on a plane."""

import math
from collections.abc import Sequence

import numpy as np

from mirrorlake.checks import Array
from mirrorlake.continuous.dynamics import Dynamics
from mirrorlake.continuous.lanes import Lanes, map_lane_groups

_RELAXATION = 20  # In units of 1/γ.


def build_slice(signals: Sequence[Array], variables: Sequence[int], grid: int, extent: float) -> Array:
    """Return inputs as (row, column, variable). The first of `variables` changes with the column.

    The two span `extent` times the signals' range, and the others are at the signals' mean.
    """
    u = np.vstack(signals)
    low, high = u[:, variables].min(axis=0), u[:, variables].max(axis=0)
    axes = (low + high) / 2 + np.outer(2 * np.arange(grid) + 1 - grid, extent * (high - low) / (2 * grid))
    inputs = np.tile(u.mean(axis=0), (grid, grid, 1))
    inputs[..., variables] = np.stack(np.meshgrid(*axes.T), axis=-1)
    return inputs


def relax_states(reservoir: Dynamics, inputs: Array, dt: float) -> Array:
    """Return a state for each row of `inputs`."""
    assert reservoir.gamma
    count, sample_count = len(inputs), math.ceil(_RELAXATION / (reservoir.gamma * dt))

    def run_group(group: list[int]) -> list[Array]:
        lanes = Lanes([reservoir] * len(group), dt)
        # Past its end, a signal repeats its last row.
        lanes.listen([inputs[i : i + 1] for i in group], [2] * len(group), sample_count)
        return list(lanes.get_states())

    return np.array(map_lane_groups(run_group, [reservoir] * count, [dt] * count, [None] * count))
