"""Solve for W_out from the stored sums."""

from contextlib import ExitStack

from mirrorlake.pipeline.job import run_job

from mirrorlake.continuous.batch_readout import solve_readouts
from mirrorlake.io import entries, netcdf


def read_entry(file_index, entry_index):
    return entries.read_entry(files[file_index], entry_index)


with run_job(snakemake) as job, ExitStack() as stack:
    files = [stack.enter_context(netcdf.open_file(path, "listening")) for path in snakemake.input.sums]
    job.write_file(solve_readouts(snakemake.wildcards.experiment, snakemake.params.settings, read_entry))
