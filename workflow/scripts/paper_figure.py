"""Draw one of the papers' figures. Only its own plot module is imported, so an edit of another leaves it current."""

from mirrorlake.pipeline.job import run_job

import xarray as xr

from mirrorlake.plots.export import export_figure


def draw_figure():
    options = {}
    match snakemake.wildcards.figure:
        case "fig1" | "fig5" | "fig6":
            from mirrorlake.plots.attractors import draw_figure

            options = {"names": snakemake.params.settings.names}
        case "fig2":
            from mirrorlake.plots.histograms import draw_shift_figure as draw_figure
        case "fig3":
            from mirrorlake.plots.histograms import draw_imbalance_figure as draw_figure
        case "fig4":
            from mirrorlake.plots.distributions import draw_figure
        case "fig7":
            from mirrorlake.plots.histograms import draw_rho_figure as draw_figure
        case "fig8":
            from mirrorlake.plots.circles import draw_figure
        case "ensemble":
            from mirrorlake.plots.ensemble import draw_figure
        case "seeing_double":
            from mirrorlake.plots.seeing_double import draw_figure
        case "floquet":
            from mirrorlake.plots.dynamics.floquet import draw_figure
        case "basins":
            from mirrorlake.plots.dynamics.basins import draw_figure
        case "bifurcation":
            from mirrorlake.plots.dynamics.bifurcation import draw_figure
        case "delay_fig1":
            from mirrorlake.plots.delay.fig1 import draw_figure
        case "delay_bound":
            from mirrorlake.plots.delay.bound import draw_figure
        case "delay_separation":
            from mirrorlake.plots.delay.separation import draw_figure
        case "delay_injectivity":
            from mirrorlake.plots.delay.injectivity import draw_figure
        case "delay_narma":
            from mirrorlake.plots.delay.narma import draw_figure
        case "delay_capacity":
            from mirrorlake.plots.delay.capacity import draw_figure
        case "delay_dantzig":
            from mirrorlake.plots.delay.dantzig import draw_figure
    return draw_figure(
        *(xr.load_dataset(path, engine="netcdf4") for path in snakemake.input.analyses), **options
    )


with run_job(snakemake) as job:
    export_figure(draw_figure, job.path, snakemake.wildcards.extension, snakemake.params.settings.style)
