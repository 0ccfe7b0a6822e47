"""./run python benchmarks/rules.py: each rule behind Fig 7 as its work grows, by the seconds in its benchmark files."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd
import yaml

ROOT = Path(__file__).resolve().parents[1]
STAGES = ("signals", "reservoir", "listening", "readout", "prediction", "analysis", "figures")


def build_circle(size, duration, points):
    times = dict.fromkeys(("t_listen", "t_train", "t_predict"), duration)
    return {"size": size, "sweep": {"rho": {"count": points}}, **times}


CASES = {
    **{f"8 points, times × {k}": build_circle(1000, 188.5 * k, 8) for k in (0.1, 1, 10)},
    **{f"{n} points, N = 200, times × 0.1": build_circle(200, 18.85, n) for n in (10, 101, 1010)},
}


def measure_rules(experiment, directory):
    (directory / "case.yaml").write_text(yaml.safe_dump({"experiments": {"circle": experiment}}))
    command = [
        sys.executable,
        "-m",
        "snakemake",
        "figures/fig7.pdf",
        "-d",
        directory,
        "--configfile",
        directory / "case.yaml",
    ]
    run = subprocess.Popen(command, cwd=ROOT, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(run.pid, 0)
    if status:
        sys.exit(f"Snakemake failed for {experiment}")
    paths = directory.glob("data/logs/**/*.tsv")
    seconds = {
        path.relative_to(directory).as_posix(): pd.read_csv(path, sep="\t")["s"].item() for path in paths
    }
    cells = [
        f"{sum(seconds_used for name, seconds_used in seconds.items() if f'/{stage}' in name):.1f}"
        for stage in STAGES
    ]
    return [*cells, f"{usage.ru_maxrss / (1e6 if sys.platform == 'darwin' else 1e6 / 1024):.0f}"]


if __name__ == "__main__":
    print(f"| case | {' | '.join(STAGES)} | largest process, MB |\n" + "|---" * (len(STAGES) + 2) + "|")
    for name, experiment in CASES.items():
        with tempfile.TemporaryDirectory() as directory:
            print(f"| {name} | {' | '.join(measure_rules(experiment, Path(directory)))} |", flush=True)
