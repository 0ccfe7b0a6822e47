"""Choose a forecast's settings, and the horizon that all sweep points share so that their errors compare."""

import json

from mirrorlake.pipeline.job import run_job

from mirrorlake.forecasting.choice import choose_settings
from mirrorlake.forecasting.experiment import ExperimentSeries
from mirrorlake.io.coordinates import label_signals

settings = snakemake.params.settings
with run_job(snakemake) as job:
    [point] = settings.points
    experiment = ExperimentSeries(point.signals, snakemake.input.files, log_warnings=True)
    frames, series = experiment.build_series(point)
    chosen = choose_settings(series, **point.fixed, dt=experiment.get_dt(point))
    attributes = {"chosen": json.dumps(chosen._asdict()), "horizon": series[0].split.horizon}
    job.write_file(label_signals(settings, list(map(str, frames[0]))), attributes)
