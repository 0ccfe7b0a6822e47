"""The key `valid_time` of a continuous experiment."""

from pydantic import Field

from mirrorlake import defaults, limits
from mirrorlake.config.base import Integer, Number, Strict


class ValidTime(Strict):
    """The [valid time from many starts](../docs/beyond.md#valid-time-from-many-starts). Times are in the unit of `dt`."""

    starts: Integer = Field(
        default=defaults.VALID_TIME_STARTS, ge=1, le=limits.MAX_STARTS, description="Starts on each signal."
    )
    spacing: Number = Field(default=2.0, gt=0, description="Time from one start to the next.")
    duration: Number = Field(
        default=25.0, gt=0, description="Time in closed loop, and so the largest valid time."
    )

    def compute_test_time(self, t_listen: float, dt: float) -> float:
        """Return an upper bound on the length of a test signal, whose parts are rounded to whole steps."""
        return t_listen + (self.starts - 1) * (self.spacing + dt / 2) + self.duration + 3 * dt

    def check_times(self, t_listen: float, t_train: float, dt: float) -> None:
        for key in ("spacing", "duration"):
            if (time := getattr(self, key)) < dt:
                raise ValueError(f"valid_time.{key} must be at least dt = {dt:g}, got {time:g}")
        time = max(t_listen + t_train + self.compute_test_time(t_listen, dt), self.starts * self.duration)
        if time / dt > limits.MAX_SAMPLES:
            raise ValueError(
                f"valid_time needs {time / dt:.3g} samples of dt; the limit is {limits.MAX_SAMPLES:,}"
            )
