"""Sample the signals of a batch or of a draw."""

from mirrorlake.pipeline.job import run_job

from mirrorlake.continuous.batch_signals import write_signals

with run_job(snakemake) as job, job.create_file() as file:
    write_signals(file, snakemake.params.settings)
