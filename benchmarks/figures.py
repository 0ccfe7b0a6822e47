"""./run python benchmarks/figures.py [7 | 1-6]: the whole Snakemake command beside plain SciPy, on all cores.

In each precision, the workflow runs in a copy of the project, from an empty data/ and with no compiled kernel.
Plain SciPy runs one process a core, one sweep point at a time. It is timed on a few points of each experiment and
scaled, and is not charged for imports, drawing M, the signals, analysis or plots.
"""

import compileall
import multiprocessing
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import plain
import yaml

import mirrorlake as ml
from mirrorlake.config.points import resolve_point
from mirrorlake.config.study import validate_config
from mirrorlake.continuous.arguments import get_first_row, get_last_row
from mirrorlake.signals.generation import generate_source, transform_source
from mirrorlake.threads import get_core_count

ROOT = Path(__file__).resolve().parents[1]
STUDY = validate_config(yaml.safe_load((ROOT / "config/config.yaml").read_text(encoding="utf-8")))
FIGURES = {"7": ["fig7"], "1-6": [f"fig{n}" for n in range(1, 7)]}


def time_plain_point(x, dtype):
    """Return the seconds that plain SciPy takes for one sweep point."""
    network, dt = x.network, x.dt
    res = ml.Reservoir.random(
        network.size, network.variable_count, network.density, x.reservoir.rho, seed=network.seed
    )
    system = (
        res.adjacency.astype(dtype),
        (x.reservoir.sigma * res.input_weights).astype(dtype),
        x.reservoir.gamma,
    )
    signals = [
        transform_source(
            generate_source(signal.source, dt, get_last_row(dt, x.t_listen, t_train) + 1), signal
        )
        for signal, t_train in zip(x.signals, x.t_train, strict=True)
    ]
    start, first_row = time.perf_counter(), get_first_row(x.t_listen, dt)
    states = [plain.listen(*system, u.astype(dtype), dt)[first_row:] for u in signals]
    W1, W2 = np.hsplit(
        plain.fit_readout(states, [u[first_row:] for u in signals], x.weight, x.beta).astype(dtype), 2
    )
    predict = plain.predict_with_exponent if x.lyapunov else plain.predict
    for r in states if x.t_predict else ():
        predict(*system, W1, W2, r[-1], round(x.t_predict / dt), dt)
    return time.perf_counter() - start


def time_plain_figures(figures, dtype):
    count, total = get_core_count(), 0.0
    with multiprocessing.get_context("spawn").Pool(count) as pool:
        for name in {name for figure in figures for name in STUDY.figures[figure]}:
            grid = list(STUDY.experiments[name].iterate_grid())
            indices = np.linspace(0, len(grid) - 1, count * (1 + len(grid) // 100)).round().astype(int)
            points = [resolve_point(name, STUDY.experiments[name], grid[i], 0) for i in indices]
            total += np.mean(pool.map(partial(time_plain_point, dtype=dtype), points, 1)) * len(grid) / count
    return total


def time_snakemake(directory, figures, *flags):
    start = time.perf_counter()
    command = [sys.executable, "-m", "snakemake", *(f"figures/{name}.pdf" for name in figures), *flags]
    subprocess.run(command, cwd=directory, check=True, capture_output=True)
    return time.perf_counter() - start


def time_fresh_build(label, precision):
    figures = FIGURES[label]
    with tempfile.TemporaryDirectory() as directory:
        for name in ("src", "workflow", "config", "profiles"):
            shutil.copytree(ROOT / name, Path(directory, name), ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "Snakefile", directory)
        config = Path(directory, "config/config.yaml")
        config.write_bytes(
            config.read_bytes().replace(b"&precision single", f"&precision {precision}".encode())
        )
        compileall.compile_dir(Path(directory, "src"), quiet=1)
        elapsed = time_snakemake(directory, figures)
        disk = sum(path.stat().st_size for path in Path(directory, "data").rglob("*"))
        print(
            f"Fig {label}, {precision}: {elapsed:.1f} s on {get_core_count()} cores, {disk / 1e9:.2f} GB of data",
            flush=True,
        )
        if label == "7":
            Path(directory, "beta.yaml").write_text("experiments: {circle: {beta: 0.1}}")
            rerun_seconds = time_snakemake(directory, figures, "--configfile", "beta.yaml")
            print(
                f"  after an edit of β: {rerun_seconds:.1f} s, {rerun_seconds / elapsed:.2f} of that",
                flush=True,
            )
    return elapsed


if __name__ == "__main__":
    elapsed = {
        label: {x: time_fresh_build(label, x) for x in ("single", "double")}
        for label in sys.argv[1:] or FIGURES
    }
    unit = 1 if sys.platform == "darwin" else 1024
    print(f"Largest job: {unit * resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1e9:.2f} GB")
    os.environ.update(OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1", VECLIB_MAXIMUM_THREADS="1")
    for label, seconds in elapsed.items():
        for dtype in ("float64", "float32"):
            baseline = time_plain_figures(FIGURES[label], dtype)
            ratios = ", ".join(f"{baseline / x:.1f}× our {precision}" for precision, x in seconds.items())
            print(f"Fig {label}: plain SciPy in {dtype} {baseline:.0f} s, {ratios}", flush=True)
