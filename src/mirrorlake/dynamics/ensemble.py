"""Join the draws of a stage, and count the causes of instability."""

from collections.abc import Sequence

import xarray as xr

from mirrorlake.analysis.rates import compute_wilson_interval
from mirrorlake.dynamics.kinds import Cause


def join_draws(draws: Sequence[xr.Dataset]) -> xr.Dataset:
    joined = xr.concat(draws, "draw", join="exact")
    if "cause" in joined:
        causes = xr.DataArray(list(map(int, Cause)), {"cause_name": [x.name.lower() for x in Cause]})
        count = (joined.cause == causes).sum("draw")
        for suffix, values in zip(
            ("rate", "low", "high"), compute_wilson_interval(count.values, len(draws)), strict=True
        ):
            joined[f"cause_{suffix}"] = count.dims, values
        joined.coords["cause_name"] = causes.cause_name
    return joined
