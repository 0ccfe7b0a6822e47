"""Choose the settings of the NARMA-10 line at N = 400: ./run python benchmarks/delay_narma_settings.py

Each point of a grid is scored by the geometric mean of its validation NRMSE over eleven draws. They are not
the draws of the figure, and they have no test part.
Then the best point is changed in one way at a time.
"""

from itertools import product

import numpy as np

from mirrorlake.analysis.delay.tasks import TRAIN, VALIDATION, build_narma_problem
from mirrorlake.analysis.delay.training import fit_readout
from mirrorlake.delay.drawing import draw_line
from mirrorlake.readout.nrmse import compute_nrmse
from mirrorlake.threads import limit_blas_threads

GRID = {
    "alpha": [0.75, 0.8, 0.85, 0.9],
    "beta": [0.003, 0.01, 0.03],
    "bias_spread": [0.2, 0.4, 0.6],
    "mask_mean": [0, 1, 2],
}
CHANGES = [
    {"ridge": 1e-10},
    {"mask_mean": 0},
    {"hold": 400},
    {"hold": 133, "alpha": 0.65},
    {"mask_spread": 0},
    {"bias_spread": 0},
    {"bias_spread": 0, "bias": 0.1},
]
PROBLEMS = {seed: build_narma_problem(200, 3000, 1000, 0, seed) for seed in range(100, 111)}


@limit_blas_threads()
def score(ridge=1e-13, **settings):
    errors = []
    for seed, (u, Y, part, *_) in PROBLEMS.items():
        X = draw_line(nodes=400, seed=seed, **settings).listen(u[0])
        w, c = fit_readout(X[part == TRAIN], Y[part == TRAIN], "ridge", ridge)
        errors.append(compute_nrmse((X[part == VALIDATION] @ w + c)[:, 0], Y[part == VALIDATION, 0]))
    return np.exp(np.mean(np.log(errors)))


points = [dict(zip(GRID, values, strict=True)) for values in product(*GRID.values())]
ranking = sorted(((score(**point), point) for point in points), key=lambda entry: entry[0])
print("The best five:")
for error, point in ranking[:5]:
    print(f"  {error:.4f}  {point}")
print("The best, changed:")
for change in CHANGES:
    print(f"  {score(**ranking[0][1] | change):.4f}  {change}")
