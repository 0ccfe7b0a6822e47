"""Put the held-out errors on the grid of draws and swept settings."""

from mirrorlake.pipeline.job import run_job

import numpy as np

from mirrorlake.forecasting.verdict import FORECASTERS, beats_baselines
from mirrorlake.io import netcdf

settings = snakemake.params.settings
with run_job(snakemake) as job:
    axes = {
        "draw": settings.draws,
        **settings.sweep,
        "signal": settings.signal_names,
        "forecaster": FORECASTERS,
    }
    error = np.concatenate(
        [netcdf.read_arrays(path, "prediction", ["error"])["error"] for path in snakemake.input.tests]
    )
    error = error.reshape(len(settings.draws), -1, *error.shape[1:])[:, np.argsort(settings.point_indices)]
    error = error.reshape(*map(len, axes.values()))
    variables = {
        "error": (tuple(axes), error),
        "better": (tuple(axes)[:-2], beats_baselines(error).all(axis=-1)),
    }
    labels = {key: netcdf.Coordinate(key, values) for key, values in axes.items()}
    job.write_file(variables | labels, {"swept": " ".join(settings.sweep)})
