"""Measure each line's memory capacity."""

from mirrorlake.pipeline.job import run_job

from mirrorlake.analysis.delay.capacity import measure_capacity
from mirrorlake.io.groups import write_groups

with run_job(snakemake) as job, job.create_file() as file:
    write_groups(file, snakemake.params.settings, lambda entry: measure_capacity(entry.spec))
