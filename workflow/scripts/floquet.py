"""Find each signal's periodic orbit and its multipliers, and the ρ at which it loses its stability."""

from mirrorlake.pipeline.job import run_job

from mirrorlake.dynamics.floquet_stage import compute_floquet
from mirrorlake.dynamics.stage import DrawInputs, describe_sweep

settings, files = snakemake.params.settings, snakemake.input
with run_job(snakemake) as job:
    inputs = DrawInputs.from_files(files.reservoirs, files.readouts)
    job.write_file(compute_floquet(settings, inputs), describe_sweep(settings))
