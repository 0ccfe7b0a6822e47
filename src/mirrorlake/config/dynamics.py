"""The analyses of a continuous experiment as a dynamical system."""

from typing import Literal

from pydantic import Field

from mirrorlake import defaults, limits
from mirrorlake.config.base import Integer, Number, Strict


class Basins(Strict):
    """The [attractors and basins](../docs/dynamics.md#in-the-config) at each sweep point. The starts are the
    reservoir's responses to a grid of constant inputs.
    """

    duration: Number = Field(default=100.0, gt=0, description="Time in closed loop from each start.")
    grid: Integer = Field(default=24, ge=2, le=256, description="Starts along each side of the slice.")
    variables: list[str] | None = Field(
        default=None,
        min_length=2,
        max_length=2,
        description="The two that span the slice, such as `[x, y]`; by default the first and the last. "
        "The others are at the signals' mean.",
    )
    extent: Number = Field(
        default=1.25, gt=0, le=1e6, description="Of the slice, relative to the signals' range."
    )
    max_attractors: Integer = Field(
        default=8, ge=1, le=limits.MAX_ATTRACTORS, description="How many are described, largest basin first."
    )


class Continuation(Strict):
    """[Follow](../docs/dynamics.md#in-the-config) each signal's attractor up and down a swept setting."""

    duration: Number = Field(
        default=100.0, gt=0, description="Time in which each point settles; it is measured for as long again."
    )
    along: str | None = Field(default=None, description="The swept setting, if there is more than one.")
    origin: Number | None = Field(
        default=None,
        description="Both directions start at the swept value nearest to this. By default each starts at an end "
        "of the sweep, which shows hysteresis.",
    )


class Floquet(Strict):
    """The [periodic orbit](../docs/dynamics.md#in-the-config) of each signal at each sweep point, with its multipliers."""

    map: Literal["closed loop", "driven", "half period"] = Field(
        default="closed loop",
        description="An orbit of Eq. (8); or the response of Eq. (1) to a circle, over a period or over half of one.",
    )
    count: Integer = Field(
        default=defaults.MULTIPLIER_COUNT,
        ge=1,
        le=limits.MAX_MULTIPLIERS,
        description="How many multipliers.",
    )
    until_unstable: bool = Field(
        default=False,
        description="For a driven map in a sweep of `rho`: skip the values past the first unstable one.",
    )
