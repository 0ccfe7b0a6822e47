"""The summary of all lines of a delay-line experiment."""

from collections.abc import Callable
from functools import cache

import numpy as np
import xarray as xr

from mirrorlake.analysis.delay import summary
from mirrorlake.analysis.delay.tasks import Problem
from mirrorlake.config import specs
from mirrorlake.io.groups import Group

EntryReader = Callable[[specs.Address], Group]


def summarise_lines(
    settings: specs.DelayAnalysisSettings,
    read_signals: EntryReader,
    read_readout: EntryReader,
    read_scores: EntryReader,
) -> xr.Dataset:
    """Return the scores of all lines, and the details of the first draw at the best sweep point."""

    @cache
    def describe_problem(address: specs.Address) -> dict[str, float]:
        problem = Problem(**read_signals(address))
        if settings.is_classification:
            return summary.compute_baselines(problem)
        return {"diverged": problem.diverged}

    rows = [{**read_scores(readout), **describe_problem(signals)} for signals, readout in settings.lines]
    data = summary.collect_scores(rows, settings.sweep).assign_coords(draw=settings.draws)
    signals, readout = settings.lines[best := summary.find_best_point(data, settings.is_classification)]
    problem, line = Problem(**read_signals(signals)), read_readout(readout)
    parts = [data, xr.Dataset({"w": (("node", "output"), line["w"])})]
    if settings.is_classification:
        parts += [summary.summarise_classification(problem, line), summary.correlate_sep_with_accuracy(data)]
    else:
        diverged = sum(describe_problem(address)["diverged"] for address in dict(settings.lines))
        parts += [summary.summarise_regression(problem, line), xr.Dataset({"diverged_inputs": diverged})]
    merged = xr.merge(parts)
    return merged.assign_coords(time=np.arange(merged.sizes["time"])).assign_attrs(best=best)
