"""The scale of a set of signals, from which the settings that are left out follow.

σⱼ = RELATIVE_SIGMA / spreadⱼ        input_shiftⱼ = −centreⱼ
γ = RELATIVE_GAMMA / (lag · dt)      input_noiseⱼ = RELATIVE_NOISE · deviationⱼ · √lag

The reservoir averages the noise over about `lag` rows, so √lag makes its effect independent of the sampling rate.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mirrorlake import defaults
from mirrorlake.checks import Array

_DECORRELATION = 0.25


class SignalScale(NamedTuple):
    """Each signal counts equally, whatever its length. The arrays have one value for each variable."""

    centre: Array  # The mean. Exactly 0 for mirrored pairs, in any order.
    spread: Array  # The standard deviation of all signals together, or 1 for a constant.
    deviation: Array  # The standard deviation within a signal.
    lag: float  # The rows over which the autocorrelation falls by _DECORRELATION; at least 1.

    @property
    def input_noise(self) -> Array:
        return defaults.RELATIVE_NOISE * math.sqrt(self.lag) * self.deviation


def measure_scale(signals: Sequence[Array]) -> SignalScale:
    """Measure signals of shape (time, variable). The result does not depend on their memory layout."""
    series = [np.ascontiguousarray(u.T) for u in signals]
    # Relative to the first row, so that a constant has no rounding error.
    series, origins = [x - x[:, :1] for x in series], [u[0] for u in signals]
    means = np.add(origins, [x.mean(axis=1) for x in series])
    centre = np.array([math.fsum(column) for column in means.T]) / len(means)
    deviation = np.sqrt(np.mean([x.var(axis=1) for x in series], axis=0))
    spread = np.hypot(deviation, (means - means[0]).std(axis=0))
    standardised = [x[deviation > 0] / deviation[deviation > 0, None] for x in series]
    return SignalScale(centre, np.where(spread > 0, spread, 1), deviation, _find_lag(standardised))


def _find_lag(series: Sequence[Array]) -> float:
    """Solve ⟨(z(t + k) − z(t))²⟩ / 2 = _DECORRELATION for k: double k, then interpolate a power law."""
    lag, previous = 1, 0.0
    while squares := [np.mean((z[:, lag:] - z[:, :-lag]) ** 2) for z in series if z[:, lag:].size]:
        if (value := float(np.mean(squares)) / 2) >= _DECORRELATION:
            return lag / 2 ** (math.log(value / _DECORRELATION, value / previous) if previous else 0)
        lag, previous = 2 * lag, value
    return lag
