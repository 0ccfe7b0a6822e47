"""Prediction intervals from the held-out errors e of each column.

The half width at step h is s_h Q t_ν / z. Here s_h is the root mean square of e at that step, and Q is the `level`
quantile of |e| / s_h over all steps. The ratio of Student's quantile to the normal one widens the interval for a
small sample: forecasts overlap, so origins that span n rows give only ν = 1 + n / h independent errors.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import ndtri, stdtrit

from mirrorlake.checks import Array, check_number
from mirrorlake.forecasting.split import RowIndices

LEVEL = 0.9  # Of the intervals in files and figures.


class HeldOutErrors(NamedTuple):
    magnitudes: Array  # |e| as (origin, step, column); NaN where the row was filled.
    origins: RowIndices

    def compute_half_widths(self, level: float) -> Array:
        """As (step, column)."""
        if check_number("level", level, greater_than=0) >= 1:
            raise ValueError(f"level must be below 1, got {level!r}")
        s, p = np.sqrt(np.nanmean(self.magnitudes**2, axis=0)), (1 + level) / 2
        Q = np.nanquantile(self.magnitudes / np.where(s > 0, s, 1), level, axis=(0, 1))
        degrees = 1 + np.ptp(self.origins) / np.arange(1, len(s) + 1)
        return s * Q * stdtrit(degrees, p)[:, None] / ndtri(p)

    def measure_coverage(self, level: float) -> float:
        """The fraction of the errors in the second half of the held-out rows that lie within intervals from
        the first half. NaN if a half is too short for the horizon.
        """
        targets = self.origins[:, None] + 1 + np.arange(self.magnitudes.shape[1])
        middle = (self.origins[0] + targets.max()) // 2
        earlier = np.where((targets <= middle)[..., None], self.magnitudes, np.nan)
        later = self.magnitudes[self.origins >= middle]
        if np.isnan(earlier).all(axis=0).any() or np.isnan(later).all():
            return np.nan
        widths = HeldOutErrors(earlier, self.origins[targets[:, -1] <= middle]).compute_half_widths(level)
        return float((later <= widths)[~np.isnan(later) & (widths > 0)].mean()) if widths.any() else np.nan
