"""Time `find_attractors` beside the bare predictions from the same starts, for the pair of Fig 1.

./run python benchmarks/attractors.py [START_COUNT [DURATION]]
"""

import resource
import sys
import time

import numpy as np

import mirrorlake as ml

start_count, duration = map(int, [*sys.argv[1:], *("1000", "100")[len(sys.argv) - 1 :]])
u = ml.trajectory("lorenz", duration=200, dt=0.01, seed=10)
reservoir = ml.Reservoir.random(1000, 3, 0.04, rho=0.2, sigma=0.2, gamma=10, seed=2)
model = ml.train(reservoir, [u, -u], t_listen=100, input_noise=0)
starts = np.random.default_rng(0).uniform(-1, 1, (start_count, 1000))
ml.find_attractors(model, starts[:8], 1)  # Compiles the kernels.

seconds = []
for function, arguments in (
    (ml.find_attractors, (model, starts, duration, [u, -u])),
    (ml.predict, (model, duration, starts)),
):
    start_time = time.process_time()
    result = function(*arguments)
    seconds.append(time.process_time() - start_time)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(
        f"{function.__name__}: {seconds[-1]:.1f} core-seconds; peak memory so far {peak:.0f} MB", flush=True
    )
    if function is ml.find_attractors:
        print(result[["kind", "signal_index", "basin_fraction"]].to_pandas())
print(f"ratio {seconds[0] / seconds[1]:.2f}")
