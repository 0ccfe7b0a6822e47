"""./run python benchmarks/scaling.py: each function of the continuous API as its work grows.

Each case runs warm, in a process of its own, at a tenth of its usual length, at that length, and at ten times it.
"""

import multiprocessing
import resource
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import mirrorlake as ml


def make_waves(samples, variables=3):
    t = 0.01 * np.arange(samples)[:, None]
    return 5 * np.sin(t * np.linspace(1, 6, variables)) + 3 * np.cos(2.3 * t)


def make_sweep(count, size=1000, variables=3):
    res = ml.Reservoir.random(size, variables, min(0.04, 10 / size) if size > 5000 else 0.04, 0.2, 0.2, 10)
    return [res.replace(rho=rho) for rho in np.linspace(0.5, 1, count)]


def train_model():
    return ml.train(make_sweep(1)[0], make_waves(3000), t_listen=1, input_noise=0)


def save_and_load(trained):
    with tempfile.TemporaryDirectory() as directory:
        trained.save(Path(directory, "model.nc"))
        return ml.load(Path(directory, "model.nc"))


# Name → the usual n, what to prepare for an n, and the call that is timed.
CASES = {
    "trajectory, n samples": (20_000, lambda n: (n / 100,), lambda t: ml.trajectory("lorenz", t)),
    "Reservoir.random, N = n, 40 connections a row": (1000, lambda n: (n, 3, 40 / n), ml.Reservoir.random),
    "listen, n samples": (20_000, lambda n: (make_sweep(1), make_waves(n)), ml.listen),
    "listen, N = 70,001, n samples": (100, lambda n: (make_sweep(1, 70_001), make_waves(n)), ml.listen),
    "listen, 7 reservoirs of N = 997, n samples": (
        3000,
        lambda n: (make_sweep(7, 997), make_waves(n)),
        ml.listen,
    ),
    "train, n samples": (
        20_000,
        lambda n: (make_sweep(1), make_waves(n)),
        lambda *x: ml.train(*x, t_listen=1, input_noise=0),
    ),
    "train, 200 variables, n samples": (
        20_000,
        lambda n: (make_sweep(1, 1000, 200), make_waves(n, 200)),
        lambda *x: ml.train(*x, t_listen=1, input_noise=0),
    ),
    "train, N = n": (
        500,
        lambda n: (make_sweep(1, n), make_waves(5000)),
        lambda *x: ml.train(*x, t_listen=1, input_noise=0),
    ),
    "train, n reservoirs": (
        11,
        lambda n: (make_sweep(n), make_waves(5000)),
        lambda *x: ml.train(*x, t_listen=1, input_noise=0),
    ),
    "predict, n samples": (10_000, lambda n: (train_model(), n / 100), ml.predict),
    "lyapunov, n samples": (10_000, lambda n: (train_model(), n / 100), ml.lyapunov),
    "lyapunov, n exponents": (10, lambda n: (train_model(), 10, 0, n), ml.lyapunov),
    "score, n samples": (10_000, lambda n: (make_waves(n), make_waves(n) + 0.1), ml.score),
    "save and load, N = n": (
        500,
        lambda n: (ml.train(make_sweep(1, n)[0], make_waves(10), t_listen=0, input_noise=0),),
        save_and_load,
    ),
}


def measure_case(name, n):
    base_size, prepare, call = CASES[name]
    call(*prepare(max(1, base_size // 10)))
    arguments = prepare(n)
    start = time.perf_counter()
    call(*arguments)
    seconds = time.perf_counter() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return f"{seconds:.3g} s, {peak / 1e6:.0f} MB"


if __name__ == "__main__":
    print("| call | usual n | n / 10 | n | 10 n |\n" + "|---" * 5 + "|")
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for name, (base_size, _, _) in CASES.items():
            cells = [
                pool.apply(measure_case, (name, n))
                for n in (max(1, base_size // 10), base_size, 10 * base_size)
            ]
            print(f"| {name} | {base_size:,} | {' | '.join(cells)} |", flush=True)
