"""Follow an attractor along a list of models: each run starts where that of the model before it ended."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import xarray as xr
from numpy.typing import ArrayLike

from mirrorlake import limits
from mirrorlake.checks import Array
from mirrorlake.continuous import arguments
from mirrorlake.continuous.closed_loop import PredictionJob
from mirrorlake.continuous.model import Model, Start
from mirrorlake.continuous.tracing import map_job_groups, trace_group
from mirrorlake.dynamics import classification
from mirrorlake.dynamics.kinds import Kind
from mirrorlake.dynamics.summary import describe_sets
from mirrorlake.io.long_names import add_long_names
from mirrorlake.progress import show_progress
from mirrorlake.threads import limit_blas_threads

EXTREMUM_COUNT = 64
# Added between two models, relative to the resolution. Without it, a run would stay on a set that has become unstable.
_PERTURBATION = 0.05


class Branch(NamedTuple):
    """`signals` holds, for each model, those with which its attractor is compared."""

    models: Sequence[Model]
    start: Start
    signals: Sequence[Sequence[Array]]


def continue_attractor(
    models: list[Model], start: Start, duration: float, signals: ArrayLike | list[ArrayLike] | None = None
) -> xr.Dataset:
    """Follow the attractor that `models[0]` reaches from `start`. For the other direction, reverse the list.

    Each model runs for `duration` to settle, and as long again to be measured. It gets the `kind`, `period`,
    `lyapunov`, `state` and `signal_index` of `find_attractors`, and the last local `maxima` and `minima` of û.
    """
    model_list = arguments.ensure_list("models", models, Model)
    if (
        len(shapes := {classification.check_model("models", x, duration).w_linear.shape for x in model_list})
        > 1
    ):
        raise ValueError(f"models must all have the same (inputs, size), got {sorted(shapes)}")
    if (sample_count := sum(round(duration / x.dt) for x in model_list)) > limits.MAX_SAMPLES:
        raise ValueError(
            f"{len(model_list):,} models of duration = {duration:g} come to {sample_count:,} samples; "
            f"the limit is {limits.MAX_SAMPLES:,}"
        )
    us = classification.check_signals(signals, model_list[0].reservoir.inputs)
    return follow_branches([Branch(model_list, start, [us] * len(model_list))], duration)[0]


@limit_blas_threads()
def follow_branches(branches: Sequence[Branch], duration: float) -> list[xr.Dataset]:
    """The branches settle side by side. The models of one branch are then measured side by side."""
    resolution = classification.compute_resolution(*(x.models[0].last_states for x in branches))
    settled: list[list[PredictionJob]] = [[] for _ in branches]
    sample_count = sum(round(duration / model.dt) for x in branches for model in x.models)
    with show_progress("continuing", sample_count) as update_progress:
        for k in range(max(len(x.models) for x in branches)):
            active, jobs = [i for i, x in enumerate(branches) if k < len(x.models)], []
            for i in active:
                model, start = branches[i].models[k], branches[i].start
                if k:
                    noise = np.random.default_rng(k).standard_normal(model.reservoir.size)
                    start = settled[i][-1].state + _PERTURBATION * resolution * noise
                jobs.append(model._build_job(duration, start, 0))
            no_directions = np.empty((len(jobs[0].state), 0))
            traces = map_job_groups(lambda group, P=no_directions: trace_group(group, P), jobs)  # type: ignore[misc]
            for i, job, trace in zip(active, jobs, traces, strict=True):
                settled[i].append(job._replace(state=trace.last_state))
            update_progress(sum(job.sample_count for job in jobs))
    return [_measure_branch(x, jobs, resolution) for x, jobs in zip(branches, settled, strict=True)]


def _measure_branch(branch: Branch, jobs: Sequence[PredictionJob], resolution: float) -> xr.Dataset:
    parts = []
    for first in range(0, len(jobs), 64):  # Bounds the memory.
        sets = classification.trace_sets(jobs[first : first + 64], resolution)
        classification.classify_sets(sets)
        indices = list(map(classification.match_signal, sets, branch.signals[first:]))
        part = describe_sets("model", sets, indices, branch.models[0])
        for name, sign in (("maxima", 1), ("minima", -1)):
            series = (x.u_hat[-1:] if x.kind is Kind.FIXED_POINT else x.u_hat for x in sets)
            values = [[sign * find_maxima(sign * column) for column in u_hat.T] for u_hat in series]
            part[name] = ("model", "variable", "extremum"), values
        parts.append(part)
    return add_long_names(xr.concat(parts, "model").assign_coords(model=np.arange(len(jobs))))


def find_maxima(x: Array) -> Array:
    """Return the last local maxima, each from the parabola through three samples, or else the last sample.

    NaN fills the rest of EXTREMUM_COUNT values.
    """
    k = 1 + np.flatnonzero((x[1:-1] > x[:-2]) & (x[1:-1] >= x[2:]))[-EXTREMUM_COUNT:]
    slope, curvature = x[k + 1] - x[k - 1], (x[k + 1] - x[k]) + (x[k - 1] - x[k])
    maxima = x[k] - slope**2 / (8 * curvature) if k.size else x[-1:]
    return np.pad(maxima, (0, EXTREMUM_COUNT - len(maxima)), constant_values=np.nan)
