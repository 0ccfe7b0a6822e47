"""Write one signal's forecast as CSV."""

from mirrorlake.pipeline.job import run_job

from mirrorlake.io import netcdf

with run_job(snakemake) as job, netcdf.open_file(snakemake.input.forecast, "forecast") as file:
    job.path.write_bytes(file["csv"][snakemake.params.settings["signal_index"]].encode())
