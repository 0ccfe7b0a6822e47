"""Compute the held-out errors of a batch, whose points have one size, density and seed."""

from mirrorlake.pipeline.job import run_job

from mirrorlake.forecasting.experiment import ExperimentSeries
from mirrorlake.forecasting.forecaster import Forecaster
from mirrorlake.forecasting.verdict import FORECASTERS, compute_scores
from mirrorlake.io import coordinates, netcdf

settings, network, errors = snakemake.params.settings, None, []
with run_job(snakemake) as job:
    experiment = ExperimentSeries(settings.points[0].signals, snakemake.input.files)
    for point in settings.points:
        chosen, horizon = experiment.read_choice(snakemake.input.settings, point)
        frames, series = experiment.build_series(point, horizon)
        network = network or chosen.draw_network(frames[0].shape[1])
        tests = Forecaster(chosen, network, series).evaluate_held_out()
        errors.append([compute_scores(test.errors) for test in tests])
    labels = coordinates.label_signals(settings, list(map(str, frames[0])))
    labels |= coordinates.label_rows("point", [point.coordinates for point in settings.points])
    labels["forecaster"] = netcdf.Coordinate("forecaster", FORECASTERS)
    job.write_file({"error": (("point", "signal", "forecaster"), errors), **network.to_variables(), **labels})
