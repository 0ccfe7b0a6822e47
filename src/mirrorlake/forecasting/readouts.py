"""The readouts of a forecast, and forecasts from the state at any input row.

One ridge regression, Eq. (5), fits W_h q(r(t)) ≈ v(t + h) for h = 0, …, horizon. W_0 is the paper's W_out, and
closes the loop of Eq. (8), which is best where the series samples a smooth flow finely. The others give the
direct forecast, which never feeds its own errors back, and is best where the series is noisy or coarse.
"""

from collections.abc import Sequence

import numpy as np

from mirrorlake.checks import Array
from mirrorlake.continuous.closed_loop import PredictionJob, PredictionResult, run_predictions
from mirrorlake.continuous.dynamics import Dynamics
from mirrorlake.forecasting.scaling import Scaling
from mirrorlake.forecasting.series import RawSeries
from mirrorlake.forecasting.settings import Settings
from mirrorlake.forecasting.split import RowIndices
from mirrorlake.readout.blending import Blend
from mirrorlake.readout.features import Features
from mirrorlake.readout.sums import Accumulator

_CHUNK_ROWS = 1024


class Readouts:
    """The sums over the training rows of all series. Use it with BLAS on one thread."""

    def __init__(
        self,
        s: Settings,
        reservoir: Dynamics,
        scaling: Scaling,
        samples: Sequence[RawSeries],
        r: Sequence[Array],
    ) -> None:
        self._reservoir, self._dt, self._scaling = reservoir, s.dt, scaling
        self._features = Features(s.features == "square", bool(s.bias))
        width, steps = self._features.get_width(reservoir.size), np.arange(samples[0].split.horizon + 1)
        self._blend = Blend([series.weight for series in samples])
        for i, (series, states) in enumerate(zip(samples, r, strict=True)):
            accumulator, v = Accumulator(width, len(steps) * reservoir.inputs), scaling.scale_values(series.u)
            fitted = np.arange(series.split.train_start, series.split.test_start - series.split.horizon)
            for start in range(0, len(fitted), _CHUNK_ROWS):
                rows = fitted[start : start + _CHUNK_ROWS]
                Y = v[rows[:, None] + steps].reshape(len(rows), -1)
                accumulator.add_rows(self._compute_features(states[rows]), Y)
            self._blend.add_part(i, accumulator.finalise_sums())

    def solve_weights(self, beta: float) -> Array:
        """W_h, as (h, column, feature)."""
        W = self._blend.solve_weights(beta, overwrite=False)
        return W.reshape(-1, self._reservoir.inputs, W.shape[1])

    def predict(self, W: Array, method: str, u: Array, states: Array, origins: RowIndices) -> Array:
        """The rows of u that follow each origin, as (origin, step, column)."""
        if method == "direct":
            v_hat = np.tensordot(self._compute_features(states[origins]), W[1:], (1, 2))
        else:
            v_hat = np.array([run.u_hat for run in self.close_loop(W, states[origins], len(W) - 1)])
        # Extrapolation is unreliable, so clip to the range of the past input, widened by that range on each side.
        v = self._scaling.scale_values(u)
        low, high = (bound.accumulate(v)[origins, None] for bound in (np.minimum, np.maximum))
        return self._scaling.unscale_forecasts(np.clip(v_hat, 2 * low - high, 2 * high - low), u[origins])

    def close_loop(self, W: Array, states: Array, rows: int, exponents: int = 0) -> list[PredictionResult]:
        """Eq. (8) with W_0, from each state."""
        readout = self._features.split_weights(W[0], self._reservoir.size)
        jobs = [PredictionJob(self._reservoir, *readout, r, self._dt, rows, exponents) for r in states]
        return run_predictions(jobs)

    def _compute_features(self, states: Array) -> Array:
        X = np.empty((len(states), self._features.get_width(self._reservoir.size)))
        X[:, : self._reservoir.size] = states
        self._features.fill_columns(X, self._reservoir.size)
        return X
