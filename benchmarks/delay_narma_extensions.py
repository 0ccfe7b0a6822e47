"""Choose the settings of the extended NARMA-10 lines at N = 400: ./run python benchmarks/delay_narma_extensions.py

As in delay_narma_settings.py, each point of a grid is scored by the geometric mean of its validation NRMSE over
eleven draws. They are not the reported draws, and they have no test part.
"""

from dataclasses import fields
from itertools import product

import numpy as np

from mirrorlake.analysis.delay.driving import DrivenLine
from mirrorlake.analysis.delay.tasks import TRAIN, VALIDATION, build_narma_problem
from mirrorlake.analysis.delay.training import compute_mean_nrmse, fit_readout
from mirrorlake.config.delay import Narma
from mirrorlake.config.specs import RegressionLineSpec
from mirrorlake.delay.states import view_states
from mirrorlake.threads import limit_blas_threads

FEEDBACK_GRID = {"output_feedback": [0.03, 0.1], "alpha": [0.4, 0.5, 0.6, 0.7], "beta": [0.01, 0.03, 0.1]}
GRIDS = {
    "delayed input": {
        "input_lag": [9],
        "alpha": [0.75, 0.8, 0.85],
        "beta": [0.01, 0.03],
        "hold": [399, 397, 389],
    },
    "output feedback": FEEDBACK_GRID,
    "both": {"input_lag": [9], **FEEDBACK_GRID},
}
PROBLEMS = {seed: build_narma_problem(200, 3000, 1000, 0, seed) for seed in range(100, 111)}


@limit_blas_threads()
def score_settings(settings):
    errors = []
    for seed, problem in PROBLEMS.items():
        narma, rows = Narma(seed=seed, **settings), np.flatnonzero(problem.part == TRAIN)
        spec = RegressionLineSpec(**{x.name: getattr(narma, x.name) for x in fields(RegressionLineSpec)})
        driven = DrivenLine(problem, spec)
        X = view_states(driven.compute_sequences()[0], narma.nodes, driven.line.hold)
        y = driven.predict_held_out(*fit_readout(X[rows], problem.target[rows], "ridge", narma.ridge))
        errors.append(compute_mean_nrmse(y, problem.target[problem.part == VALIDATION]))
    return np.exp(np.mean(np.log(errors)))


for name, grid in GRIDS.items():
    points = [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]
    print(f"The best three of {len(points)} with {name}:")
    for error, point in sorted(((score_settings(x), x) for x in points), key=lambda entry: entry[0])[:3]:
        print(f"  {error:.4f}  {point}")
