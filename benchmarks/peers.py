"""./run python benchmarks/peers.py: train on 20,000 samples and predict 10,000, beside the peers from PyPI.

It prints the table of docs/speed.md and draws docs/img/peers.png. The libraries run in turn, each in a process
of its own, warm, once with one thread and once with all; each keeps its better setting.
"""

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

import numpy as np
import plain
from libraries import BETA, DENSITY, DT, GAMMA, LIBRARIES, PREDICTED_SAMPLES, RHO, SAMPLES, SIGMA, WASHOUT, N
from matplotlib.figure import Figure
from scipy.integrate import solve_ivp
from scipy.interpolate import make_interp_spline

import mirrorlake as ml
from mirrorlake.plots.style import COLOURS, GREY, PAGE_WIDTH, use_style
from mirrorlake.threads import get_core_count

BENCHMARK_DIRECTORY = Path(__file__).resolve().parent
PEERS = BENCHMARK_DIRECTORY / ".peers"
PINS = ("OpenReservoirComputing==0.4.0", "rclib==0.2.0", "reservoirpy==0.4.3")
COMPARED_SAMPLES = 100  # Samples of the prediction, one time unit; later, any two chaotic runs diverge.


def solve_reference(M, W_in, u):
    """The states and the start of the prediction, by DOP853 at 1e-11, with a spline of degree 7 for u."""
    t = DT * np.arange(len(u))
    spline = make_interp_spline(t, u, 7)

    def integrate_states(drive, r, times):
        def f(s, r):
            return GAMMA * (np.tanh(M @ r + W_in @ drive(s, r)) - r)

        return solve_ivp(f, (0, times[-1]), r, "DOP853", times, rtol=1e-11, atol=1e-11).y.T

    r = integrate_states(lambda s, _: spline(s), np.zeros(N), t[WASHOUT:])
    W_out = plain.fit_readout([r], [u[WASHOUT:]], [1], BETA, square=False)
    return {
        "states": r[::10],
        "u_hat": integrate_states(lambda _, r: W_out @ r, r[-1], t[1 : COMPARED_SAMPLES + 1]) @ W_out.T,
    }


def measure_library(name, threads, directory):
    python = sys.executable if name.startswith(("mirrorlake", "plain")) else PEERS / "bin/python"
    limits = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), str(threads))
    command = [
        python,
        BENCHMARK_DIRECTORY / "libraries.py",
        name,
        directory / "problem.npz",
        directory / "result.npz",
    ]
    subprocess.run(command, check=True, env=os.environ | limits)
    result = dict(np.load(directory / "result.npz"))
    result["seconds"] /= 16 if "batch" in name else 1
    result["total"] = result["seconds"].sum(axis=1)
    return result


def format_range(seconds):
    return f"{np.median(seconds):.3g} ({seconds.min():.3g}–{seconds.max():.3g})"


def print_table(results, truth):
    reference_time = np.median(results["mirrorlake"]["total"])
    print(
        "| library | train, s | predict, s | time / ours | one evaluation, µs | memory, MB | error of r | error of û |"
    )
    print("|---" * 8 + "|")
    for name, x in results.items():
        x["errors"] = [np.abs(x[key][: len(truth[key])] - truth[key]).max() for key in truth if key in x]
        stage_count = {"mirrorlake": 4, "plain": 4, "reservoirpy": 1, "rclib": 1}.get(
            name.replace(",", "").split()[0]
        )
        evaluation = (
            f"{np.median(x['seconds'][:, 1]) / PREDICTED_SAMPLES / stage_count * 1e6:.1f}"
            if stage_count
            else ""
        )
        cells = [
            *map(format_range, x["seconds"].T),
            f"{np.median(x['total']) / reference_time:.2f}",
            evaluation,
        ]
        cells += [f"{x['memory'] / 1e6:.0f}", *([f"{error:.0e}" for error in x["errors"]] or ["", ""])]
        print(f"| {name} | {' | '.join(cells)} |")


@use_style()
def draw_figure(results):
    fig = Figure(figsize=(PAGE_WIDTH, 2.7))
    times, errors = fig.subplots(1, 2, sharey=True, width_ratios=(1.5, 1))
    for y, (name, x) in enumerate(results.items()):
        colour, median = COLOURS[0] if name.startswith("mirrorlake") else GREY, np.median(x["total"])
        bar = times.barh(
            y, median, 0.6, color=colour, xerr=[[median - x["total"].min()], [x["total"].max() - median]]
        )
        times.bar_label(bar, fmt="%.2g", padding=3)
        errors.plot(x["errors"][:1], [y] * bool(x["errors"]), "o", color=colour)
    times.set_yticks(range(len(results)), list(results))
    times.invert_yaxis()
    times.margins(x=0.1)
    times.set_xlabel("seconds a trajectory, to train and predict")
    errors.set(xscale="log", xlabel="largest error of a state")
    errors.grid(axis="y", linewidth=0.4)
    fig.savefig(BENCHMARK_DIRECTORY.parent / "docs/img/peers.png", dpi=130)


def main():
    venv.create(PEERS, with_pip=True, symlinks=True)
    subprocess.run([PEERS / "bin/python", "-m", "pip", "install", "--quiet", *PINS], check=True)
    res = ml.Reservoir.random(N, 3, DENSITY, RHO, SIGMA, GAMMA)
    M, W_in, u = res.adjacency, SIGMA * res.input_weights, ml.trajectory("lorenz", (SAMPLES - 1) * DT, DT)
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        np.savez(directory / "problem.npz", data=M.data, indices=M.indices, indptr=M.indptr, W_in=W_in, u=u)
        rounds = [
            {name: measure_library(name, threads, directory) for name in LIBRARIES}
            for threads in (1, get_core_count())
        ]
    results = {
        name: min((x[name] for x in rounds), key=lambda x: np.median(x["total"])) for name in LIBRARIES
    }
    print_table(results, solve_reference(M, W_in, u))
    draw_figure(results)


if __name__ == "__main__":
    main()
