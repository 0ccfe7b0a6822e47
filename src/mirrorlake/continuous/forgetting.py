"""Whether a driven reservoir forgets its start: a second trajectory, from a random state, must join the first."""

from collections.abc import Sequence

import numpy as np

from mirrorlake.checks import Array
from mirrorlake.continuous.diagnostics import MAX_DECAY_TIMES
from mirrorlake.continuous.dynamics import Dynamics
from mirrorlake.continuous.lanes import Lanes

TOLERANCE = 0.02  # Of the root mean square difference between the states, which begins near 0.3.
_CHECK_INTERVAL = 32


def discard_transient(
    lanes: Lanes, reservoirs: Sequence[Dynamics], signals: Sequence[Array], dt: float, step_count: int
) -> list[bool]:
    """Drive `lanes` for the first `step_count` steps. Return whether each forgot its start; True for no steps."""
    probes, row = Lanes(reservoirs, dt), 0
    start = np.random.default_rng(0).uniform(-0.5, 0.5, reservoirs[0].size)
    probes.set_states(np.array([start] * lanes.count))
    end_rows = MAX_DECAY_TIMES / (dt * np.array([x.gamma for x in reservoirs]))
    forgets = np.full(lanes.count, step_count == 0)
    while row < step_count and (is_pending := ~forgets & (row < end_rows)).any():
        count = min(_CHECK_INTERVAL, step_count - row)
        for x in (lanes, probes):
            x.listen(signals, [row] * lanes.count, count)
        differences = np.sqrt(np.mean((lanes.get_states() - probes.get_states()) ** 2, axis=1))
        forgets |= is_pending & (differences < TOLERANCE)
        row += count
    lanes.listen(signals, [row] * lanes.count, step_count - row)
    return forgets.tolist()
