"""A series with its split, and the errors of forecasts into its held-out part."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from mirrorlake import limits
from mirrorlake.checks import Array, check_integer, check_number
from mirrorlake.forecasting.split import RowIndices, Split

_WARM_UP_ROWS = 500  # The transient of the slowest reservoir in the search grid.


class RawSeries(NamedTuple):
    """u = factor × source + offset, where the source is in the units of its file."""

    u: Array
    split: Split
    is_measured: NDArray[np.bool_]  # False for the rows that were filled by interpolation.
    first_negative_row: RowIndices  # Of each column of the source; the number of rows if there is none.
    weight: float = 1  # Its factor in Eq. (13).
    input_noise: Array | None = None  # Added to the scaled input during training.
    factor: Array | float = 1.0
    offset: Array | float = 0.0

    @classmethod
    def from_frame(cls, frame: pd.DataFrame, split: Split) -> "RawSeries":
        """Raise a ValueError if `frame` is too wide, out of range, or constant in the training rows."""
        u, start, end = frame.to_numpy(), split.train_start, split.split_validation().test_start
        check_integer("the number of columns", u.shape[1], maximum=limits.MAX_VARIABLES)
        check_number("the largest value", abs(u).max(), maximum=limits.MAX_MAGNITUDE)
        if not (ranges := np.ptp(u[start:end], axis=0)).any():
            raise ValueError(f"the series is constant in rows {start + 1} to {end} (training)")
        check_number("the range of a column", ranges[ranges > 0].min(), minimum=1 / limits.MAX_MAGNITUDE)
        is_measured = ~frame.index.isin(frame.attrs.get("filled_rows", ()))
        return cls(u, split, is_measured, np.where(u.min(axis=0) < 0, (u < 0).argmax(axis=0), len(u)))

    @property
    def training(self) -> Array:
        return self.u[: self.split.test_start]

    def crop_rows(self) -> "RawSeries":
        """A copy without the unused rows, with the split's indices shifted accordingly."""
        train_start, test_start, end, horizon = self.split
        rows = slice(start := max(0, train_start - _WARM_UP_ROWS), end)
        split = Split(train_start - start, test_start - start, end - start, horizon)
        noise = None if self.input_noise is None else self.input_noise[rows]
        cropped = self._replace(u=self.u[rows], split=split, is_measured=self.is_measured[rows])
        return cropped._replace(input_noise=noise, first_negative_row=self.first_negative_row - start)

    def restore_units(self, u: Array) -> Array:
        return (u - self.offset) / self.factor + 0.0  # The sum turns −0 into 0.


class Window:
    """The true values after up to `origin_count` origins of the tested part. A filled row is neither a target
    nor an origin, as it was interpolated from a later row.
    """

    def __init__(self, series: RawSeries, origin_count: int) -> None:
        self.series, split = series, series.split
        self.origins: RowIndices = split.select_origins(origin_count, series.is_measured)
        rows = self.origins[:, None] + np.arange(1, split.horizon + 1)
        self.truth, self.is_scored = series.u[rows], series.is_measured[rows, None]
        if not (counts := self.is_scored.sum(axis=0)).all():
            raise ValueError(
                f"too many of the {split.test_end - split.test_start} rows of a test or validation window are "
                f"filled: no forecast of step {counts.argmin() + 1} can be scored. Change held_out or t_train"
            )
        if not (varies := np.ptp(series.training, axis=0) > 0).any():
            raise ValueError(f"the series is constant in its first {split.test_start} training rows")
        self._factors = 1 / (np.where(varies, series.training.var(axis=0), np.inf) * varies.sum() * counts)

    def compute_mean_squares(self, u_hat: Array | float) -> Array:
        """Mean square errors as (step, column), in variances of the training part and divided by the number of
        varying columns, so that their sum over the columns is a mean. A constant column has 0.
        """
        residuals = (u_hat - self.truth) * self.is_scored
        return np.einsum("osc,osc->sc", residuals, residuals) * self._factors
