"""Listen and solve for W_out, with the sums in memory."""

from copy import deepcopy

from mirrorlake.pipeline.job import run_job

from mirrorlake.continuous.batch_listening import listen_to_entries
from mirrorlake.continuous.batch_readout import solve_readouts
from mirrorlake.continuous.network import Network
from mirrorlake.io import netcdf

settings, entries = snakemake.params.settings, {}
with run_job(snakemake) as job:
    with netcdf.open_file(snakemake.input.reservoir, "reservoir") as reservoir:
        network = Network.from_variables(reservoir)
    with netcdf.open_file(snakemake.input.signals, "signals") as signals:
        listen_to_entries(settings.listening, network, signals, entries.__setitem__)
    name = snakemake.wildcards.experiment
    job.write_file(solve_readouts(name, settings.readout, lambda _, index: deepcopy(entries[index])))
