"""./run python benchmarks/no_op.py [SNAKEMAKE FLAG ...]: a run with nothing to do, beside an empty Snakefile.

It first builds whatever is not current. The three commands take turns, so that they share any other load.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ROUNDS = 11


def time_command(directory: Path, arguments: list[str]) -> float:
    start = time.perf_counter()
    result = subprocess.run(
        [sys.executable, "-m", "snakemake", *arguments], cwd=directory, capture_output=True, text=True
    )
    if result.returncode or "Nothing to be done" not in result.stderr:
        sys.exit(f"This run had something to do, or failed:\n{result.stderr}")
    return time.perf_counter() - start


def main(flags: list[str]) -> None:
    subprocess.run([sys.executable, "-m", "snakemake", *flags], cwd=ROOT, check=True)
    with tempfile.TemporaryDirectory() as empty:
        Path(empty, "Snakefile").write_text("rule all:\n    input: 'Snakefile'\n")
        commands = {
            "an empty Snakefile": (Path(empty), ["--cores", "all"]),
            "snakemake": (ROOT, flags),
            "snakemake figures/fig7.pdf": (ROOT, ["figures/fig7.pdf", *flags]),
        }
        rounds = [[time_command(*command) for command in commands.values()] for _ in range(ROUNDS)]
    baseline = statistics.median(times[0] for times in rounds)
    for name, times in zip(commands, zip(*rounds, strict=True), strict=True):
        median = statistics.median(times)
        print(f"{name:28}{median:.2f} s ({min(times):.2f} to {max(times):.2f})  {median / baseline:.2f}×")


if __name__ == "__main__":
    main(sys.argv[1:])
