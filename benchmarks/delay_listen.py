"""DelayLine.listen with tanh, against one np.tanh over the input: ./run python benchmarks/delay_listen.py

Both allocate their result. They are interleaved, and each time is the median processor time of 15 calls.
"""

import time

import numpy as np

import mirrorlake as ml
from mirrorlake.kernels.vector import WIDTH

SAMPLES = (1_000_000, 4_000_000, 10_000_000)
NODES = (1, 8, 20, 50, 51, 57, 64, 100, 127, 400, 1001, 100_003)


def time_call(call, u):
    start = time.process_time()
    call(u)
    return time.process_time() - start


inputs = [np.random.default_rng(0).uniform(-1, 1, M) for M in SAMPLES]
print(f"Vectors of {WIDTH} numbers. Nanoseconds a sample, and the ratio to np.tanh:")
print(f"{'N':>7}", *(f"{f'M = {M:,}':>16}" for M in SAMPLES))
for N in NODES:
    listen, cells = ml.DelayLine(N, "tanh").listen, []
    for u in inputs:
        listen_time, tanh_time = np.median(
            [[time_call(call, u) for call in (listen, np.tanh)] for _ in range(15)], axis=0
        )
        cells.append(f"{1e9 * listen_time / len(u):9.2f} {listen_time / tanh_time:5.2f}×")
    print(f"{N:>7}", *cells, flush=True)
