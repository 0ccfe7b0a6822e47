"""Join the analyses of many draws, and count their successes."""

import math
from collections.abc import Sequence

import xarray as xr

from mirrorlake.analysis.outcome import find_undecided_points
from mirrorlake.analysis.rates import compute_wilson_interval


def join_draws(draws: Sequence[xr.Dataset]) -> xr.Dataset:
    """The details, which have no dimension `draw`, are those of the first draw."""
    names = [name for name, x in draws[0].data_vars.items() if "draw" in x.dims]
    joined = (
        draws[0].drop_dims("draw").merge(xr.concat([draw[names] for draw in draws], "draw", join="exact"))
    )
    successes = {"success": joined.multifunctional == 1} if "multifunctional" in joined else {}
    if "outcome" in joined:
        joined["too_short_rate"] = find_undecided_points(joined).mean("draw")
    if "follows_circle" in joined:
        successes["circle_success"] = (joined.follows_circle == 1).all("signal")
    if "rho_s" in joined:
        successes["square_first"] = joined.rho_s < joined.rho_c.fillna(math.inf)
        for name in ("rho_s", "rho_c"):
            joined[f"{name}_passed"] = (joined[name] <= joined.rho).mean("draw")
            joined[f"{name}_median"] = joined[name].fillna(math.inf).median()
    for name, success in successes.items():
        count = success.sum("draw")
        for suffix, values in zip(
            ("rate", "low", "high"), compute_wilson_interval(count.values, len(draws)), strict=True
        ):
            joined[f"{name}_{suffix}"] = (count.dims, values)
    return joined
