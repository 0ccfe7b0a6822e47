"""Conversion between a series in its original units and the reservoir's input."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mirrorlake.checks import Array
from mirrorlake.forecasting.series import RawSeries


class Scaling(NamedTuple):
    """v = (u − centre) / spread, where u is the series or, if `differenced`, its first difference."""

    differenced: bool
    centre: Array
    spread: Array
    max_input: Array  # The largest |v| in the training parts.
    muted: Sequence[int] = ()  # The indices of the columns for which v = 0.

    @classmethod
    def from_training(cls, samples: Sequence[RawSeries], differenced: bool) -> "Scaling":
        """One scaling for all samples, which preserves the offsets between them.

        Differences are not centred, so that a readout of zero is persistence. A constant column becomes 0.
        """
        parts = [np.diff(x.training, axis=0) if differenced else x.training for x in samples]
        centre = np.mean([u[0] + (u - u[0]).mean(axis=0) for u in parts], axis=0) * (not differenced)
        spread = np.sqrt(np.mean([((u - centre) ** 2).mean(axis=0) for u in parts], axis=0))
        spread = np.where(spread > 0, spread, 1)
        return cls(differenced, centre, spread, abs(np.concatenate(parts) - centre).max(axis=0) / spread)

    def scale_values(self, u: Array) -> Array:
        v = ((np.diff(u, axis=0, prepend=u[:1]) if self.differenced else u) - self.centre) / self.spread
        v[:, list(self.muted)] = 0
        return v

    def unscale_forecasts(self, v_hat: Array, last: Array) -> Array:
        """Forecasts of shape (origin, step, column), given the series' value at each origin."""
        u_hat = v_hat * self.spread + self.centre
        return last[:, None] + u_hat.cumsum(axis=1) if self.differenced else u_hat
