"""Follow each signal's attractor up and down a swept setting."""

from mirrorlake.pipeline.job import run_job

from mirrorlake.dynamics.continuation_stage import compute_continuation
from mirrorlake.dynamics.stage import DrawInputs, describe_sweep

settings, files = snakemake.params.settings, snakemake.input
with run_job(snakemake) as job:
    inputs = DrawInputs.from_files(files.reservoirs, files.readouts, files.signals)
    job.write_file(compute_continuation(settings, inputs), describe_sweep(settings))
