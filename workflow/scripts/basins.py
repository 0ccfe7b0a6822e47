"""Find the attractors and their basins from a slice of starts, at each sweep point."""

from mirrorlake.pipeline.job import run_job

from mirrorlake.dynamics.basins_stage import compute_basins
from mirrorlake.dynamics.stage import DrawInputs, describe_sweep

settings, files = snakemake.params.settings, snakemake.input
with run_job(snakemake) as job:
    inputs = DrawInputs.from_files(files.reservoirs, files.readouts, files.signals)
    job.write_file(compute_basins(settings, inputs), describe_sweep(settings))
