"""Time columns are found, read, checked for even steps and continued."""

import numpy as np
import pandas as pd
import pytest

from mirrorlake.io.steps import continue_times

DAYS = pd.date_range("2023-12-20", periods=30)
MONTHS = pd.date_range("1958-03-01", periods=30, freq="MS")
QUARTERS = pd.date_range("1958-04-01", periods=30, freq="QS")
WEEKS = pd.date_range("2020-11-30", periods=30, freq="7D")
HOURS = pd.date_range("2024-01-31 09:00", periods=30, freq="h")
VALUES = np.random.default_rng(0).normal(size=30).round(4).tolist()


def make_csv(times, header="when,x"):
    return "\n".join([header, *(f"{t},{x}" for t, x in zip(times, VALUES, strict=False))])


@pytest.mark.parametrize(
    ("times", "pattern"),
    [
        *(
            (DAYS, s)
            for s in ["%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%d.%m.%Y", "%d.%m.%y", "%d/%m/%Y", "%m/%d/%y"]
        ),
        *((DAYS, s) for s in ["%d %b %Y", "%d-%b-%y", '"%B %d, %Y"', '"%a, %d %b %Y"', "%d%b%Y", "%Y.%m.%d"]),
        *((MONTHS, s) for s in ["%Y-%m", "%Y%m", "%m/%Y", "%b %Y", "%b-%y", "%YM%m", "%d/%m/%Y", "%m/%d/%Y"]),
        *((HOURS, s) for s in ["%Y-%m-%dT%H:%M:%S", "%d.%m.%Y %H:%M", "%m/%d/%Y %I:%M %p", "%Y%m%d%H%M"]),
        *((MONTHS, s) for s in ["%m.%Y", "%Y.%m"]),
        (WEEKS, "%G-W%V"),
    ],
)
def test_date_formats(read_file, times, pattern):
    series = read_file(make_csv(times.strftime(pattern)))
    assert list(series.index) == list(times)
    assert series.to_dict("list") == {"x": VALUES}


@pytest.mark.parametrize(
    ("header", "cells", "times"),
    [
        ("when", QUARTERS.to_period("Q"), QUARTERS),
        ("when", QUARTERS.to_period("Q").strftime("Q%q %Y"), QUARTERS),
        ("Year,Month", MONTHS.strftime("%Y,%m"), MONTHS),
        ("year,month,decimal date", MONTHS.strftime("%Y,%m,%Y.%j"), MONTHS),
        ("Month,Year", MONTHS.strftime("%B,%Y"), MONTHS),
        ("year,quarter", QUARTERS.to_period("Q").strftime("%Y,%q"), QUARTERS),
        ("year,month,day,hour", HOURS.strftime("%Y,%m,%d,%H"), HOURS),
        ("year,doy", DAYS.strftime("%Y,%j"), DAYS),
        ("Year,Week", WEEKS.strftime("%G,%V"), WEEKS),
        ("Date,Time", HOURS.strftime("%d/%m/%Y,%H:%M"), HOURS),
        ("Time,Date", HOURS.strftime("%H:%M,%d/%m/%Y"), HOURS),
        ("date,hour", HOURS.strftime("%Y-%m-%d,%H"), HOURS),
        ("year,month", MONTHS.strftime("%Y.0,%m.0"), MONTHS),
        ("timestamp", range(1701010000, 1701010030), range(1701010000, 1701010030)),
        ("id,date,year", [f"{k},{day:%F,%Y}" for k, day in enumerate(DAYS)], DAYS),
        ("Date", range(45280, 45310), DAYS),
        ("clock", HOURS.strftime("%H:%M"), HOURS - HOURS[0].normalize()),
        ("Time [ms]", range(0, 300, 10), range(0, 300, 10)),
        ("elapsed", np.arange(30) / 8, np.arange(30) / 8),
        ("t", (np.arange(30) / 256).round(3), (np.arange(30) / 256).round(3)),
        ("epoch", range(1600000000, 1600001800, 60), range(1600000000, 1600001800, 60)),
    ],
)
@pytest.mark.filterwarnings("ignore:.*looks like a time column")
def test_time_columns_are_excluded_from_the_values(read_file, header, cells, times):
    series = read_file(make_csv(cells, f"{header},x"))
    assert list(series.index) == list(times)
    assert series.to_dict("list") == {"x": VALUES}


def test_space_between_date_and_clock(read_file):
    series = read_file(make_csv(HOURS, "time,x").replace(",", " "))
    assert list(series.index) == list(HOURS)
    assert list(series) == ["x"]


def test_offsets_of_daylight_saving(read_file):
    times = pd.date_range("2024-03-30 20:00", periods=30, freq="h", tz="Europe/Berlin")
    assert list(read_file(make_csv(times)).index) == list(times)


def test_signals_that_resemble_time(read_file):
    assert list(read_file(make_csv(VALUES[::-1], "T,x"))) == ["T", "x"]
    growth = np.exp(np.arange(30) / 9)
    assert list(read_file(make_csv(growth, "population,x"))) == ["population", "x"]
    assert list(read_file(make_csv(growth, ""), columns=[1, 2])) == ["x1", "x2"]
    assert list(read_file(make_csv([f"{k},{VALUES[k]}" for k in range(30)], "time,dy,x"))) == ["dy", "x"]
    assert list(read_file(make_csv([f"{k},{3 * k}" for k in range(30)], "t,ramp,x"))) == ["ramp", "x"]


