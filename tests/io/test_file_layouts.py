"""Layouts of public data files: each is read correctly, or refused with advice that leads to the right series."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import mirrorlake as ml
from mirrorlake.io.steps import continue_times

FILES = Path(__file__).parent / "files"
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def test_a_falling_signal_is_not_the_time():
    with pytest.warns(UserWarning, match="If it is the time, set time to 'stock'"):
        series = ml.read_series(FILES / "falling_column.csv")
    pd.testing.assert_frame_equal(series, pd.read_csv(FILES / "falling_column.csv", dtype=float))


@pytest.mark.parametrize("ramp", [np.arange(20) / 4, 50.0 - np.arange(20)])
@pytest.mark.parametrize("position", [1, 2])
def test_an_unnamed_ramp_is_ambiguous(tmp_path, read_with, ramp, position):
    signal, path = np.sin(np.arange(20)), tmp_path / "data.txt"
    table = np.column_stack([ramp, signal] if position == 1 else [signal, ramp])
    np.savetxt(path, table)
    with pytest.raises(ValueError, match=f"set time to {position}; if it is a signal, list it in `columns`"):
        ml.read_series(path)
    assert read_with(path, f"time: {position}").iloc[:, 0].tolist() == signal[ramp.argsort()].tolist()
    assert np.array_equal(read_with(path, "columns: [1, 2]"), table)
    assert np.array_equal(read_with(path, "time: false"), table)


def test_a_falling_temperature_does_not_reorder_rows(read_file):
    with pytest.raises(ValueError, match="column 'T' rises or falls steadily"):
        read_file("T,x\n90,5\n80,3\n70,4\n60,9\n")


@pytest.mark.parametrize("keys", ["", "time: false", "time: date", "time: false, columns: close"])
def test_newest_first_with_a_holiday(read_with, keys):
    expected = pd.read_csv(FILES / "newest_first.csv").close[::-1].tolist()
    assert read_with(FILES / "newest_first.csv", keys).close.tolist() == expected


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("year,month,x\n2020,3,9\n2020,2,4\n2020,1,5\n", {}),
        ("year,x\n2005,9\n2002,4\n2001,5\n", {"columns": ["x", "year"]}),
        ("t,x\n7,9\n1,4\n0,5\n", {}),
        ("2020 3 9.0\n2020 2 4.0\n2020 1 5.0\n", {}),
        ("when,x\n30.01.2024,9\n29.01.2024,4\n02.01.2024,5\n", {}),
    ],
)
def test_falling_times_are_never_read_backwards(read_file, content, options):
    assert read_file(content, time=False, **options).iloc[:, 0].tolist() == [5, 4, 9]


def test_a_time_column_against_the_dates_is_refused(read_file):
    with pytest.raises(ValueError, match="'date' falls while the time column rises"):
        read_file("id,date,x\n1,2024-01-03,9\n2,2024-01-02,4\n3,2024-01-01,5\n", time="id")


def test_holidays_are_reported_and_long_gaps_refused(read_file):
    days = pd.Series(np.sin(np.arange(80)), pd.bdate_range("2024-01-02", periods=80, name="date"), name="x")
    with pytest.warns(UserWarning, match=r"3 working day\(s\) without a row are taken as holidays"):
        series = read_file(days.drop(days.index[[9, 40, 41]]).to_csv())
    assert list(continue_times(series.index, 5)) == list(pd.bdate_range("2024-04-23", periods=5))
    with pytest.raises(ValueError, match="line 22: there is a gap"):
        read_file(days.drop(days.index[20:35]).to_csv())


@pytest.mark.parametrize("name", ["year_by_month.csv", "year_by_month_footer.data"])
@pytest.mark.parametrize("keys", ["", "time: false"])
def test_year_by_month(read_with, name, keys):
    series = read_with(FILES / name, keys)
    expected = pd.read_csv(FILES / "year_by_month.csv", index_col=0).to_numpy().ravel()
    assert series["value"].tolist() == expected.tolist()
    assert keys or list(series.index) == list(pd.date_range("1980-01", "2019-12", freq="MS"))


@pytest.mark.parametrize("time", [None, False])
def test_year_by_month_newest_first_with_a_partial_year_and_a_total(read_file, time):
    table = pd.read_csv(FILES / "year_by_month.csv", index_col=0)
    expected = table.to_numpy().ravel()[:-9].tolist()
    table.iloc[-1, 3:] = np.nan
    with pytest.warns(UserWarning, match="'Annual' is no month"):
        series = read_file(table.assign(Annual=table.sum(axis=1))[::-1].to_csv(na_rep="***"), time=time)
    assert series["value"].tolist() == expected


def test_a_month_can_be_selected_as_a_yearly_series():
    assert ml.read_series(FILES / "year_by_month.csv", columns="Jan").Jan[1981] == 11.06


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("forty.tsf", r"the \.tsf format is not supported"),
        ("two.ts", r"the \.ts format is not supported"),
        ("long_two_stations.csv", "line 22: column 'station' divides the rows into 2 series"),
    ],
)
def test_refusal_names_the_cause(name, message):
    with pytest.raises(ValueError, match=message):
        ml.read_series(FILES / name)


def test_alternating_series_are_refused(read_file):
    rows = [f"2024-01-0{day},{site},{day * k}" for day in range(1, 6) for k, site in enumerate("AB", 2)]
    with pytest.raises(ValueError, match="line 3: column 'site' divides the rows into 2 series"):
        read_file("\n".join(["date,site,x", *rows]))


def test_one_series_a_row_is_refused(read_file):
    with pytest.raises(ValueError, match=r"more columns than rows. Transpose it"):
        read_file(
            pd.DataFrame(np.random.default_rng(0).normal(size=(9, 30))).to_csv(index=False, header=False)
        )


@pytest.mark.parametrize(
    ("name", "message", "keys", "shape", "last_row"),
    [
        ("year_header.csv", "line 1: .*Set header to 1 or false", "header: 1", (40, 2), [0.606, 1.212]),
        ("year_header.csv", "line 1: .*Set header to 1 or false", "header: false", (41, 2), [0.606, 1.212]),
        ("live_quote.csv", "line 2: '10:15' .*set time to false", "time: false", (41, 1), [51.2]),
        (
            "days365.txt",
            "line 367: .*day 366 of 2020 is missing.*time to false",
            "time: false",
            (730, 1),
            [21],
        ),
        ("side_columns.csv", "line 1: -1 in column 4 .*`columns`", "columns: 3", (1200, 1), [165.7]),
        ("long_two_stations.csv", "one series, set time to false", "time: false", (40, 1), [0.606]),
    ],
)
def test_advice_leads_to_the_series(read_with, name, message, keys, shape, last_row):
    with pytest.raises(ValueError, match=message):
        ml.read_series(FILES / name)
    series = read_with(FILES / name, keys)
    assert (series.shape, series.iloc[-1].tolist()) == (shape, last_row)


@pytest.mark.parametrize(
    ("name", "header", "first_row"),
    [
        ("three_header_rows.csv", 1, {"Close": 49.73, "Volume": 3064}),
        ("logger.lvm", 5, {"force": 0}),
        ("scope.csv", 1, {"CH1": 0, "CH2": 0}),
    ],
)
def test_several_rows_above_the_data(read_with, name, header, first_row):
    series = ml.read_series(FILES / name)
    assert (len(series), series.iloc[0].to_dict()) == (40, first_row)
    pd.testing.assert_frame_equal(read_with(FILES / name, f"header: {header}"), series)
    pd.testing.assert_frame_equal(ml.read_series(FILES / name, columns=list(first_row)), series)


def test_matlab_row_vector():
    np.testing.assert_allclose(ml.read_series(FILES / "signal.mat").x, np.sin(np.arange(40) / 4))


def test_last_working_days_continue():
    future = continue_times(ml.read_series(FILES / "last_working_day.csv").index, 3)
    assert list(future.strftime("%F")) == ["2020-01-31", "2020-02-28", "2020-03-31"]
