"""Join the draws of `basins`, `continuation` or `floquet`."""

from mirrorlake.pipeline.job import run_job

import xarray as xr

from mirrorlake.dynamics.ensemble import join_draws
from mirrorlake.io.netcdf import to_variables

with run_job(snakemake) as job:
    draws = [xr.load_dataset(path, engine="netcdf4") for path in snakemake.input.draws]
    job.write_file(to_variables(join_draws(draws)), {"swept": draws[0].swept})
