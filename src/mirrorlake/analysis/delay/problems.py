"""The problem that a delay-line experiment's settings and files describe."""

import logging
import warnings
from collections.abc import Sequence

import numpy as np

from mirrorlake.analysis.delay.classes import build_class_problem, split_train_test
from mirrorlake.analysis.delay.tasks import Problem, build_narma_problem
from mirrorlake.config import specs
from mirrorlake.io.labelled import read_labelled
from mirrorlake.signals.sinusoids import generate_sinusoids


def build_problem(spec: specs.ProblemSpec, paths: Sequence[str]) -> Problem:
    """`paths` are a regression's input and target, or a classification's file and its test file if it has one."""
    if isinstance(spec, specs.RegressionSpec):
        return _read_regression(spec, paths)
    if isinstance(spec, specs.NarmaSpec):
        if (problem := build_narma_problem(**vars(spec))).diverged:
            logging.warning(
                f"NARMA-10 diverged for {problem.diverged} input(s) of seed {spec.seed}, now replaced."
            )
        return problem
    if x := spec.sinusoids:
        rng = np.random.default_rng(spec.data_seed)
        train, test = (generate_sinusoids(x.periods, n, x.length, x.noise, rng) for n in (x.train, x.test))
        return build_class_problem(train, test)
    parts = [read_labelled(path, decimal=spec.decimal, encoding=spec.encoding) for path in paths]
    try:
        train, test = parts if len(parts) == 2 else split_train_test(parts[0], spec.data_seed)
        return build_class_problem(train, test)
    except ValueError as error:
        raise ValueError(f"{paths[0]}: {error}") from None


def _read_regression(spec: specs.RegressionSpec, paths: Sequence[str]) -> Problem:
    # These import pandas, which the other problems do not need.
    from mirrorlake.analysis.delay.regression import build_regression_problem
    from mirrorlake.io.series import read_series

    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as caught:
        u, target = (read_series(path, **x.options) for path, x in zip(paths, spec.sources, strict=True))
    for message in dict.fromkeys(str(warning.message) for warning in caught):
        logging.warning("mirrorlake: %s", message)
    try:
        return build_regression_problem(u, target, spec)
    except ValueError as error:
        raise ValueError(f"{' and '.join(dict.fromkeys(paths))}: {error}") from None
