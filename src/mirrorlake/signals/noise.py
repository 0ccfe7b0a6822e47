"""Input noise: Gaussian noise that drives the reservoir in training, and is not part of the target."""

from collections.abc import Sequence

import numpy as np

from mirrorlake.checks import Array


def draw_input_noise(signals: Sequence[Array], standard_deviation: float | Array, seed: int) -> list[Array]:
    """Return independent noise for each signal. A signal that is the exact negative of an earlier one gets that
    one's noise, negated, so that the pair stays symmetric. A longer signal's noise begins as the shorter one's did.
    """
    noises, unpaired = [], dict[int, float]()
    for i, u in enumerate(signals):
        mirrors = (j for j in unpaired if np.array_equal(-u[: len(signals[j])], signals[j][: len(u)]))
        stream = next(mirrors, i)
        # The sign follows the signal's, so that training on −u alone mirrors training on u.
        own_sign = np.sign(u.flat[np.argmax(u != 0)]) or 1
        sign = -unpaired.pop(stream) if stream < i else unpaired.setdefault(i, own_sign)
        generator = np.random.default_rng(
            np.random.SeedSequence(seed, spawn_key=[2, stream] if stream else [])
        )
        noises.append(standard_deviation * (sign * generator.standard_normal(u.shape)))
    return noises
