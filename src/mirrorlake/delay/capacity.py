"""The memory capacity of a delay line (Jaeger 2001).

For independent inputs u(t), the capacity at the delay k is

    MC(k) = corr²(u(t − k), wₖ·x(t)),

where wₖ is the least-squares readout. The sum over all k is at most the number of nodes.
"""

import reprlib

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mirrorlake import defaults, limits
from mirrorlake.checks import Array, check_integer
from mirrorlake.delay.line import DelayLine
from mirrorlake.readout.least_squares import solve_least_squares
from mirrorlake.threads import limit_blas_threads

_WASHOUT_LAPS = 1000  # The transient decays as (αL)^laps: to 4·10⁻⁵ at αL = 0.99.


def compute_memory_capacity(
    line: DelayLine,
    max_delay: int,
    *,
    t_train: int = defaults.CAPACITY_SAMPLES,
    t_test: int = defaults.CAPACITY_SAMPLES,
    seed: int = defaults.SEED,
) -> Array:
    """MC(0), …, MC(max_delay), for u uniform on ±1. Delays count samples of u.

    The readouts are fitted on `t_train` samples, and the correlations are measured on the next `t_test`. A value has
    a standard error below 0.8/√t_test, and one that should be 0 is about 1/t_test.
    """
    if not isinstance(line, DelayLine):
        raise ValueError(f"line must be a DelayLine, got {reprlib.repr(line)}")
    if line.variable_count > 1:
        raise ValueError(f"line must have one input variable, got a mask of shape {line.mask.shape}")
    max_delay, seed = check_integer("max_delay", max_delay), check_integer("seed", seed)
    t_train, t_test = check_integer("t_train", t_train), check_integer("t_test", t_test, minimum=10)
    limits.check_capacity_size(line.nodes, line.hold, max_delay, t_train, t_test)
    sample_count, washout = t_train + t_test, max_delay + _WASHOUT_LAPS * line.delay // line.hold
    # Drawn from the last sample backwards, so that max_delay does not change the scored inputs.
    u = np.random.default_rng(seed).uniform(-1, 1, washout + sample_count)[::-1]
    states = line.listen(u)[-sample_count:]
    delayed = sliding_window_view(u, max_delay + 1)[-sample_count:, ::-1]
    with limit_blas_threads():
        w = solve_least_squares(_centre_columns(states[:t_train]), delayed[:t_train])
        y, target = _centre_columns(states[t_train:]) @ w, _centre_columns(delayed[t_train:])
    covariance, variances = np.vecdot(y.T, target.T), np.vecdot(y.T, y.T) * np.vecdot(target.T, target.T)
    return np.divide(covariance**2, variances, out=np.zeros(max_delay + 1), where=variances > 0)


def compute_linear_capacity(nodes: int, alpha: float, max_delay: int) -> Array:
    """MC(k) = (1 − α²) α^(2⌊k/N⌋) of the unmasked line with f(x) = x, for α < 1. Its sum over all k is N."""
    return (1 - alpha**2) * alpha ** (2.0 * (np.arange(max_delay + 1) // nodes))


def _centre_columns(x: Array) -> Array:
    return x - x.mean(axis=0)
