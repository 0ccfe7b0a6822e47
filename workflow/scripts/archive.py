"""Write archive/mirrorlake-study.tar.gz."""

from pathlib import Path

from mirrorlake.pipeline.job import report_failure

from mirrorlake.publish.pack import pack_study

with report_failure(snakemake, "cannot make the archive"):
    pack_study(snakemake.config, Path(snakemake.params.snakefile))
