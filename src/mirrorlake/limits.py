"""Limits on the input. The papers use N = 1000, 3 variables and 56,550 samples."""

import math
from collections.abc import Iterable

MAX_NEURONS = 1_000_000
MAX_TRAINED_NEURONS = 20_000  # XXᵀ grows as N²: 6.4 GB here.
MAX_FACTORED_FEATURES = (
    10_000  # Factoring needs an unpacked copy of XXᵀ: 0.8 GB here. Larger sums stay as they are.
)
MAX_CONNECTIONS = 200_000_000
MAX_VARIABLES = 1_000
MAX_SAMPLES = 100_000_000
MIN_FITTED_ROWS = 10
MIN_SINGLE_BETA = 1e-12  # For each neuron and row. Rounding changes the readout by up to 1 % there.
MAX_MAGNITUDE = 1e100
MAX_SUBSTEPS = 10_000
MAX_SWEEP_POINTS = 10_000
MAX_SWEPT_SETTINGS = 6
MAX_STARTS = 10_000  # Of the valid times of one model on one signal.
MAX_DRAWS = 100_000
MAX_STATE_VALUES = 1_000_000_000  # Of one array of states: 8 GB.
MAX_BASIN_SAMPLES = 10_000_000_000  # Of all starts together; none is stored.
MAX_ATTRACTORS = 256
MAX_MULTIPLIERS = 100
MAX_LINE_STEPS = 250_000_000  # Of one delay line in the workflow: 2 GB, on disk and in memory.
MAX_CAPACITY_ELEMENTS = 200_000_000  # Of the states and delayed inputs of one memory capacity: 1.6 GB.


def check_connections(size: int, density: float) -> None:
    if density * size**2 > MAX_CONNECTIONS:
        raise ValueError(
            f"size {size} at density {density:g} gives {density * size**2:.3g} connections; "
            f"the limit is {MAX_CONNECTIONS:,}"
        )


def check_fitted_rows(row_count: int, t_listen: float) -> None:
    if row_count < MIN_FITTED_ROWS:
        raise ValueError(
            f"too few rows to fit: {row_count} after t_listen = {t_listen:g}; the minimum is {MIN_FITTED_ROWS}"
        )


def check_beta(
    beta: float, precision: str, size: int, row_counts: Iterable[int], weights: Iterable[float]
) -> None:
    """Rounding errors in XXᵀ grow with its trace, and so with the size and the weighted rows. β must exceed them."""
    row_count = sum(w * w * n for w, n in zip(weights, row_counts, strict=True))
    if precision == "single" and beta < (minimum := float(f"{MIN_SINGLE_BETA * size * row_count:.0e}")):
        raise ValueError(
            f"beta = {beta:g} is too small for precision 'single': with {size} neurons and these training times, "
            f"rounding errors would set the readout. Raise beta to {minimum:g}, or set precision to 'double'."
        )


def count_substeps(gamma: float, rho: float, dt: float) -> int:
    """Runge–Kutta steps h for each sample: the fewest with γh ≤ 1/2 and γh (1 + ρ) ≤ 2.

    The Jacobian's eigenvalues lie within about γ(1 + ρ) of 0, and the method is stable up to 2.78/h.
    The paper's settings have γτ ≤ 0.1, and take one step.
    """
    step_count = gamma * dt * max(2, (1 + rho) / 2)
    if step_count > MAX_SUBSTEPS:
        raise ValueError(
            f"gamma = {gamma:g}, dt = {dt:g} and rho = {rho:g} need {step_count:.3g} steps for each "
            f"sample; the limit is {MAX_SUBSTEPS:,}. gamma is a rate, in the time unit of dt."
        )
    return max(1, math.ceil(step_count - 1e-9))


def count_classified_samples(duration: float, dt: float) -> int:
    """round(duration / dt), which must suffice to tell the kind of an attractor."""
    if not 100 <= (count := round(min(duration / dt, 1e18))) <= 1_000_000:
        raise ValueError(f"duration must be 100 to 1,000,000 steps of dt = {dt:g}, got {duration:g}")
    return count


def check_basin_samples(start_count: int, duration: float, dt: float) -> None:
    if (sample_count := start_count * count_classified_samples(duration, dt)) > MAX_BASIN_SAMPLES:
        raise ValueError(
            f"{start_count:,} starts of duration = {duration:g} come to {sample_count:,} samples; "
            f"the limit is {MAX_BASIN_SAMPLES:,}"
        )


def check_line_steps(series_count: int, sample_count: int, nodes: int, hold: int) -> None:
    if (step_count := series_count * (nodes + sample_count * hold)) > MAX_LINE_STEPS:
        raise ValueError(
            f"{series_count * sample_count:,} samples, each held for {hold} steps, take {step_count:,} steps; "
            f"the limit is {MAX_LINE_STEPS:,}. Lower `hold` or `nodes`."
        )


def check_capacity_size(nodes: int, hold: int, max_delay: int, t_train: int, t_test: int) -> None:
    if t_train < 2 * nodes:
        raise ValueError(f"t_train must be at least 2 × nodes = {2 * nodes}, got {t_train}")
    if (element_count := (t_train + t_test) * (nodes + max_delay + 1)) > MAX_CAPACITY_ELEMENTS:
        raise ValueError(
            f"(t_train + t_test) × (nodes + max_delay + 1) must be at most {MAX_CAPACITY_ELEMENTS:,}, got "
            f"{element_count:,} with t_train = {t_train}, t_test = {t_test}, nodes = {nodes}, max_delay = {max_delay}"
        )
    check_line_steps(1, max_delay + t_train + t_test, nodes, hold)
