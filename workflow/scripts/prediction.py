"""Run the closed loop at each sweep point of a batch."""

from mirrorlake.pipeline.job import run_job

from mirrorlake.continuous.batch_prediction import predict_points
from mirrorlake.continuous.network import Network
from mirrorlake.io import netcdf

with run_job(snakemake) as job:
    with netcdf.open_file(snakemake.input.reservoir, "reservoir") as reservoir:
        network = Network.from_variables(reservoir)
    with netcdf.open_file(snakemake.input.readout, "readout") as readouts:
        job.write_file(predict_points(snakemake.params.settings, network, readouts))
