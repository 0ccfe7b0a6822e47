"""Gather the memory capacities of all lines."""

from mirrorlake.pipeline.job import run_job

from mirrorlake.analysis.delay.summary import summarise_capacities
from mirrorlake.io import netcdf
from mirrorlake.io.groups import read_group


def read_entries(path):
    with netcdf.open_file(path, "capacity") as file:
        return [read_group(file, index) for index in range(len(file.groups))]


with run_job(snakemake) as job:
    settings, files = snakemake.params.settings, list(map(read_entries, snakemake.input.capacities))
    rows = [files[file_index][index] for file_index, index in settings.lines]
    dataset = summarise_capacities(rows, settings.draws, settings.sweep)
    job.write_file(netcdf.to_variables(dataset), {"swept": " ".join(settings.sweep)})
