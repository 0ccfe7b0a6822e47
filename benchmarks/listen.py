"""./run python benchmarks/listen.py: `listen` on one trajectory beside plain SciPy, and the time to the first call."""

import statistics
import subprocess
import sys
import time

import numpy as np
import plain

import mirrorlake as ml

# Size, density, ρ, samples. At ρ = 3 the reservoir has no fading memory, so its signal cannot be segmented.
CASES = [
    (100, 0.04, 0.2, 5000),
    (333, 0.1, 0.9, 5000),
    (1000, 0.005, 0.2, 5000),
    (1000, 0.04, 0.2, 5000),
    (1000, 0.04, 1.5, 5000),
    (1000, 0.2, 0.9, 5000),
    (2001, 0.04, 0.9, 5000),
    (5000, 0.002, 0.9, 5000),
    (5000, 0.04, 0.2, 5000),
    (1000, 0.04, 3.0, 5000),
    (1000, 0.04, 0.2, 500),
    (5000, 0.04, 0.2, 500),
]
STARTS = (
    "import numpy, scipy.sparse.linalg, numba",
    "import numpy, mirrorlake as ml; ml.Reservoir.random(100).listen(numpy.ones((9, 3)))",
    "import numpy, mirrorlake as ml; ml.Reservoir.random(1000).listen(numpy.ones((9, 3)))",
)


def time_interleaved(calls, rounds):
    """The median seconds of each call, and what each returned."""
    seconds, results = [[] for _ in calls], [None] * len(calls)
    for _ in range(rounds):
        for i, call in enumerate(calls):
            start = time.perf_counter()
            results[i] = call()
            seconds[i].append(time.perf_counter() - start)
    return [statistics.median(x) for x in seconds], results


def compare_listening(size, density, rho, u):
    res = ml.Reservoir.random(size, 3, density, rho, 0.2, 10)
    system = res.adjacency, res.sigma * res.input_weights, res.gamma
    single = res.replace(precision="single")
    (elapsed, single_elapsed, baseline), (a, _, b) = time_interleaved(
        [lambda: res.listen(u), lambda: single.listen(u), lambda: plain.listen(*system, u, 0.01)], 3
    )
    cells = (
        size,
        density,
        rho,
        len(u),
        f"{elapsed / len(u) * 1e6:.1f}",
        f"{baseline / elapsed:.1f}",
        f"{baseline / single_elapsed:.1f}",
        f"{np.abs(a - b).max():.0e}",
    )
    print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    lorenz = ml.trajectory("lorenz", 50)
    print(
        "| N | density | ρ | samples | µs a sample | plain SciPy / double | plain SciPy / single | difference |\n"
        + "|---" * 8
        + "|"
    )
    for *settings, samples in CASES:
        compare_listening(*settings, lorenz[:samples])
    starts = [lambda code=code: subprocess.run([sys.executable, "-c", code], check=True) for code in STARTS]
    seconds, _ = time_interleaved(starts, 9)
    for code, duration in zip(STARTS, seconds, strict=True):
        print(f"{duration:.2f} s, {duration / seconds[0]:.2f}×: {code}")
