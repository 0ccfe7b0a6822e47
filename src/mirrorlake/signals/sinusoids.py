"""A classification task: noisy sinusoids, of one period for each class."""

from collections.abc import Sequence

import numpy as np

from mirrorlake.io.labelled import LabelledSeries


def generate_sinusoids(
    periods: Sequence[float], count: int, length: int, noise: float, rng: np.random.Generator
) -> LabelledSeries:
    """`count` series of each class, u(t) = sin(2πt/P + φ) + noise·ξ(t), and their labels.

    ξ is standard normal, and φ is uniform on ±π/4: with any phase, all class means would be equal.
    """
    P = np.repeat(periods, count)
    phase = rng.uniform(-np.pi / 4, np.pi / 4, len(P))
    clean = np.sin(2 * np.pi * np.arange(1, length + 1) / P[:, None] + phase[:, None])
    noisy = clean + noise * rng.normal(size=clean.shape)
    return LabelledSeries(list(noisy), [f"period {period:g}" for period in P])
