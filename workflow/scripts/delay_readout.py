"""Train each line's weights. Its test output is stored here too."""

from mirrorlake.pipeline.job import run_job

from mirrorlake.analysis.delay.tasks import Problem
from mirrorlake.analysis.delay.training import train_classifier, train_regression
from mirrorlake.config.specs import RegressionLineSpec
from mirrorlake.delay.states import view_states
from mirrorlake.io import netcdf
from mirrorlake.io.groups import read_group, read_parameters, write_groups


def train_line(entry):
    line, spec = read_group(sequences, entry.entries["listening"]), entry.spec
    problem = Problem(**read_group(signals, entry.entries["signals"]))
    x = view_states(line["s"], int(line["node_count"]), len(line["node_bias"]))
    if spec.features:
        return train_classifier(problem, x, spec.readout, spec.features, spec.ridge, spec.delta)
    line_spec, loop = RegressionLineSpec(**read_parameters(sequences, entry.entries["listening"])), None
    if line_spec.output_feedback:
        from mirrorlake.analysis.delay.driving import DrivenLine  # Imports numba.

        loop = DrivenLine(problem, line_spec).predict_held_out
    return train_regression(problem, x, spec.readout, spec.ridge, spec.delta, loop)


with (
    run_job(snakemake) as job,
    netcdf.open_file(snakemake.input.signals, "signals") as signals,
    netcdf.open_file(snakemake.input.sequences, "listening") as sequences,
    job.create_file() as file,
):
    write_groups(file, snakemake.params.settings, train_line)
