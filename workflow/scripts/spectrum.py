"""Compute the Lyapunov exponents of each signal's system. A circle has NaN."""

from mirrorlake.pipeline.job import run_job

import numpy as np

from mirrorlake.analysis.system_spectrum import compute_system_spectrum
from mirrorlake.io import netcdf

settings = snakemake.params.settings
with run_job(snakemake) as job:
    spectra = {source: compute_system_spectrum(source) for source in set(settings.sources) - {None}}
    spectra[None] = np.full_like(next(iter(spectra.values())), np.nan)
    job.write_file(
        {
            "system_lyapunov": (
                ("signal", "system_exponent"),
                [spectra[source] for source in settings.sources],
            ),
            "signal": netcdf.Coordinate("signal", settings.signal_names),
            "draw": netcdf.Coordinate((), settings.draw),
        }
    )
