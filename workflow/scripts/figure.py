"""Draw a continuous experiment."""

from pathlib import Path

from mirrorlake.pipeline.job import run_job

import xarray as xr

from mirrorlake.plots.export import export_figure

settings = snakemake.params.settings


def draw_figure():
    from mirrorlake.io.results import join_batches
    from mirrorlake.plots import experiment

    analysis = xr.load_dataset(snakemake.input.analysis, engine="netcdf4")
    paths = list(map(Path, snakemake.input.valid_times))
    return experiment.draw_figure(
        analysis, settings.title, settings.names, join_batches(paths) if paths else None
    )


with run_job(snakemake) as job:
    export_figure(draw_figure, job.path, snakemake.wildcards.extension, snakemake.params.settings.style)
