"""A direct ridge autoregression of each column on its own past.

A model with p lags fits u(t + h) ≈ c_h + Σₖ a_hk u(t − k), k < p, for each step h; a differenced one fits
u(t + h) − u(t) to the last p differences. Selecting one model overfits the validation, so all are averaged, with
weights ∝ e⁻¹², where e is the geometric mean of a model's mean square errors in the folds of a rolling validation.
"""

from collections.abc import Iterator
from itertools import pairwise, product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mirrorlake.checks import Array
from mirrorlake.forecasting.series import RawSeries
from mirrorlake.forecasting.split import RowIndices, Split

LAG_COUNTS = (1, 2, 4, 8, 13, 25, 53, 110, 200, 400)
PENALTIES = np.array([1e-7, 1e-2, 1, 10, 100])
FOLD_BOUNDS = (0.7, 0.8, 0.9, 1)  # Fractions of the training rows.
_WEIGHT_EXPONENT, _CHUNK_ROWS, _FOLD_ORIGINS, _EPSILON = -12, 1024, 64, 1e-30


def predict_autoregression(series: RawSeries, origins: RowIndices) -> Array:
    """The forecasts from `origins` as (origin, step, column), fitted to the training part."""
    training, H = series.training, series.split.horizon
    centre = training[0] + (training - training[0]).mean(axis=0)
    spread = np.where(np.ptp(training, axis=0) > 0, training.std(axis=0), 1)
    z, bounds = ((series.u - centre) / spread).T, np.multiply(FOLD_BOUNDS, len(training) - H).astype(int)
    max_lags = np.clip((bounds[0] - H) // 2, 1, max(25, LAG_COUNTS[-1] // len(z)))
    mean, log_sum = np.zeros(1), np.array(-np.inf)
    for lag_count, differenced in product([p for p in LAG_COUNTS if p <= max_lags], (False, True)):
        for errors, z_hat in _fit_models(series, z, bounds, lag_count, differenced, origins):
            log_weights = _WEIGHT_EXPONENT * np.log(errors + _EPSILON).mean(axis=0)
            log_sum = np.logaddexp(log_sum, log_weights)
            mean = mean + np.exp(log_weights - log_sum) * (z_hat - mean)
    return mean.transpose(1, 2, 0) * spread + centre


def _fit_models(
    series: RawSeries, z: Array, bounds: RowIndices, p: int, differenced: bool, origins: RowIndices
) -> Iterator[tuple[Array, Array]]:
    """For each penalty, the errors as (fold, column, 1, 1) and the forecasts as (column, origin, step)."""
    H, x = series.split.horizon, np.diff(z, prepend=z[:, :1]) if differenced else z
    x = x / np.sqrt((x[:, : series.split.test_start] ** 2).mean(axis=1, keepdims=True) + _EPSILON)
    lags = sliding_window_view(np.pad(x, ((0, 0), (p - 1, 0)), "edge"), p, axis=1)
    targets, base = sliding_window_view(z[:, 1:], H, axis=1), z[..., None] * differenced
    XXt, XYt = np.zeros((len(z), p + 1, p + 1)), np.zeros((len(z), p + 1, H))

    def build_features(rows: RowIndices) -> Array:
        return np.concatenate([lags[:, rows], np.ones((len(z), len(rows), 1))], axis=2)

    def extend_fit(start: int, end: int) -> Array:
        for first in range(max(start, p - 1 + differenced), end, _CHUNK_ROWS):
            X = build_features(rows := np.arange(first, min(first + _CHUNK_ROWS, end)))
            XXt[:] += X.mT @ X
            XYt[:] += X.mT @ (targets[:, rows] - base[:, rows])
        return np.linalg.solve(XXt + PENALTIES[:, None, None, None] * np.eye(p + 1), XYt)

    errors, end = [], 0
    for first, last in pairwise(bounds):
        W = extend_fit(end, end := first - H + 1)  # The last target is the fold's first origin.
        rows = Split(0, first + 1, last + H, H).select_origins(_FOLD_ORIGINS, series.is_measured)
        squares = (build_features(rows) @ W + base[:, rows] - targets[:, rows]) ** 2
        errors.append(
            (squares * series.is_measured[rows[:, None] + 1 + np.arange(H)]).sum((2, 3), keepdims=True)
        )
    X, W = build_features(origins), extend_fit(end, bounds[-1])
    return zip(np.stack(errors, axis=1), (X @ weights + base[:, origins] for weights in W), strict=True)
