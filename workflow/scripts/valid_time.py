"""Measure the valid time from many starts, at each sweep point of a batch."""

from mirrorlake.pipeline.job import run_job

from mirrorlake.analysis.batch_valid_times import measure_points
from mirrorlake.continuous.network import Network
from mirrorlake.io import netcdf

settings, paths = snakemake.params.settings, snakemake.input
with run_job(snakemake) as job:
    with netcdf.open_file(paths.reservoir, "reservoir") as reservoir:
        network = Network.from_variables(reservoir)
    job.write_file(measure_points(settings, network, paths.readout, paths.signals, *paths.spectrum))
