"""The outcomes of the reconstruction test."""

from enum import IntEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import xarray as xr


class Outcome(IntEnum):
    """The values are stored in analysis files, and must not change."""

    RECONSTRUCTED = 0
    TOO_SHORT = 1
    OUT_OF_RANGE = 2
    STALLED = 3
    WRONG_AMPLITUDE = 4
    WRONG_SPEED = 5
    WRONG_DIRECTION = 6
    PERIODIC = 7
    NOT_PERIODIC = 8
    OFF_ATTRACTOR = 9
    PARTIAL_COVERAGE = 10

    @property
    def reason(self) -> str:
        return self.name.lower().replace("_", " ") if self else ""

    @property
    def verdict(self) -> str:
        return {0: "reconstructed", 1: "undecided"}.get(self, "failed")


def find_short_predictions(analysis: "xr.Dataset") -> "xr.DataArray":
    """Whether each prediction was too short to judge. Files of format 1 have no `outcome`."""
    return analysis.get("outcome", 0 * analysis["reconstructed"]) == Outcome.TOO_SHORT.value


def find_undecided_points(analysis: "xr.Dataset") -> "xr.DataArray":
    """Whether `multifunctional` is 0 only because a prediction was too short."""
    is_short = find_short_predictions(analysis)
    return is_short.any("signal") & (is_short | (analysis["reconstructed"] == 1)).all("signal")
