"""The public `score` function."""

from typing import NamedTuple

from numpy.typing import ArrayLike

from mirrorlake.analysis import reconstruction
from mirrorlake.analysis.verdict import judge_prediction
from mirrorlake.checks import check_array
from mirrorlake.continuous import arguments
from mirrorlake.io.labels import resolve_dt


class _Measures(NamedTuple):
    reconstructed: bool
    distance: float  # Between the two attractors, relative to the size of the true one.
    valid_time: float


class Score(_Measures):
    """A tuple of three values, with the attributes `verdict` and `reason` beside them."""

    verdict = ""  # "reconstructed", "failed" or "undecided".
    reason = ""  # The check that failed, or "too short".

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}, verdict={self.verdict!r}, reason={self.reason!r})"


def score(prediction: ArrayLike, truth: ArrayLike, dt: float | None = None) -> Score:
    """Compare a prediction with the true signal at the same times. Labelled columns are matched by name."""
    u = check_array("truth", truth, ndim=(1, 2))
    u = u.reshape(len(u), -1)
    u_hat = arguments.check_signal("prediction", prediction, u.shape[1])
    names, expected = _get_column_names(prediction), _get_column_names(truth)
    if names != expected and set(names) & set(expected):
        if set(names) != set(expected) or len(set(names)) < len(names):
            raise ValueError(f"prediction must have the columns of truth, {expected}, got {names}")
        u_hat = u_hat[:, [names.index(name) for name in expected]]
    dt = resolve_dt([prediction, truth], dt)
    valid_time = reconstruction.compute_valid_time(u_hat, u[: len(u_hat)], u, dt)
    outcome = judge_prediction(u_hat, u)
    result = Score(outcome.verdict == "reconstructed", reconstruction.compute_distance(u_hat, u), valid_time)
    result.verdict, result.reason = outcome.verdict, outcome.reason
    return result


def _get_column_names(u: object) -> list[object]:
    """The column labels of a DataFrame or a two-dimensional DataArray; none for other types."""
    if len(dimensions := list(getattr(u, "dims", ()))) == 2:
        return list(getattr(u, "indexes", {}).get(dimensions[1], ()))
    return list(getattr(u, "columns", ()))
