"""Draw a forecast."""

from mirrorlake.pipeline.job import run_job

import xarray as xr

from mirrorlake.plots.export import export_figure

settings = snakemake.params.settings


def draw_figure():
    from mirrorlake.plots import forecast

    datasets = (
        xr.load_dataset(path, engine="netcdf4")
        for path in (snakemake.input.forecast, *snakemake.input.analysis)
    )
    return forecast.draw_figure(*datasets, title=settings.title, names=settings.names, point=settings.point)


with run_job(snakemake) as job:
    export_figure(draw_figure, job.path, snakemake.wildcards.extension, snakemake.params.settings.style)
