"""Measure the delay line's gains and collisions."""

from mirrorlake.pipeline.job import run_job

from mirrorlake.analysis.delay.collisions import compute_collisions
from mirrorlake.analysis.delay.gains import measure_gains
from mirrorlake.io.netcdf import to_variables

with run_job(snakemake) as job:
    dataset = measure_gains(**vars(snakemake.params.settings)).merge(compute_collisions())
    job.write_file(to_variables(dataset), dataset.attrs)
