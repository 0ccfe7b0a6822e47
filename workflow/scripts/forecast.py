"""Test and continue each signal."""

from mirrorlake.pipeline.job import run_job

import xarray as xr

from mirrorlake.forecasting.experiment import ExperimentSeries
from mirrorlake.forecasting.result import compute_forecasts
from mirrorlake.io import coordinates, netcdf

settings = snakemake.params.settings
with run_job(snakemake) as job:
    [point] = settings.points
    experiment = ExperimentSeries(point.signals, snakemake.input.files)
    chosen, horizon = experiment.read_choice(snakemake.input.settings, point)
    frames, series = experiment.build_series(point, horizon)
    network = chosen.draw_network(frames[0].shape[1])
    forecasts = compute_forecasts(frames, series, chosen, network, point.lyapunov)
    datasets = [x.to_dataset().assign(csv=("signal", [x.format_csv()])) for x in forecasts]
    dataset = xr.concat(datasets, "signal", join="outer").set_coords("time")
    labels = coordinates.label_signals(settings, list(map(str, frames[0])))
    labels |= {
        coordinates.name_setting(key): netcdf.Coordinate((), x) for key, x in point.coordinates.items()
    }
    job.write_file(netcdf.to_variables(dataset) | network.to_variables() | labels, dataset.attrs)
