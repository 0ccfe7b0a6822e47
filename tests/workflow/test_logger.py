"""The logger plugin, on a Snakefile of its own."""

import subprocess
import sys

import pytest

SNAKEFILE = """
import threading

counts = []

def count_timers(wildcards):
    counts.append(sum(isinstance(thread, threading.Timer) for thread in threading.enumerate()))

rule targets:
    input: expand("{index}.txt", index=range(40))

rule write:
    output: "{index}.txt"
    params: count_timers
    shell: "touch {output}"

onsuccess:
    print(max(counts))
"""


@pytest.mark.slow
def test_the_timers_of_finished_jobs_do_not_accumulate(tmp_path):
    (tmp_path / "Snakefile").write_text(SNAKEFILE)
    command = [sys.executable, "-m", "snakemake", "-c1", "--scheduler", "greedy", "--forceall"]
    plain_count, plugin_count = (
        int(subprocess.run([*command, *flags], cwd=tmp_path, capture_output=True, check=True).stdout)
        for flags in ([], ["--logger", "mirrorlake"])
    )
    # If both are small, Snakemake no longer needs cancel_timers.
    assert 2 * plugin_count < plain_count
