"""Store the problem of each entry: its inputs, its targets and their split."""

from mirrorlake.pipeline.job import run_job

from mirrorlake.analysis.delay.problems import build_problem
from mirrorlake.io.groups import write_groups

with run_job(snakemake) as job, job.create_file() as file:
    write_groups(
        file,
        snakemake.params.settings,
        lambda entry: build_problem(entry.spec, snakemake.input.files)._asdict(),
    )
