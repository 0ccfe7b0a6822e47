"""Compare ml.forecast with a ridge autoregression that shares no code with it, and measure its intervals.

    ./run python benchmarks/forecasts.py [--cuts COUNT] FILE ...

Each file holds one series. With --cuts, it is also cut off 1 to COUNT horizons before its end, and the coverage is
the fraction of the following rows that lie in the interval of the continuation.
"""

import argparse
import time
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

import mirrorlake as ml
from mirrorlake.checks import Array

LAG_COUNTS, PENALTIES = (1, 2, 4, 8, 13, 25, 50, 100, 200, 400), (1e-6, 1e-3, 1e-1, 1, 10, 100)
LEVELS = (0.5, 0.9)


def compute_reference_error(
    u: Array, start: int, end: int, horizon: int, lag_count: int, is_differenced: bool
) -> Array:
    """For each penalty, the RMS error on u[start:end] of a direct ridge autoregression fitted to u[:start]."""
    x = np.diff(u, prepend=u[0]) if is_differenced else u
    scale = x[:start].std() or 1
    fitted, tested = np.arange(lag_count, start - horizon)[-20_000:], np.arange(start - 1, end - horizon)
    X, X_test = (x[rows[:, None] - np.arange(lag_count)] / scale for rows in (fitted, tested))
    Y, Y_test = (
        u[rows[:, None] + np.arange(1, horizon + 1)] - is_differenced * u[rows, None]
        for rows in (fitted, tested)
    )
    U, s, Vt = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    Z, B = (X_test - X.mean(axis=0)) @ Vt.T, U.T @ (Y - Y.mean(axis=0))
    residuals = ((Z * s / (s**2 + penalty)) @ B + Y.mean(axis=0) - Y_test for penalty in PENALTIES)
    return np.sqrt([np.mean(residual**2) for residual in residuals])


def score_reference(u: Array, start: int, end: int, horizon: int) -> float:
    """The error on u[start:end], with the lags, penalty and differencing that are best on the quarter before."""
    inner = start - max(start // 4, horizon)
    models = list(product([count for count in LAG_COUNTS if count <= (inner - horizon) // 3], (False, True)))
    errors = np.array([compute_reference_error(u, inner, start, horizon, *model) for model in models])
    model, penalty = np.unravel_index(errors.argmin(), errors.shape)
    return compute_reference_error(u, start, end, horizon, *models[model])[penalty] / u[:start].std()


def measure_series(u: Array, cut_count: int) -> dict[str, float]:
    start_time = time.process_time()
    result = ml.forecast(u)
    seconds, split, horizon = time.process_time() - start_time, result.split, len(result.future)
    error = result.scores["reservoir"]
    reference = score_reference(u, split["first_held_out"], split["last_tested"] + 1, horizon)
    row = {"rows": len(u), "error": error, "reference": reference, "ratio": error / reference}
    row |= {"autoregression": result.scores["autoregression"], "seconds": seconds}
    row |= {"weight": result.settings["reservoir_weights"][0], "better": result.verdict.startswith("Better")}
    for end in len(u) - horizon * np.arange(1, cut_count + 1):
        result, truth = ml.forecast(u[:end], horizon), u[end : end + horizon, None]
        for level in LEVELS:
            lower, upper = (bound.to_numpy() for bound in result.get_interval(level))
            key = f"coverage {level:.0%}"
            row[key] = row.get(key, 0) + np.mean((lower <= truth) & (truth <= upper)) / cut_count
    return row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--cuts", type=int, default=0, metavar="COUNT")
    arguments = parser.parse_args()
    series = {path.stem: ml.read_series(path).to_numpy()[:, 0] for path in arguments.paths}
    table = pd.DataFrame([measure_series(u, arguments.cuts) for u in series.values()], list(series))
    print(table.to_string(float_format="{:.3g}".format))
    print(f"ratio: geometric mean {np.exp(np.log(table.ratio).mean()):.2f}, maximum {table.ratio.max():.2f}")
    for name, coverage in table.filter(like="coverage").items():
        print(f"{name}: mean {coverage.mean():.1%}, minimum {coverage.min():.1%}")


if __name__ == "__main__":
    main()
