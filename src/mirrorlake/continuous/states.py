"""The response of Eq. (1) to a signal: one state for each sample, from r(0) = 0."""

from collections.abc import Sequence

import numpy as np

from mirrorlake.checks import Array
from mirrorlake.continuous.dynamics import Dynamics
from mirrorlake.continuous.lanes import Lanes, OutputRows, map_lane_groups
from mirrorlake.continuous.segments import fill_states, should_split_signal
from mirrorlake.progress import ProgressCallback, ignore_progress

_CHUNK_ROWS = 2048


def compute_states(
    reservoirs: Sequence[Dynamics],
    signals: Sequence[Array],
    dt: float,
    update_progress: ProgressCallback = ignore_progress,
) -> list[Array]:
    """The states of each reservoir under its signal, as (sample, neuron)."""
    if should_split_signal(reservoirs, signals, dt):
        outputs = [np.zeros((len(u), x.size)) for x, u in zip(reservoirs, signals, strict=True)]
        for out, reservoir, u in zip(outputs, reservoirs, signals, strict=True):
            fill_states(out, reservoir, u, dt, update_progress=update_progress)
        return outputs

    def run_group(group: list[int]) -> list[Array]:
        lanes = Lanes([reservoirs[i] for i in group], dt)
        lengths = np.array([len(signals[i]) for i in group])
        offsets = np.cumsum(lengths) - lengths
        out = np.zeros((lengths.sum(), reservoirs[group[0]].size))
        for row in range(0, lengths.max() - 1, _CHUNK_ROWS):
            counts = np.clip(lengths - 1 - row, 0, _CHUNK_ROWS)
            rows = OutputRows(out, (offsets + row + 1).tolist(), counts.tolist())
            lanes.listen([signals[i] for i in group], [row] * len(group), counts.max(), rows)
            update_progress(int(counts.sum()))
        return np.split(out, offsets[1:])

    return map_lane_groups(run_group, reservoirs, [dt] * len(signals), [None] * len(signals))
