"""The memory capacity of one line of an experiment."""

import numpy as np

from mirrorlake.checks import Array
from mirrorlake.config import specs
from mirrorlake.delay.capacity import compute_linear_capacity, compute_memory_capacity
from mirrorlake.delay.drawing import draw_line


def measure_capacity(spec: specs.CapacitySpec) -> dict[str, Array | float]:
    """`linear_capacity` is NaN for a line that has no linear counterpart of that closed form."""
    settings = dict(vars(spec))
    options = {key: settings.pop(key) for key in ("max_delay", "t_train", "t_test")}
    line = draw_line(**settings)
    capacity = compute_memory_capacity(line, seed=spec.seed, **options)
    linear = np.full_like(capacity, np.nan)
    if line.mask.size == 1 and not line.modified and line.alpha < 1:
        linear = compute_linear_capacity(line.nodes, line.alpha, spec.max_delay)
    return {
        "capacity": capacity,
        "linear_capacity": linear,
        "total_capacity": capacity.sum(),
        "node_count": line.nodes,
        "mask_length": line.hold,
    }
