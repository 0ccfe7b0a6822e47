"""The delay line's public functions at three sizes: ./run python benchmarks/delay_functions.py

Each row is in milliseconds, the best of three calls, at a tenth of the usual size, at it, and at ten times it.
"""

import tempfile
import timeit
from pathlib import Path

import numpy as np

import mirrorlake as ml
from mirrorlake.io.labelled import read_labelled
from mirrorlake.readout.least_squares import solve_least_squares
from mirrorlake.signals import narma

rng = np.random.default_rng(0)
directory = tempfile.TemporaryDirectory()
line, masked = ml.DelayLine(100), ml.DelayLine(100, alpha=0.8, beta=0.1, mask=rng.normal(size=99), bias=0.1)


def draw_noise(*shape):
    return rng.uniform(0, 0.5, shape)


def make_regression(samples, nodes):
    u, y, _ = narma.draw_narma(samples, 0)
    X = ml.DelayLine(nodes, alpha=0.8, beta=0.1, mask=rng.normal(size=nodes - 1), bias=0.1).listen(u)
    return X - X.mean(axis=0), y - y.mean()


def write_file(series):
    path = Path(directory.name, "series.txt")
    np.savetxt(path, np.c_[np.arange(series) % 2, draw_noise(series, 150)])
    return path


# What grows, its usual size, and for a size the function and its arguments.
CASES = [
    ("listen: samples", 10**5, lambda n: (line.listen, draw_noise(n))),
    ("listen, masked: samples", 6000, lambda n: (masked.listen, draw_noise(n))),
    ("listen, sin: samples", 10**5, lambda n: (ml.DelayLine(100, "sin").listen, draw_noise(n))),
    (
        "listen, Mackey–Glass: samples",
        10**5,
        lambda n: (ml.DelayLine(100, "mackey-glass").listen, draw_noise(n)),
    ),
    ("listen, a user's f: samples", 10**5, lambda n: (ml.DelayLine(100, np.tanh).listen, draw_noise(n))),
    ("listen_many: inputs of 100", 1000, lambda n: (line.listen_many, list(draw_noise(n, 100)))),
    ("output: samples", 10**5, lambda n: (line.output, draw_noise(n), draw_noise(100))),
    ("output: nodes", 400, lambda n: (ml.DelayLine(n).output, draw_noise(10**5), draw_noise(n))),
    ("output, masked: samples", 6000, lambda n: (masked.output, draw_noise(n), draw_noise(100))),
    ("gain_bound: nodes", 400, lambda n: (ml.DelayLine(n).gain_bound, draw_noise(n))),
    ("instant_bound: samples", 10**5, lambda n: (line.instant_bound, draw_noise(100), draw_noise(n))),
    ("separation: samples", 1000, lambda n: (ml.separation, draw_noise(n, 100), np.arange(n) % 3)),
    ("separation: classes", 30, lambda n: (ml.separation, draw_noise(1000, 100), np.arange(1000) % n)),
    (
        "separation over time: series",
        200,
        lambda n: (ml.separation, line.listen_many(draw_noise(n, 150)), np.arange(n) % 3),
    ),
    ("least_squares: samples", 3000, lambda n: (solve_least_squares, *make_regression(n, 100))),
    ("dantzig: samples", 3000, lambda n: (ml.dantzig, *make_regression(n, 100), 1e-4)),
    ("dantzig: nodes", 100, lambda n: (ml.dantzig, *make_regression(3000, n), 1e-2)),
    (
        "dantzig, 200 samples: features",
        1000,
        lambda n: (ml.dantzig, X := draw_noise(200, n) - 0.25, X[:, :9].sum(1), 0.5),
    ),
    ("narma10: samples", 6000, lambda n: (narma.compute_narma10, draw_noise(n) / 2)),
    ("read_labelled: series", 200, lambda n: (read_labelled, write_file(n))),
]

for name, base_size, case in CASES:
    calls = (case(size) for size in (base_size // 10, base_size, 10 * base_size))
    times = [min(timeit.repeat(lambda f=f, x=x: f(*x), number=1, repeat=3)) for f, *x in calls]
    print(f"{name:32} {base_size:>7}", *(f"{1e3 * t:9.2f}" for t in times), flush=True)
directory.cleanup()
