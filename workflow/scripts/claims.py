"""Write one row for each claim of each paper whose experiments the config has."""

import csv

from mirrorlake.pipeline.job import run_job

import xarray as xr

from mirrorlake.analysis import flynn_claims
from mirrorlake.analysis.claim import Claim
from mirrorlake.analysis.delay import claims as dimarco_claims

with run_job(snakemake) as job, open(job.path, "w", newline="", encoding="utf-8") as file:
    table = csv.writer(file, lineterminator="\n")
    table.writerow(Claim._fields)
    for paper, paths in ((flynn_claims, snakemake.input.flynn), (dimarco_claims, snakemake.input.dimarco)):
        if paths:
            table.writerows(paper.check_claims(*(xr.load_dataset(path, engine="netcdf4") for path in paths)))
