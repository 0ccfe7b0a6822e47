"""The data for the figures of a delay-line experiment, aggregated over all its lines."""

from collections.abc import Mapping, Sequence

import numpy as np
import xarray as xr

from mirrorlake.analysis.delay.tasks import TEST, TRAIN, Problem, rank_in_class
from mirrorlake.checks import Array
from mirrorlake.config import specs
from mirrorlake.readout.nrmse import compute_nrmse
from mirrorlake.threads import limit_blas_threads

Rows = Sequence[Mapping[str, Array | float]]
_SHOWN_STEPS, _SHOWN_SERIES = 150, 4


def collect_scores(rows: Rows, sweep: specs.Sweep, vector_dimension: str = "output") -> xr.Dataset:
    """Each score over (draw, swept settings), from one row for each line in that order, with its spread.

    In a sweep of `readout`, the scores that only some readouts have are left out.
    """
    data, shape = xr.Dataset(coords=sweep), (-1, *map(len, sweep.values()))
    for name, first in rows[0].items():
        if any(name not in row for row in rows):
            continue
        values = np.reshape([row[name] for row in rows], (*shape, *np.shape(first)))
        dimensions = *sweep, *[vector_dimension] * np.ndim(first)
        minimum, median, maximum = np.quantile(values, [0, 0.5, 1], axis=0)
        data[name] = ("draw", *dimensions), values
        data[f"{name}_median"] = dimensions, median
        data[f"{name}_range"] = ("end", *dimensions), np.array([minimum, maximum])
    return data


def summarise_capacities(rows: Rows, draws: Sequence[int], sweep: specs.Sweep) -> xr.Dataset:
    """The memory capacities of all lines, over (draw, swept settings, delay)."""
    data = collect_scores(rows, sweep, "delay")
    return data.assign_coords(draw=list(draws), delay=np.arange(data.sizes["delay"]))


def find_best_point(data: xr.Dataset, higher_is_better: bool) -> int:
    """The sweep point with the best median validation score, counted along the flattened grid."""
    validation = data["validation_median"].values
    return int(validation.argmax() if higher_is_better else validation.argmin())


def summarise_regression(problem: Problem, line: Mapping[str, Array]) -> xr.Dataset:
    """The start of one line's test output, with its target. A user's outputs have names, and each its own error."""
    shown = {"y": line["y"], "target": problem.target[problem.part == TEST]}
    data = xr.Dataset({name: (("time", "output"), values[:_SHOWN_STEPS]) for name, values in shown.items()})
    if problem.inputs is None:
        return data.squeeze("output")
    errors = list(map(compute_nrmse, shown["y"].T, shown["target"].T))
    return data.assign(output_error=("output", errors)).assign_coords(output=list(problem.outputs))


def summarise_classification(problem: Problem, line: Mapping[str, Array]) -> xr.Dataset:
    """Some training series, one line's separation over time, and its confusion matrix."""
    labels, test = problem.target.argmax(axis=1), problem.part == TEST
    shown = (rank_in_class(labels) < _SHOWN_SERIES) & ~test
    confusion = np.zeros((len(problem.outputs),) * 2, int)
    np.add.at(confusion, (labels[test], line["y"].argmax(axis=1)), 1)
    return xr.Dataset(
        {
            "u": (("series", "time"), problem.u[shown]),
            "u_class": ("series", labels[shown]),
            "confusion": (("output", "answer"), confusion),
            **{name: ("time", line[name]) for name in ("C_d_t", "C_v_t", "Sep_t")},
        },
        {"output": list(problem.outputs)},
    )


@limit_blas_threads()
def compute_baselines(problem: Problem) -> dict[str, float]:
    """Test accuracies of the nearest training series by Euclidean distance, and of the commonest class."""
    labels, train = problem.target.argmax(axis=1), problem.part == TRAIN
    u_train = problem.u[train]
    half_squares = np.sum(u_train**2, axis=1) / 2
    blocks = np.array_split(problem.u[~train], 1 + np.sum(~train) // 256)
    nearest = np.concatenate([(half_squares - block @ u_train.T).argmin(axis=1) for block in blocks])
    return {
        "baseline": float(np.mean(labels[train][nearest] == labels[~train])),
        "majority": float(np.mean(np.bincount(labels[train]).argmax() == labels[~train])),
    }


def correlate_sep_with_accuracy(data: xr.Dataset) -> xr.Dataset:
    """Pearson's r between Sep and test accuracy: `r` over all lines, `r_at_KEY` with that swept setting controlled
    for, and `r_controlled` with all of them.

    A control assumes no form of a setting's effect: each line counts by how it differs from the mean of the lines
    that share its value. An r with zero variance is undefined, and is omitted.
    """
    pair, axes = data[["Sep", "test"]], set(map(str, data["test"].dims))
    controls: dict[str, set[str]] = {
        "r": axes,
        **{f"r_at_{key}": axes - {key} for key in axes - {"draw"}},
        "r_controlled": {"draw"},
    }
    result = (pair - pair.mean("draw")).rename(Sep="Sep_residual", test="test_residual")
    for name, dims in sorted(controls.items()):
        x, y = (values.values.ravel() for values in (pair - pair.mean(sorted(dims))).values())
        if min(np.ptp(x), np.ptp(y)) > 1e-12:
            result[name] = np.corrcoef(x, y)[0, 1]
    return result
