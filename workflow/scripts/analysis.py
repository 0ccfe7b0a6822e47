"""Score one draw, reading one batch at a time."""

from mirrorlake.pipeline.job import run_job

from mirrorlake.analysis.sweep import analyse_draw, describe_systems
from mirrorlake.io import coordinates, netcdf

settings = snakemake.params.settings


def read_points():
    predictions = iter(snakemake.input.predictions)
    for indices, readout in zip(settings.batches, snakemake.input.readouts, strict=True):
        arrays = netcdf.read_arrays(readout, "readout", ("w_linear", "w_square", "bias"))
        if settings.points[indices[0]].t_predict:
            arrays |= netcdf.read_arrays(next(predictions), "prediction", ("u_hat", "lyapunov", "asymmetry"))
        for i, index in enumerate(indices):
            yield index, {name: values[i] for name, values in arrays.items()}


with run_job(snakemake) as job, netcdf.open_file(snakemake.input.signals, "signals") as signals:
    variables = analyse_draw(settings, read_points(), signals)
    for path in snakemake.input.spectrum:
        variables |= describe_systems(**netcdf.read_arrays(path, "spectrum", ["system_lyapunov"]))
    job.write_file(variables, {"swept": " ".join(map(coordinates.name_setting, settings.sweep))})
