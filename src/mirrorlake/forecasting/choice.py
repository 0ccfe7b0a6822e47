"""Grid search for the settings of a forecast, validated on the end of the training part."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np

from mirrorlake.checks import Array
from mirrorlake.continuous.dynamics import Dynamics
from mirrorlake.continuous.states import compute_states
from mirrorlake.forecasting.autoregression import predict_autoregression
from mirrorlake.forecasting.readouts import Readouts
from mirrorlake.forecasting.scaling import Scaling
from mirrorlake.forecasting.series import RawSeries, Window
from mirrorlake.forecasting.settings import DERIVED_SETTINGS, METHODS, Settings
from mirrorlake.forecasting.split import MAX_TRAIN_ROWS
from mirrorlake.forecasting.weights import WEIGHTS, choose_weights
from mirrorlake.progress import show_progress
from mirrorlake.threads import limit_blas_threads

GAMMAS = (0.03, 0.1, 0.4, 1.5)  # Per row.
GRID = {"differenced": (False, True), "gamma": GAMMAS, "rho": (0.5, 0.95), "sigma": (0.1, 0.5, 1.5)}
BETAS = (1e-7, 1e-5, 1e-3, 1e-1, 10.0, 1e4)
SEARCH_SIZE, SEARCH_ROWS, FULL_SIZE, CANDIDATE_COUNT = 200, 8000, 1000, 3
# Factors on the validation error: a closed loop that is accurate from some origins can diverge from others.
PENALTY = {"direct": 1.0, "closed loop": 1.3}
_ORIGIN_COUNT, _PROBED_COLUMNS = 64, 4
Scores = dict[Settings, list[float]]  # Of the forecast; then of the reservoir alone, which breaks ties.


@limit_blas_threads()
def choose_settings(samples: Sequence[RawSeries], **fixed: Any) -> Settings:
    """The best settings for `samples`, of which only the training parts are read. `fixed` ones are not searched.

    A small reservoir evaluates the full grid, with all columns as input or, if that is better at one point, a single
    one. The best candidates are tried again without the input of the columns that the reservoir does not forecast
    and, for long series, with a larger reservoir.
    """
    samples = [x._replace(u=x.training, input_noise=None) for x in samples]
    fixed = {name: value for name, value in fixed.items() if name not in DERIVED_SETTINGS}
    if all(any(np.array_equal(-x.u, y.u) for y in samples) for x in samples):
        fixed = {"input_shift": 0.0, "bias": False, **fixed}  # Mirrored pairs keep their symmetry.
    if fixed.get("method") == "closed loop":  # Summing differences would accumulate the errors.
        fixed = {"differenced": False, "autoregression": False, **fixed}
    size = np.clip(sum(len(x.u) for x in samples) // 400 * 100, SEARCH_SIZE, FULL_SIZE)
    large = Settings().replace(**{"size": size, **fixed})
    small = large.replace(size=SEARCH_SIZE) if large.size > SEARCH_SIZE else large
    grid = GRID | {"gamma": [x / large.dt for x in GAMMAS]} | {x: [fixed[x]] for x in GRID if x in fixed}

    def list_best(scores: Scores, base: Settings) -> list[Settings]:
        ranking = sorted(scores, key=scores.__getitem__)
        points = (base.replace(**{name: getattr(s, name) for name in (*GRID, "muted")}) for s in ranking)
        return list(dict.fromkeys(points))[:CANDIDATE_COUNT]

    validation, columns = _Validation(samples, SEARCH_ROWS, fixed), range(samples[0].u.shape[1])
    if small.autoregression and len(columns) > 1:  # Side columns can hide all that the reservoir could gain.
        masks = [(), *(tuple(j for j in columns if j != k) for k in columns[:_PROBED_COLUMNS])]
        scores = validation.score_points([small.replace(gamma=grid["gamma"][-1], muted=x) for x in masks])
        small = small.replace(muted=min(scores, key=lambda s: scores[s][0]).muted)
    points = [small.replace(**dict(zip(grid, values, strict=True))) for values in product(*grid.values())]
    scores = validation.score_points(points)
    weights = min(scores, key=scores.__getitem__).reservoir_weights
    if any(weights) and (muted := tuple(j for j, w in enumerate(weights) if not w)):
        scores |= validation.score_points([s._replace(muted=muted) for s in list_best(scores, small)])
    if large.size > SEARCH_SIZE:
        validation = _Validation(samples, MAX_TRAIN_ROWS, fixed)
        bases = [large] if fixed.keys() & {"size", "density"} else [large, small]
        scores = {s: x for base in bases for s, x in validation.score_points(list_best(scores, base)).items()}
    return min(scores, key=scores.__getitem__)


class _Validation:
    """The validation windows in the latest `max_rows` training rows, with the autoregression's forecasts."""

    def __init__(self, samples: Sequence[RawSeries], max_rows: int, fixed: dict[str, Any]) -> None:
        max_rows //= len(samples)
        samples = [x._replace(split=x.split.limit_training(max_rows).split_validation()) for x in samples]
        self._scalings = {mode: Scaling.from_training(samples, mode) for mode in (False, True)}
        self._samples = [x.crop_rows() for x in samples if x.weight]
        # One validation window of a short series is too small a sample, so the preceding one is a second fold.
        earlier = [x._replace(split=x.split.split_validation()) for x in self._samples]
        is_short = all(2 * x.split.horizon < x.split.test_start - x.split.train_start < 1500 for x in earlier)
        folds = [self._samples, earlier][
            : 1 + (is_short and all(np.ptp(x.training, 0).any() for x in earlier))
        ]
        self._folds = [[Window(x, _ORIGIN_COUNT) for x in fold] for fold in folds]
        self._linear = {x: predict_autoregression(x.series, x.origins) for fold in self._folds for x in fold}
        self._row_count = sum(x.split.test_end - x.split.test_start for fold in folds for x in fold)
        self._betas = [fixed["beta"]] if "beta" in fixed else BETAS
        self._methods = [fixed["method"]] if "method" in fixed else METHODS

    def score_points(self, points: list[Settings]) -> Scores:
        """Score each point, all of one size, with each beta and method."""
        network, scores = points[0].draw_network(self._samples[0].u.shape[1]), Scores()
        row_count = sum(len(x.u) for x in self._samples)
        batch_size = 6 if points[0].size <= SEARCH_SIZE else 1  # A batch shares SIMD lanes.
        with show_progress("choosing settings", len(points) * row_count) as update_progress:
            for group in (points[k : k + batch_size] for k in range(0, len(points), batch_size)):
                reservoirs = [s.build_reservoir(network) for s in group]
                scalings = [self._scalings[s.differenced]._replace(muted=s.muted) for s in group]
                inputs = [[scaling.scale_values(x.u) for scaling in scalings] for x in self._samples]
                responses = [compute_states(reservoirs, vs, group[0].dt) for vs in inputs]
                for s, reservoir, scaling, *r in zip(group, reservoirs, scalings, *responses, strict=True):
                    scores |= self._score_readouts(s, reservoir, scaling, r)
                    update_progress(row_count)
        if not scores:
            raise ValueError(
                f"beta must be larger, as XXᵀ + βI is numerically singular, got {points[0].beta}"
            )
        return scores

    def _score_readouts(self, s: Settings, reservoir: Dynamics, scaling: Scaling, r: list[Array]) -> Scores:
        """A score is the mean logarithm of the error over the windows and the steps ahead."""
        methods = self._methods[:1] if s.differenced else self._methods  # "direct", unless `method` is fixed.
        squares, scores = defaultdict(list), {}
        for fold in self._folds:
            readouts = Readouts(s, reservoir, scaling, [window.series for window in fold], r)
            for beta in self._betas:
                try:
                    W = readouts.solve_weights(beta)
                except ValueError:  # XXᵀ + βI is numerically singular.
                    continue
                for method, (x, states) in product(methods, zip(fold, r, strict=True)):
                    u_hat = readouts.predict(W, method, x.series.u, states, x.origins)
                    errors = [x.compute_mean_squares(w * u_hat + (1 - w) * self._linear[x]) for w in WEIGHTS]
                    factors = PENALTY[method] ** (2 * WEIGHTS[:, None, None])
                    squares[s._replace(beta=beta, method=method)].append(factors * errors + 1e-24)
        for key, values in squares.items():
            if len(values) == len(self._linear):
                combined = alone = np.array(values)[:, -1]
                if s.autoregression:
                    w, k, combined = choose_weights(np.array(values), self._row_count)
                    key = key._replace(reservoir_weights=tuple(w.tolist()), reservoir_steps=tuple(k.tolist()))
                scores[key] = [np.log(x.sum(axis=2)).mean() for x in (combined, alone)]
        return scores
