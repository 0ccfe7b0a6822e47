"""Draw each line, and store its sequence."""

from mirrorlake.pipeline.job import run_job

from mirrorlake.analysis.delay.driving import DrivenLine
from mirrorlake.analysis.delay.tasks import Problem
from mirrorlake.io import netcdf
from mirrorlake.io.groups import read_group, write_groups


def drive_line(entry):
    driven = DrivenLine(Problem(**read_group(signals, entry.entries["signals"])), entry.spec)
    line = driven.line
    return {
        "s": driven.compute_sequences(),
        "node_count": line.nodes,
        "feedback_gain": line.alpha,
        "mask" if line.variable_count == 1 else "masks": line.mask,
        "node_bias": line.bias,
    }


with (
    run_job(snakemake) as job,
    netcdf.open_file(snakemake.input.signals, "signals") as signals,
    job.create_file() as file,
):
    write_groups(file, snakemake.params.settings, drive_line)
