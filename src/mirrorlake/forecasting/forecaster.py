"""The forecast w û_reservoir + (1 − w) û_autoregression: its test on the held-out rows, and its continuation."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mirrorlake.checks import Array
from mirrorlake.continuous.network import Network
from mirrorlake.continuous.states import compute_states
from mirrorlake.forecasting.autoregression import predict_autoregression
from mirrorlake.forecasting.baselines import predict_baselines
from mirrorlake.forecasting.intervals import HeldOutErrors
from mirrorlake.forecasting.readouts import Readouts
from mirrorlake.forecasting.scaling import Scaling
from mirrorlake.forecasting.series import RawSeries, Window
from mirrorlake.forecasting.settings import MAX_NEURONS, Settings
from mirrorlake.forecasting.split import MAX_TRAIN_ROWS, RowIndices, Split
from mirrorlake.forecasting.verdict import FORECASTERS
from mirrorlake.threads import limit_blas_threads

MAX_STATES = 250_000_000  # Rows × neurons: 2 GB.
ORIGIN_COUNT, LYAPUNOV_ROWS = 500, 10_000
_EXAMPLE_COUNT, _MEMORY_ROWS = 3, 30


class HeldOutResult(NamedTuple):
    errors: Array  # (step, forecaster)
    residuals: HeldOutErrors
    examples: Array  # The last few consecutive forecasts, as (row, column).
    W_out: Array  # (column, feature). Of a direct forecast, the readout for one step ahead.
    exponents: Array  # Of the closed loop, from the end of the training part.


class Forecaster:
    def __init__(self, s: Settings, network: Network, samples: Sequence[RawSeries]) -> None:
        self._settings, self._reservoir, self._samples = s, s.build_reservoir(network), samples
        self.scaling = Scaling.from_training(samples, s.differenced)._replace(muted=s.muted)

    @limit_blas_threads()
    def evaluate_held_out(self, exponents: int = 0) -> list[HeldOutResult]:
        """Fit the training rows of all series, and forecast into the held-out rows of each."""
        samples = [series.crop_rows() for series in self._samples]
        readouts, W, states = self._fit_readouts(samples)
        results = []
        for series, r in zip(samples, states, strict=True):
            (_, test_start, test_end, H), window = series.split, Window(series, ORIGIN_COUNT)
            last = np.arange(test_end - 1 - H, test_start - 2, -H)[:_EXAMPLE_COUNT][::-1]
            both = self._predict_rows(readouts, W, series, r, np.append(window.origins, last))
            (u_hat, linear), (examples, _) = np.split(both, [-len(last)], axis=1)
            forecasts = predict_baselines(series.u, series.training, window.origins, H)
            forecasts |= {"reservoir": u_hat, "autoregression": linear}
            squares = [window.compute_mean_squares(forecasts.get(name, np.nan)) for name in FORECASTERS]
            magnitudes = np.where(window.is_scored, abs((u_hat - window.truth) / series.factor), np.nan)
            spectrum, W_out = np.empty(0), W[int(self._settings.method == "direct")]
            if exponents:
                [(_, spectrum)] = readouts.close_loop(W, r[[test_start - 1]], LYAPUNOV_ROWS, exponents)
            errors, residuals = np.sqrt(np.sum(squares, axis=2)).T, HeldOutErrors(magnitudes, window.origins)
            results.append(HeldOutResult(errors, residuals, np.vstack(examples), W_out, spectrum))
        return results

    @limit_blas_threads()
    def continue_series(self) -> list[Array]:
        """Refit with the held-out rows included, and forecast from the last row, as (step, column)."""
        extended = []
        for series in self._samples:
            train_start, test_start, _, horizon = series.split
            split = Split(train_start, len(series.u), len(series.u), horizon)
            split = split.limit_training(max(MAX_TRAIN_ROWS, test_start - train_start))
            extended.append(series._replace(split=split).crop_rows())
        readouts, W, states = self._fit_readouts(extended)
        return [
            self._predict_rows(readouts, W, series, r, np.array([len(r) - 1]))[0][0]
            for series, r in zip(extended, states, strict=True)
        ]

    def _predict_rows(
        self, readouts: Readouts, W: Array, series: RawSeries, r: Array, origins: RowIndices
    ) -> Array:
        """The forecast and that of the autoregression alone, as (2, origin, step, column)."""
        s, linear = self._settings, predict_autoregression(series, origins)
        u_hat = readouts.predict(W, s.method, series.u, r, origins)
        if s.autoregression:
            # The reservoir was not validated on inputs beyond twice the largest in training, so there w = 0.
            is_outlier = (abs(self.scaling.scale_values(series.u)) > 2 * self.scaling.max_input).any(axis=1)
            is_trusted = np.convolve(is_outlier, np.ones(_MEMORY_ROWS))[origins, None, None] == 0
            w = is_trusted * (np.arange(u_hat.shape[1])[:, None] < s.reservoir_steps) * s.reservoir_weights
            u_hat = w * u_hat + (1 - w) * linear
        has_floor = s.nonnegative & (origins[:, None, None] < series.first_negative_row)
        both = np.array([u_hat, linear])
        return np.where(has_floor & (series.restore_units(both) < 0), series.offset, both)

    def _fit_readouts(self, samples: Sequence[RawSeries]) -> tuple[Readouts, Array, list[Array]]:
        s, rows = self._settings, sum(len(series.u) for series in samples)
        if s.size > (max_size := min(MAX_NEURONS, MAX_STATES // rows)):
            raise ValueError(f"size must be at most {max_size} to train on {rows} rows, got {s.size}")
        reservoirs, scale_values = [self._reservoir] * len(samples), self.scaling.scale_values
        noisy = [scale_values(x.u) + (0 if x.input_noise is None else x.input_noise) for x in samples]
        r = compute_states(reservoirs, noisy, s.dt)
        readouts = Readouts(s, self._reservoir, self.scaling, samples, r)
        if any(series.input_noise is not None for series in samples):
            r = compute_states(reservoirs, [scale_values(x.u) for x in samples], s.dt)
        return readouts, readouts.solve_weights(s.beta), r
