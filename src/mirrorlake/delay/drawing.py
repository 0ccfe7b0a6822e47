"""The delay line of an experiment, with its drawn mask and bias."""

from typing import Any

import numpy as np

from mirrorlake.delay.line import DelayLine


def draw_line(
    *,
    nodes: int,
    alpha: float,
    seed: int,
    hold: int = 0,
    alpha_spread: float = 0,
    mask_mean: float = 0,
    mask_spread: float = 1,
    bias: float = 0,
    bias_spread: float = 0,
    variable_count: int = 1,
    **options: Any,
) -> DelayLine:
    """α, the mask and the bias are uniform on their mean ± their spread. Each input variable has its own mask.

    A hold of 0 stands for K = D − 1. With K = D each node is fed back only its own state; with K = D − 1 it
    receives its neighbour's, so that each node mixes the recent samples differently.
    """
    K = hold or max(1, DelayLine(nodes, **options).delay - 1)
    # The spawn key makes these draws independent of those of the inputs, which have the same seed.
    rng = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=[1]))
    m, b = rng.uniform(-1, 1, (2, K))
    alpha += alpha_spread * rng.uniform(-1, 1)
    if variable_count > 1:  # Drawn last, so that a further variable changes no other value.
        m = np.vstack([m, rng.uniform(-1, 1, (variable_count - 1, K))]).T
    return DelayLine(
        nodes,
        alpha=alpha,
        mask=mask_mean + mask_spread * m,
        bias=bias + bias_spread * b,
        **options,
    )
