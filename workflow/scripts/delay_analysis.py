"""Gather the scores of all lines."""

from functools import cache, partial

from mirrorlake.pipeline.job import run_job

from mirrorlake.analysis.delay.experiment import summarise_lines
from mirrorlake.io import netcdf
from mirrorlake.io.groups import read_group

settings, paths = (
    snakemake.params.settings,
    {"signals": snakemake.input.signals, "readout": snakemake.input.readouts},
)


def read_entry(stage, address):
    with netcdf.open_file(paths[stage][address[0]], stage) as file:
        return read_group(file, address[1])


@cache
def read_scores(file_index):
    with netcdf.open_file(paths["readout"][file_index], "readout") as file:
        return [read_group(file, index, scalars_only=True) for index in range(len(file.groups))]


with run_job(snakemake) as job:
    readers = (
        partial(read_entry, "signals"),
        partial(read_entry, "readout"),
        lambda x: read_scores(x[0])[x[1]],
    )
    dataset = summarise_lines(settings, *readers)
    job.write_file(netcdf.to_variables(dataset), {**dataset.attrs, "swept": " ".join(settings.sweep)})
