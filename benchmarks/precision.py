"""./run python benchmarks/precision.py DIRECTORY [DRAWS]: the conclusions of Figs 1–4, 7 and 8, in both precisions.

It builds the experiments in DIRECTORY, on draws that played no part in picking the default one, and prints the table of
docs/methods.md. It resumes if it is interrupted.
"""

import subprocess
import sys
from pathlib import Path

import numpy as np
import yaml
from scipy.stats import binomtest

import mirrorlake as ml

ROOT = Path(__file__).resolve().parents[1]
PRECISIONS = ("double", "single")
CHANGES = {
    "circle_draws": {},
    "lorenz_draws": {},
    "lorenz_imbalance": {"sweep": {"kappa": [0, 0.2, 0.4, 0.48]}},
}
# The row's label, the experiment, and the sweep point.
SUCCESSES = [
    *((f"Fig 1, χ = {x}", "lorenz_draws", {"chi": x}) for x in (0, 2)),
    *((f"Fig 3, κ = {x}", "lorenz_imbalance", {"kappa": x}) for x in (0.2, 0.4, 0.48)),
]
MEDIANS = [
    *((f"Fig 2, χ = {x}", "lorenz_draws", {"chi": x}) for x in (0, 2)),
    *((f"Fig 4, κ = {x}", "lorenz_imbalance", {"kappa": x}) for x in (0, 0.2, 0.48)),
]


def build_analyses(directory, draw_count):
    experiments = yaml.safe_load((ROOT / "config/config.yaml").read_text(encoding="utf-8"))["experiments"]
    shared = {"seed": 1000, "draws": draw_count}
    experiments = {
        f"{name}_{precision}": experiments[name] | changes | shared | {"precision": precision}
        for name, changes in CHANGES.items()
        for precision in PRECISIONS
    }
    directory.mkdir(exist_ok=True)
    config = {"output": str(directory), "experiments": experiments}
    (directory / "precision.yaml").write_text(yaml.safe_dump(config, sort_keys=False))
    targets = [directory / f"data/{name}/analysis.nc" for name in experiments]
    command = [sys.executable, "-m", "snakemake", *targets, "--configfile", directory / "precision.yaml"]
    subprocess.run(command, cwd=ROOT, check=True)
    return {
        name: [ml.open_results(directory / f"data/{name}_{x}", "analysis") for x in PRECISIONS]
        for name in CHANGES
    }


def print_row(label, cells, agreement):
    print("|", " | ".join([label, *map(str, cells), agreement]), "|")


def print_table(analyses):
    print("| quantity | double | single | draw by draw |\n|---|---|---|---|")
    for key, label in (("rho_s", "ρ_s"), ("rho_c", "ρ_c")):
        a, b = (x[key].fillna(np.inf).values for x in analyses["circle_draws"])
        largest = np.abs(a[a != b] - b[a != b]).max(initial=0)
        agreement = f"equal in {np.sum(a == b)}" + f", else within {largest:.3g}" * bool(largest)
        print_row(f"Fig 7: median {label}", (f"{np.median(x):.5g}" for x in (a, b)), agreement)
    rows = [
        (
            "Fig 7: ρ_s < ρ_c",
            [x.rho_s.fillna(np.inf) < x.rho_c.fillna(np.inf) for x in analyses["circle_draws"]],
        )
    ]
    for label, name, point in SUCCESSES:
        rows.append((f"{label}: multifunctional", [x.multifunctional.sel(point) for x in analyses[name]]))
    for label, (a, b) in rows:
        agreement = f"equal in {int((a == b).sum())}"
        if discordant_count := int((a != b).sum()):  # McNemar's exact test.
            agreement += f"; p = {binomtest(int((a > b).sum()), discordant_count).pvalue:.2f}"
        print_row(label, (int(x.sum()) for x in (a, b)), agreement)
    for label, name, point in MEDIANS:
        a, b = (x.w_square_median.sel(point).values for x in analyses[name])
        largest = np.max(np.abs(b - a) / np.where(a == b, 1, a))
        agreement = f"within {100 * largest:.2g} %" if largest else "equal"
        print_row(f"{label}: median abs W⁽²⁾", (f"{np.median(x):.4g}" for x in (a, b)), agreement)


if __name__ == "__main__":
    print_table(build_analyses(Path(sys.argv[1]).resolve(), int(sys.argv[2]) if sys.argv[2:] else 20))
