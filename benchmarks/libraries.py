"""python libraries.py NAME PROBLEM RESULT: time one library on the problem that peers.py sets.

Each prepare function builds a model and returns `train()` and `predict(trained)`, which are timed, and
`get_states(trained)`, which gives r from row 1 on, or None where the library cannot take our matrices.
"""

import resource
import sys
import time
from functools import partial

import numpy as np
import plain
from scipy.sparse import csr_array, csr_matrix

N, DENSITY, RHO, SIGMA, GAMMA, BETA, DT = 1000, 0.04, 0.2, 0.2, 10.0, 1e-2, 0.01
SAMPLES, WASHOUT, PREDICTED_SAMPLES = 20_000, 1000, 10_000
REPEATS = 3


def prepare_mirrorlake(M, W_in, u, count=1, precision="double"):
    import mirrorlake as ml

    res = ml.Reservoir.from_matrices(M, W_in, 1, GAMMA, precision=precision)
    return (
        lambda: ml.train([res] * count, u, DT, WASHOUT * DT, BETA, features="linear", input_noise=0),
        lambda models: ml.predict(models, PREDICTED_SAMPLES * DT)[0],
        lambda _: res.listen(u, DT)[1:] if count == 1 else None,
    )


def prepare_scipy(M, W_in, u):
    def train():
        r = plain.listen(M, W_in, GAMMA, u, DT)
        return plain.fit_readout([r[WASHOUT:]], [u[WASHOUT:]], [1], BETA, square=False), r

    return (
        train,
        lambda x: plain.predict(M, W_in, GAMMA, x[0], None, x[1][-1], PREDICTED_SAMPLES, DT),
        lambda x: x[1][1:],
    )


def prepare_orc(M, W_in, u, rtol=None):
    import jax

    jax.config.update("jax_enable_x64", True)
    import diffrax
    import equinox
    from jax.experimental.sparse import BCOO
    from orc.forecaster import CESNForecaster, train_CESNForecaster

    control = rtol and diffrax.PIDController(rtol=rtol, atol=1e-6, icoeff=1.0)
    model = CESNForecaster(3, N, GAMMA, bias=0.0, use_sparse_eigs=False, stepsize_controller=control)
    matrices = BCOO.fromdense(M.toarray()[None], n_batch=1), jax.numpy.array(W_in[None])
    model = equinox.tree_at(lambda m: (m.driver.wr, m.embedding.win), model, matrices)
    u, t = jax.numpy.array(u), DT * jax.numpy.arange(len(u))
    # Its row k is the state at t[k + 1].
    return (
        lambda: jax.block_until_ready(train_CESNForecaster(model, u, t, spinup=WASHOUT - 1, beta=BETA)),
        lambda x: np.asarray(x[0].forecast(t[: PREDICTED_SAMPLES + 1], x[1][-2]))[1:],
        lambda x: np.asarray(x[1])[:-1, 0],
    )


def prepare_reservoirpy(M, W_in, u):
    """A leaky map with leak rate γτ is Euler's method for Eq. (1)."""
    from reservoirpy.nodes import Reservoir, Ridge

    def train():
        reservoir = Reservoir(W=csr_matrix(M), Win=W_in, bias=0.0, lr=GAMMA * DT)
        r = reservoir.run(u[:-1])
        return reservoir, Ridge(BETA, fit_bias=False).fit(r, u[1:], warmup=WASHOUT - 1), r

    def predict(trained):
        reservoir, readout, r = trained
        u_hat = [readout.step(r[-1])]
        for _ in range(PREDICTED_SAMPLES):
            u_hat.append(readout.step(reservoir.step(u_hat[-1])))
        return np.array(u_hat[1:])

    return train, predict, lambda x: x[2]


def prepare_rclib(M, W_in, u):
    """The same leaky map, on its own draw of the same size and density."""
    import rclib

    model = rclib.ESN()
    model.add_reservoir(rclib.reservoirs.RandomSparse(N, RHO, DENSITY, GAMMA * DT, SIGMA))
    model.set_readout(rclib.readouts.Ridge(BETA, include_bias=False, solver="cholesky"))
    return (
        lambda: model.fit(u[:-1], u[1:], WASHOUT - 1),
        lambda _: model.predict_generative(u[-1:], PREDICTED_SAMPLES),
        lambda _: None,
    )


LIBRARIES = {
    "mirrorlake": prepare_mirrorlake,
    "mirrorlake, batch of 16": partial(prepare_mirrorlake, count=16),
    "mirrorlake, single": partial(prepare_mirrorlake, precision="single"),
    "mirrorlake, single, batch of 16": partial(prepare_mirrorlake, count=16, precision="single"),
    "plain SciPy": prepare_scipy,
    "OpenReservoirComputing": prepare_orc,
    "OpenReservoirComputing, rtol 1e-6": partial(prepare_orc, rtol=1e-6),
    "reservoirpy": prepare_reservoirpy,
    "rclib": prepare_rclib,
}


def main(name, problem, result):
    x = np.load(problem)
    train, predict, get_states = LIBRARIES[name](
        csr_array((x["data"], x["indices"], x["indptr"])), x["W_in"], x["u"]
    )
    seconds = []
    for _ in range(1 + REPEATS):
        trained = None
        start = time.perf_counter()
        trained = train()
        middle = time.perf_counter()
        u_hat = predict(trained)
        seconds.append((middle - start, time.perf_counter() - middle))
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    r = get_states(trained)
    outputs = {} if r is None else {"states": r[WASHOUT - 1 :: 10], "u_hat": u_hat}
    np.savez(result, seconds=seconds[1:], memory=memory, **outputs)


if __name__ == "__main__":
    main(*sys.argv[1:])
