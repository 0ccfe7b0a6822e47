"""Store the sums of Eq. (5) and the last state of each entry, as soon as it is complete."""

import os
from functools import partial

from mirrorlake.pipeline.job import run_job

from mirrorlake.continuous.batch_listening import listen_to_entries
from mirrorlake.continuous.network import Network
from mirrorlake.io import coordinates, netcdf
from mirrorlake.io.entries import write_entry

settings, entries = snakemake.params.settings, snakemake.params.settings.entries
os.environ["OMP_NUM_THREADS"] = "1"  # The file's bytes depend on the order in which the entries complete.

with run_job(snakemake) as job, job.create_file() as file:
    with netcdf.open_file(snakemake.input.reservoir, "reservoir") as reservoir:
        network = Network.from_variables(reservoir)
    with netcdf.open_file(snakemake.input.signals, "signals") as signals:
        listen_to_entries(settings, network, signals, partial(write_entry, file, len(entries)))
    labels = coordinates.label_signals(settings, len(file.dimensions["variable"]))
    labels["signal"] = netcdf.Coordinate("entry", [settings.signal_names[x.signal_index] for x in entries])
    labels |= coordinates.label_points(
        [x.coordinates for x in entries], entries[0].reservoir, "entry", dt=settings.dt
    )
    netcdf.write_variables(file, labels)
