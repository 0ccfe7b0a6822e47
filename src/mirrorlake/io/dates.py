"""Dates and clock times: their spelling is normalised, and pandas parses it with an explicit format."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from mirrorlake.checks import Array

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:r?uary|ch|il|e|y|ust|t|t?ember|ober)?(?![a-z])"
# The beginning of a date or a clock time.
DATE_PATTERN = re.compile(
    rf"\d{{1,4}}([-/.])\d\d?\1\d|\d{{4}}[-/ ]?[qmw]\d|\d{{4}}[-/]\d|\d\d?[-/]\d{{4}}|q[1-4]\W*\d"
    rf"|\d{{8}}[ t]\d|(\d+ days? )?\d+:\d\d|([a-z]+,? )?(\d+(st|nd|rd|th)?\W*{_MONTH}|{_MONTH}\W*\d)",
    re.I,
)
_CLOCK = r"(\d+:[0-5]\d)(:[0-5]\d(?:[.,]\d+)?)? ?(?:([ap])\.?m\.?)? ?(?:z|utc|gmt)?$"
CLOCK_PATTERN = re.compile(rf"(?<![\d:]){_CLOCK}", re.I)
# Dates are reduced to numbers and three-letter months, with spaces between them.
_SUBSTITUTIONS = {
    r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th|t|_)\b|\s+$": "",
    _MONTH: r" \1 ",
    r"q+([1-4])": lambda match: f" {3 * int(match[1]) - 2} ",
    r"w+(\d\d?)$": r" w\1 1",
    r"^(\d{4})m?(\d\d?)(\d\d)?$": r"\1 \2 \3",
    r"\W+": " ",
}
_DAY_FIRST, _MONTH_FIRST = ["%d %m %Y", "%d %m %y"], ["%m %d %Y", "%m %d %y"]
_ORDERED_FORMATS = {True: _DAY_FIRST, False: _MONTH_FIRST, None: [*_DAY_FIRST, *_MONTH_FIRST, "%y %m %d"]}
_FORMATS = ["%Y %m", "%Y %m %d", "%m %Y", "%G w%V %u", "%Y d%j", "%d %b %Y", "%b %d %Y", "%Y %b %d"]
_FORMATS += ["%d %b %y", "%b %d %y", "%b %Y", "%Y %b", "%b %y"]


def parse_dates(cells: Sequence[str], dayfirst: bool | None) -> list[pd.Index]:
    """The likely readings, by failures (NaT) and then by largest gap. Clock times give durations."""
    sample = sorted(cells[:: len(cells) // 9 + 1], key=len)
    example = sample[len(sample) // 2]  # The median length avoids a malformed cell.
    if re.fullmatch(r"(\d{4}-\d\d-\d\d|\d{8}(?=T))([T ]\d\d[\d:.]* ?(Z|[-+][\d:]+)?)?", example):
        # Offsets change with daylight saving. Keep the last; dates at one local time are whole days apart.
        zone = pd.to_datetime(cells[-1], format="ISO8601", errors="coerce").tzinfo
        if zone and len({x[10:19] for x in cells}) == 1 < len({x[:10] for x in cells}):
            return [parse_dates([cell[:19] for cell in cells], None)[0].tz_localize(None).tz_localize(zone)]
        return [pd.to_datetime(cells, format="ISO8601", errors="coerce", utc=True).tz_convert(zone)]
    if re.match(r"\d+ days? ", example):
        return [pd.to_timedelta(cells, errors="coerce")]
    # Each distinct day and clock time is parsed once.
    parts = [(x[: m.start()], m[0]) if (m := CLOCK_PATTERN.search(x)) else (x, "0:00") for x in cells]
    (day_codes, days), (codes, clocks) = (pd.Index([x[k] for x in parts]).factorize() for k in (0, 1))
    seconds = np.array([_parse_clock(clock) for clock in clocks])[codes]
    if (is_clock := (days == "")[day_codes] & (pd.Index(cells) != "")).mean() > 0.5:
        if seconds.max() <= 86400:  # The clock may pass midnight.
            seconds = np.unwrap(seconds, period=86400, discont=0.9 * np.ptp(seconds))
        return [pd.to_timedelta(seconds.round(9), unit="s").where(is_clock)]
    days = days.str.lower()
    for pattern, replacement in _SUBSTITUTIONS.items():
        days = days.str.replace(pattern, replacement, regex=True).str.strip()
    formats = _ORDERED_FORMATS[True if dayfirst is None and "." in example[:3] else dayfirst] + _FORMATS
    day_sample, readings = days[:: len(days) // 500 + 1], []
    counts = [pd.to_datetime(day_sample, format=f, errors="coerce").notna().sum() for f in formats]
    for pattern in (f for f, count in zip(formats, counts, strict=True) if count == max(counts)):
        dates = pd.to_datetime(days, format=pattern, errors="coerce")
        if "%y" in pattern:  # 40 to 99 are 1940 to 1999.
            dates = dates.where(dates.year < 2040, dates - pd.DateOffset(years=100))
        readings.append(dates[day_codes] + np.round(seconds * 1e6).astype("timedelta64[us]"))
    return sorted(readings, key=lambda x: (x.isna().sum(), x.sort_values().diff().max()))


def parse_packed_dates(numbers: Array) -> pd.Index | None:
    """Numbers such as 19580329, 195803, 195803291200, 1958.03 or 03.1958 as dates; None if most are not."""
    if not 1 < numbers.min() <= numbers.max() < 1e14:
        return None
    if is_dotted := len(numbers) > 3 and numbers.max() < 2200:
        numbers = (100 * numbers if numbers[0] > 13 else numbers % 1 * 1e6 + numbers // 1).round(4)
    if (
        not re.fullmatch(r"(1[5-9]|2[01])\d\d(\d\d){1,5}", first := f"{numbers[0]:.0f}")
        or (numbers % 1).any()
    ):
        return None
    text = numbers.astype(np.int64).astype(str)
    dates = pd.to_datetime(text, format="%Y%m%d%H%M%S"[: len(first) - 2], errors="coerce")
    # Dotted months resemble measurements, so they must also step evenly into another year.
    steps = np.diff(12 * dates.year + dates.month)
    is_even = dates.year.nunique() > 1 and np.ptp(steps) == 0 and abs(steps[0]) < 12
    return dates if dates.isna().mean() <= 0.1 and (is_even or not is_dotted) else None


def _parse_clock(clock: str) -> float:
    minutes, seconds, meridiem = CLOCK_PATTERN.findall(clock.lower())[0]
    total = pd.Timedelta(minutes + (seconds.replace(",", ".") or ":00")) / pd.Timedelta(seconds=1)
    return total % 43200 + 43200 * (meridiem == "p") if meridiem else total
