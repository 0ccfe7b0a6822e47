"""The naive forecasts of u(t + h): persistence u(t), the training mean, drift u(t) + h (u(t) − u(0)) / t, and
seasonal naive u(t + h − P ⌈h / P⌉) for a period P.
"""

import numpy as np

from mirrorlake.checks import Array
from mirrorlake.forecasting.split import RowIndices

MAX_PERIOD = 2000


def predict_baselines(u: Array, training: Array, origins: RowIndices, horizon: int) -> dict[str, Array]:
    """Forecasts that broadcast to (origin, step, column). A column without a period has P = 1."""
    t, h, last = origins[:, None, None], np.arange(1, horizon + 1)[:, None], u[origins, None]
    forecasts = {"persistence": last, "mean": training.mean(axis=0), "drift": last + h * (last - u[0]) / t}
    if (periods := np.array([find_period(x) for x in training.T])).max() > 1:
        forecasts["seasonal naive"] = u[t - (-h % periods), np.arange(u.shape[1])]
    return forecasts


def find_period(x: Array) -> int:
    """The lag P ≥ 2 at which the variance V(P) of x(t + P) − x(t) has its first minimum within 50 % of the
    lowest. It must be below half of the mean of V at the shorter lags; otherwise there is no period, and P = 1.
    """
    n, variance, x = len(x), x.var(), x - x.mean()
    lags = np.arange(1, min(n // 3, MAX_PERIOD) + 2)
    products = np.fft.irfft(abs(np.fft.rfft(x, 2 * n)) ** 2)[lags]
    head, tail = (np.cumsum([y, y**2], axis=1)[:, n - 1 - lags] / (n - lags) for y in (x, x[::-1]))
    V = head[1] + tail[1] - 2 * products / (n - lags) - (head[0] - tail[0]) ** 2
    V = np.maximum(V, 1e-12 * variance)  # Rounding errors have no period.
    is_minimum = (V[1:-1] <= np.minimum(V[:-2], V[2:])) & (V[1:-1] < 0.5 * (V.cumsum() / lags)[:-2])
    minima = 1 + np.flatnonzero(is_minimum)
    return int(lags[minima[V[minima] <= 1.5 * V[minima].min()][0]]) if len(minima) else 1
