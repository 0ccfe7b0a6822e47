"""Draw an experiment's basins, bifurcation diagram or multipliers."""

from mirrorlake.pipeline.job import run_job

import xarray as xr

from mirrorlake.plots.export import export_figure


def draw_figure():
    match snakemake.wildcards.stage:
        case "basins":
            from mirrorlake.plots.dynamics.basins import draw_figure
        case "continuation":
            from mirrorlake.plots.dynamics.bifurcation import draw_figure
        case "floquet":
            from mirrorlake.plots.dynamics.multipliers import draw_figure
    return draw_figure(xr.load_dataset(snakemake.input.results, engine="netcdf4"))


with run_job(snakemake) as job:
    export_figure(draw_figure, job.path, snakemake.wildcards.extension, snakemake.params.settings.style)
