"""Draw a delay-line experiment."""

from mirrorlake.pipeline.job import run_job

import xarray as xr

from mirrorlake.plots.export import export_figure

settings = snakemake.params.settings


def draw_figure():
    from mirrorlake.plots.delay import bound, capacity, experiment

    analysis = xr.load_dataset(snakemake.input.analysis, engine="netcdf4")
    if "capacity" in analysis:
        return capacity.draw_figure(analysis, title=settings.title)
    return (
        bound.draw_figure(analysis)
        if "theorem" in analysis
        else experiment.draw_figure(analysis, settings.title)
    )


with run_job(snakemake) as job:
    export_figure(draw_figure, job.path, snakemake.wildcards.extension, snakemake.params.settings.style)
