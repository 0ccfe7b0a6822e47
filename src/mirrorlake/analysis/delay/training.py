"""Training of a delay line's weights, DiMarco's Section 2.2, and the scores of its output.

`x` is the states of all series, of shape (series, time, nodes). Each function returns the weights w, the offset
c, the output y on the test part, and scores.
"""

from collections.abc import Callable

import numpy as np

from mirrorlake.analysis.delay.tasks import TEST, TRAIN, VALIDATION, Problem, rank_in_class
from mirrorlake.checks import Array
from mirrorlake.delay.separation import separation
from mirrorlake.delay.states import view_states
from mirrorlake.readout.dantzig import compute_max_delta, dantzig
from mirrorlake.readout.least_squares import solve_least_squares
from mirrorlake.readout.nrmse import compute_nrmse
from mirrorlake.readout.ridge import pack_symmetric, solve_ridge
from mirrorlake.threads import limit_blas_threads

Variables = dict[str, Array | float]  # By their names in the netCDF file.
Loop = Callable[[Array, Array], Array]
FOLDS = 5
RIDGES = (1.0, 1e-2, 1e-4, 1e-6, 1e-8)  # Ties go to the first.
REGRESSION_RIDGES = (1e3, 1e1, 1e-1, 1e-3, 1e-5, 1e-7, 1e-9, 1e-11)


def fit_readout(X: Array, Y: Array, readout: str, ridge: float = 0, delta: float = 0) -> tuple[Array, Array]:
    """w and c of y = Xw + c. The offset c is free of the penalty, and δ is a fraction of its largest value."""
    x, y = X.mean(axis=0), Y.mean(axis=0)
    X, Y = X - x, Y - y
    if readout == "ridge":
        w = _fit_ridge(X, Y, ridge)
    elif readout == "dantzig":
        w = dantzig(X, Y, delta * compute_max_delta(X, Y))
    else:
        w = solve_least_squares(X, Y)
    return w, y - x @ w


def _fit_ridge(X: Array, Y: Array, ridge: float) -> Array:
    """Ridge weights. If rounding in XᵀX exceeds the regulariser, solve from X itself, at three times the cost."""
    try:
        return solve_ridge(pack_symmetric(X.T @ X), Y.T @ X, ridge).T
    except ValueError:
        penalty = np.sqrt(ridge) * np.eye(X.shape[1])
        zeros = np.zeros((len(penalty), Y.shape[1]))
        return solve_least_squares(np.vstack([X, penalty]), np.vstack([Y, zeros]))


@limit_blas_threads()
def train_regression(
    problem: Problem,
    x: Array,
    readout: str,
    ridge: float | None,
    delta: float = 0,
    run_loop: Loop | None = None,
) -> Variables:
    """Scores are NRMSEs, averaged over the outputs. If `ridge` is None, the validation rows choose it.

    With output feedback, x ends with the training, and `run_loop(w, c)` gives the output for the later rows.
    The baseline is a linear shift register with as many taps as the line has nodes: it holds u itself.
    """
    Y, (train, *held_out) = (
        problem.target,
        (np.flatnonzero(problem.part == part) for part in (TRAIN, VALIDATION, TEST)),
    )

    def fit_and_score(
        X: Array, method: str, penalty: float | None, loop: Loop | None = run_loop
    ) -> Variables:
        if penalty is None:
            candidates = REGRESSION_RIDGES if method == "ridge" else [0.0]
            fits = ({**fit_and_score(X, method, value, loop), "ridge_used": value} for value in candidates)
            return min(fits, key=lambda fit: float(fit["validation"]))
        w, c = fit_readout(X[train], Y[train], method, penalty, delta)
        looped = loop(w, c) if loop else None
        outputs = [X[rows] @ w + c if looped is None else looped[rows - len(X)] for rows in held_out]
        validation, test = (compute_mean_nrmse(y, Y[rows]) for y, rows in zip(outputs, held_out, strict=True))
        return _collect_results(w, c, outputs[1], validation, test)

    register = _fill_shift_register(np.atleast_3d(problem.u)[0], x.shape[-1])
    # NARMA's inputs are independent, and need no regulariser. A user's may be collinear.
    register_ridge = min(RIDGES) if problem.inputs is None else None
    dense = ("ridge", "least_squares") if readout == "dantzig" else ()
    return {
        **fit_and_score(x[0], readout, ridge),
        "baseline": fit_and_score(register, "ridge", register_ridge, loop=None)["test"],
        **{f"test_{method}": fit_and_score(x[0], method, ridge)["test"] for method in dense},
    }


def compute_mean_nrmse(y: Array, target: Array) -> float:
    return float(np.mean(list(map(compute_nrmse, y.T, target.T))))


def _fill_shift_register(u: Array, nodes: int) -> Array:
    """The last `nodes` values of the interleaved variables, and at least one of each."""
    taps = max(nodes, u.shape[1])
    return view_states(np.concatenate([np.zeros(taps), u.ravel()]), taps, u.shape[1])


@limit_blas_threads()
def train_classifier(
    problem: Problem, x: Array, readout: str, features: str, ridge: float | None = None, delta: float = 0
) -> Variables:
    """One output for each class; the largest is the prediction. Scores are accuracies.

    `features` is "last" for the state x(M), or "mean" for its mean over time. The validation score is by
    cross-validation within the training set, which also chooses the ridge if `ridge` is None. Separation is that of
    the training set: of the features, and of x(t) at each t.
    """
    n, labels = np.sum(problem.part == TRAIN), problem.target.argmax(axis=1)  # The training set comes first.
    X = x[:, -1] if features == "last" else x.mean(axis=1)
    fold = rank_in_class(labels[:n]) % FOLDS

    def cross_validate(penalty: float) -> float:
        correct_count = 0
        for k in range(fold.max() + 1):
            w, c = fit_readout(X[:n][fold != k], problem.target[:n][fold != k], readout, penalty, delta)
            correct_count += np.sum((X[:n][fold == k] @ w + c).argmax(axis=1) == labels[:n][fold == k])
        return correct_count / n

    candidates = RIDGES if ridge is None and readout == "ridge" else [ridge or 0.0]
    accuracies = {penalty: cross_validate(penalty) for penalty in candidates}
    chosen, validation = max(accuracies.items(), key=lambda pair: pair[1])
    w, c = fit_readout(X[:n], problem.target[:n], readout, chosen, delta)
    y = X[n:] @ w + c
    return {
        **_collect_results(w, c, y, validation, np.mean(y.argmax(axis=1) == labels[n:])),
        "ridge_used": chosen,
        **separation(X[:n], labels[:n])._asdict(),
        **{f"{name}_t": values for name, values in separation(x[:n], labels[:n])._asdict().items()},
    }


def _collect_results(w: Array, c: Array, y: Array, validation: float, test: float) -> Variables:
    return {"w": w, "c": c, "y": y, "kept": w.any(axis=1).sum(), "validation": validation, "test": test}
