"""Comparison of the forecast's held-out error with the baselines."""

import numpy as np
from numpy.typing import NDArray

from mirrorlake.checks import Array

# "reservoir" is the forecast itself. The baselines follow, simplest first; one that does not apply has NaN errors.
FORECASTERS = ("reservoir", "persistence", "mean", "drift", "seasonal naive", "autoregression")
# One held-out window is a small sample, so a smaller relative improvement is not reported as a gain.
MIN_GAIN = 0.1
_MIN_ERROR = 1e-6  # A baseline with a smaller error is exact, up to rounding and regularisation.
_BASELINE_NAMES = ("persistence", "the mean", "drift", "seasonal naive", "the autoregression")


def compute_scores(errors: Array) -> Array:
    """Each forecaster's root mean square error over the whole horizon, from errors of shape (step, forecaster)."""
    return np.sqrt((errors**2).mean(axis=0))


def _is_gain(error: Array | float, baseline_error: Array) -> NDArray[np.bool_]:
    return np.less(error + _MIN_ERROR, (1 - MIN_GAIN) * baseline_error)


def beats_baselines(errors: Array) -> NDArray[np.bool_]:
    """Whether the forecast improves on the best baseline by MIN_GAIN, from errors of shape (…, forecaster)."""
    return _is_gain(errors[..., 0], np.nanmin(errors[..., 1:], axis=-1))


def format_verdict(errors: Array) -> str:
    """Whether the forecast beats all baselines. If not, it names the simplest that is as good as the best."""
    error, *values = scores = compute_scores(errors)
    baselines = {name: x for name, x in zip(_BASELINE_NAMES, values, strict=True) if not np.isnan(x)}
    span = f"over {len(errors)} steps" if len(errors) > 1 else "one step ahead"
    listed = ", ".join(f"{x:.3g} for {name}" for name, x in baselines.items())
    if beats_baselines(scores):
        return f"Better than all baselines {span}: held-out error {error:.3g}, against {listed}."
    name = next(name for name, x in baselines.items() if not _is_gain(np.nanmin(scores), x))
    margin = f", to within {MIN_GAIN:.0%}" if error < baselines[name] else ""
    sentence = f"No better than {name} {span}{margin}: held-out error {error:.3g}, against {listed}."
    if step_count := int(beats_baselines(errors).cumprod().sum()):
        return f"{sentence} It is ahead of all only up to {step_count} step{'s' * (step_count > 1)}."
    return sentence + " The reservoir added nothing." * bool(error + _MIN_ERROR > 0.99 * scores[-1])