def test_hour_24_is_the_end_of_the_day(read_file):
    cells = [f"31.01.2024,{hour}:00" for hour in range(1, 25)]
    assert read_file(make_csv(cells, "Date,Time,x")).index[-1] == pd.Timestamp(2024, 2, 1)


def test_order_of_day_and_month(read_file):
    year = make_csv(f"01/{month:02}/2024" for month in range(1, 13))
    with pytest.raises(ValueError, match=r"line 3: '01/02/2024' may be 02 January 2024 or 01 February 2024"):
        read_file(year)
    assert read_file(year, dayfirst=True).index[1] == pd.Timestamp(2024, 2, 1)
    assert read_file(year, dayfirst=False).index[1] == pd.Timestamp(2024, 1, 2)
    assert read_file(year.replace("/", ".")).index[1] == pd.Timestamp(2024, 2, 1)


@pytest.mark.parametrize(
    ("times", "header", "message"),
    [
        (
            DAYS.delete(5).date,
            "when,x",
            r"line 7: there is a gap .*'2023-12-26' follows '2023-12-24'.* 1 day",
        ),
        (DAYS.delete(5).strftime("%Y%m%d"), "when,x", "line 7: there is a gap"),
        (MONTHS.delete(5).strftime("%m/%d/%Y"), "when,x", "line 7: there is a gap .* 1 month"),
        (np.delete(np.arange(30), 5), "", "column 1 rises or falls steadily"),
        (np.delete(np.arange(30), 5), "step,x", "line 7: there is a gap"),
        (np.cumsum(np.abs(VALUES)), "t,x", "uneven step"),
        (np.cumsum(np.abs(VALUES)), "", "column 1 rises or falls steadily"),
        ([0, 1, 2, 3.3, 4, 5, 6], "t,x", "line 5: .*uneven step"),
        ([0, 1, 2, 2, 3, 4, 5], "t,x", "line 5: the time '2' in column 't' repeats that of line 4"),
        (["09:00", "09:99", "09:02"], "when,x", "line 3: '09:99' .* is not a valid time"),
        ([0, 1, "", 3, 4], "time,x", "line 4: '' in column 'time' is not a valid time"),
        (["2023-02-27", "2023-02-28", "2023-02-29"], "when,x", "line 4: '2023-02-29' .* is not a valid time"),
    ],
)
def test_invalid_times_raise(read_file, times, header, message):
    with pytest.raises(ValueError, match=message):
        read_file(make_csv(times, header))


def test_times_can_be_ignored(read_file):
    series = read_file(make_csv(DAYS.delete(5).date), time=False)
    assert series.to_dict("list") == {"x": VALUES[:29]}
    assert list(series.index) == list(range(29))


@pytest.mark.parametrize(
    "times",
    [
        *(
            pd.date_range("2019-01-01", periods=40, freq=freq)
            for freq in ["MS", "ME", "QS", "QE", "YS", "YE-FEB", "5YS", "D", "B", "W", "28D", "7min", "20ms"]
        ),
        pd.DatetimeIndex([pd.Timestamp(2019, 1, 30) + pd.DateOffset(months=k) for k in range(40)]),
        pd.date_range("2019-03-01", periods=40, freq="BME"),
        pd.date_range("2019-05-01", periods=40, freq="BMS"),
        pd.date_range("2024-02-25", periods=40, tz="Europe/Berlin"),
        pd.period_range("2019Q1", periods=40, freq="Q"),
        pd.timedelta_range(0, periods=40, freq="90s"),
        pd.RangeIndex(40),
        pd.Index(range(1700, 1900, 5), name="year"),
        pd.Index(np.arange(40) / 10),
    ],
    ids=lambda times: str(times[1]),
)
@pytest.mark.parametrize("known_count", [3, 25, 37])
def test_continuation(times, known_count):
    if getattr(times, "freqstr", "") == "B":
        known_count += 5 * (known_count < 6)  # The sample must include a weekend.
    future = continue_times(pd.Index(list(times[:known_count]), name=times.name), 40 - known_count)
    assert list(future) == list(times[known_count:])
    assert future.name == times.name


def test_uneven_times_are_not_continued():
    with pytest.raises(ValueError, match=r"times must .* even steps"):
        continue_times(pd.Index([0, 1, 2, 4, 5]), 3)


@pytest.mark.parametrize(
    ("times", "pattern"),
    [(MONTHS, "%Y,%m"), (MONTHS, "%Y,%m,%Y.%j"), (DAYS, "%Y,%m,%d"), (HOURS, "%Y,%m,%d,%H")],
)
def test_calendar_columns_without_a_header(read_file, times, pattern):
    series = read_file(make_csv(times.strftime(pattern), header=""))
    assert list(series.index) == list(times)
    assert series.to_numpy().T.tolist() == [VALUES]


def test_local_midnights_are_whole_days(read_file):
    series = read_file(make_csv(pd.date_range("2021-03-10", periods=30, tz="Europe/Berlin")))
    assert str(continue_times(series.index, 1)[0]) == "2021-04-09 00:00:00+02:00"


def test_ignored_time_column_is_excluded_from_the_values(read_file):
    text = make_csv([*range(10), *range(15, 35)], "t,x")
    assert read_file(text, time=False).to_dict("list") == {"x": VALUES}
    with pytest.warns(UserWarning, match="'step' looks like a time column"):
        assert read_file(text.replace("t,x", "step,x"), time=False).to_dict("list") == {"x": VALUES}
    assert list(read_file(text, time=False, columns=["t", "x"])) == ["t", "x"]
