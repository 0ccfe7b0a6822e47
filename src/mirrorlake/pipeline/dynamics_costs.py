"""Estimates of the jobs `basins`, `continuation` and `floquet`, as multiples of a step of the closed loop."""

import math

from mirrorlake import limits
from mirrorlake.config.batches import DrawBatches
from mirrorlake.pipeline.costs import Cost, estimate_network_size


def estimate_dynamics_cost(stage: str, draw: DrawBatches) -> Cost:
    point, experiment = draw.points[-1], draw.experiment
    D, signal_count = point.network.variable_count or 3, len(point.signals)
    N, connections = estimate_network_size(draw, point)
    substeps = limits.count_substeps(point.reservoir.gamma or 0, point.reservoir.rho or 0, point.dt)
    samples = getattr(getattr(experiment, stage), "duration", 100) / point.dt
    if stage == "basins" and (options := experiment.basins):
        start_count = options.grid**2
        steps, memory = (start_count + 120) * samples, 24 * start_count * (N + 200) + 4e3 * samples
        disk = 4 * start_count + 8 * options.max_attractors * (N + 1000 * D)
    elif stage == "continuation":
        steps, memory = 16 * signal_count * samples, 64 * 8 * (12 + 3 * D) * samples
        disk = 16 * signal_count * (N + 128 * D)
    else:  # About 50 products with the monodromy matrix, each of two planes in the time of four lanes.
        period = 2 * math.pi / (abs(getattr(point.signals[0].source, "omega", 1)) or 1)
        steps, memory, disk = 400 * signal_count * period / point.dt, 1e3 * N, 8 * signal_count * N
    seconds, count = steps * substeps * (2e-10 * connections + 2e-9 * N), len(draw.points)
    memory += 60 * connections + count * (3 * disk + 16 * D * N)
    return Cost(2.5 + count * seconds, 4e8 + memory, 1e5 + count * disk)
