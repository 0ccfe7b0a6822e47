"""Evenly spaced times: validation and extrapolation.

Times are converted to the scale on which their steps are equal: months for monthly, quarterly and yearly dates,
working days for daily dates without weekends and holidays, days for dates at one clock time, seconds for other dates
and for durations, and numbers as they are.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from pandas.tseries.frequencies import to_offset

from mirrorlake.checks import Array, check_integer

JITTER = 0.1  # Maximum deviation from the uniform grid, in steps, unless rounding explains more.
MAX_HOLIDAYS = 6  # In a row, in working days.
MAX_HOLIDAY_FRACTION = 0.15  # Of the steps that skip holidays.


def find_uneven_step(times: pd.Index, jitter: float = JITTER) -> int | None:
    """The index of the first of the sorted `times` that breaks the even spacing, or None."""
    if len(times) < 2:
        return None
    t = to_uniform_scale(times)[1]
    steps, median = np.diff(t), float(np.median(np.diff(t)))
    resolution = 10.0 ** -_count_decimals(t)
    rounded = resolution < 0.3 * median and np.mean(abs(steps - steps.min()) < 1.5 * resolution) > 0.9
    tolerance = 1.001 * max(jitter * median, resolution * rounded)
    is_uneven = (steps <= 0) | (abs(steps - median) > 2 * tolerance)
    if is_uneven.any():
        return int(is_uneven.argmax()) + 1
    drift = abs(t - np.linspace(t[0], t[-1], len(t)))
    return int(drift.argmax()) if drift.max() > tolerance else None


class TimeSteps(NamedTuple):
    """The parameters needed to extrapolate a time index, as JSON values."""

    last: float | str  # A number, or a date or duration as text.
    unit: str
    step: float
    decimals: int
    day: int = 0  # Of the month. 31 is its last.
    zone: str | None = None
    period: str | None = None
    anchor: str | None = None  # "BME" or "BMS" for the last or first working day of each month.

    @classmethod
    def from_times(cls, times: pd.Index, name: str = "times") -> "TimeSteps":
        if isinstance(times, pd.PeriodIndex):
            return cls.from_times(times.to_timestamp(), name)._replace(period=times.freqstr)
        if times.dtype.kind not in "iufmM" or len(times) < 2 or times.hasnans:
            raise ValueError(f"{name} must be two or more numbers or dates, got {list(times[:3])}")
        if (k := find_uneven_step(times)) is not None:
            raise ValueError(f"{name} must rise in even steps, got {times[k]} after {times[k - 1]} (row {k})")
        unit, t = to_uniform_scale(times)
        step = float(t[-1] - t[0]) / (len(t) - 1)
        if not unit:
            return cls(times[-1:].tolist()[0], unit, step, _count_decimals(t))
        steps = cls(times[-1].isoformat(), unit, step, _count_decimals(t))
        if not isinstance(times, pd.DatetimeIndex):
            return steps
        steps = steps._replace(zone=getattr(times.tz, "key", getattr(times.tz, "zone", None)))
        if times.is_month_end.all():
            return steps._replace(day=31)
        if unit == "month" and times.day_of_week.max() < 5 and times.day.nunique() > 1:
            for anchor in ("BME", "BMS"):  # Holidays move a few of the dates.
                if np.mean([to_offset(anchor).is_on_offset(date) for date in times]) > 0.7:
                    return steps._replace(day=1, anchor=anchor)
        return steps._replace(day=int(np.median(times.day)))

    def get_next_times(self, count: int) -> pd.Index:
        offsets = np.arange(1, check_integer("count", count) + 1) * self.step
        if not isinstance(self.last, str):
            if isinstance(self.last, int) and self.step.is_integer():
                return pd.Index(self.last + offsets.astype(int))
            return pd.Index((self.last + offsets).round(self.decimals))
        last = pd.Timedelta(self.last) if "P" in self.last else pd.Timestamp(self.last)
        if self.zone:
            last = last.tz_convert(self.zone)
        if self.unit == "month":
            future = [last + pd.DateOffset(months=round(k), day=self.day) for k in offsets]
            future = [to_offset(self.anchor).rollforward(date) for date in future] if self.anchor else future
        elif self.unit == "working day":
            future = [last + pd.offsets.BDay(round(k)) for k in offsets]
        elif self.unit == "day":
            future = [last + pd.DateOffset(days=round(k)) for k in offsets]
        else:
            future = last + pd.to_timedelta(offsets.round(self.decimals), unit="s")
        return pd.DatetimeIndex(future).to_period(self.period) if self.period else pd.Index(future)


def continue_times(times: pd.Index, count: int) -> pd.Index:
    """The `count` times that follow evenly spaced, rising `times`."""
    return TimeSteps.from_times(times).get_next_times(count).rename(times.name)


def get_time_step(times: pd.Index, name: str = "times") -> float:
    """dt: the step of times that are numbers, and 1 for dates and durations."""
    steps = TimeSteps.from_times(times, name)
    return 1.0 if steps.unit else float(f"{steps.step:.12g}")


def to_uniform_scale(times: pd.Index) -> tuple[str, Array]:
    """The unit of the scale, which is empty for numbers, and the sorted `times` on it."""
    if times.dtype.kind in "iuf":
        return "", times.to_numpy(np.float64)
    if isinstance(times, pd.DatetimeIndex):
        local = times.tz_localize(None)
        days = np.diff(local) / np.timedelta64(1, "D")
        median = np.median(days)
        if median >= 27 and np.ptp(times.day) <= 6 and not (days == 28).all():
            return "month", (12 * times.year + times.month).to_numpy(np.float64)
        if median == 1 and days.max() >= 3 and times.day_of_week.max() < 5:
            dates = local.to_numpy("datetime64[D]")
            steps = np.busday_count(dates[:-1], dates[1:])
            if steps.max() <= MAX_HOLIDAYS + 1 and np.mean(steps > 1) <= MAX_HOLIDAY_FRACTION:
                steps = steps.clip(max=1)
            return "working day", np.append(0.0, steps.cumsum())
        if not (days % 1).any():
            return "day", np.append(0, days.cumsum())
    return "second", ((times - times[0]) / pd.Timedelta(seconds=1)).to_numpy()


def _count_decimals(t: Array) -> int:
    """The minimum number of decimals that represents every time, to floating-point precision."""
    tolerance = 1e-14 * abs(t).max()
    return next((d for d in range(30) if abs(np.round(t, d) - t).max() <= tolerance), 30)
