""".npy, MATLAB, netCDF and workbook files, and the CSV file that we write."""

import csv

import numpy as np
import pandas as pd
import pytest
import scipy.io
import xarray as xr

import mirrorlake as ml
from mirrorlake.forecasting.export import format_csv

U = np.random.default_rng(0).normal(size=(24, 2))
MONTHS = pd.date_range("2020-01-01", periods=24, freq="MS")


def round_trip_npy(tmp_path, array, **options):
    with open(tmp_path / "u.NPY", "wb") as file:
        np.save(file, array)
    return ml.read_series(tmp_path / "u.NPY", **options)


def round_trip_netcdf(tmp_path, data, **options):
    data.to_netcdf(tmp_path / "u.NC")
    return ml.read_series(tmp_path / "u.NC", **options)


def test_npy(tmp_path):
    assert np.array_equal(round_trip_npy(tmp_path, U), U)
    assert np.array_equal(round_trip_npy(tmp_path, U[:, 0]), U[:, :1])
    timed = round_trip_npy(tmp_path, np.column_stack([np.arange(24) / 2, U]), time=1)
    assert np.array_equal(timed, U)
    assert timed.index[-1] == 11.5
    named = round_trip_npy(
        tmp_path, np.rec.fromarrays([MONTHS.to_numpy("datetime64[D]"), U[:, 0]], names="when,flow")
    )
    assert list(named.index) == list(MONTHS)
    assert list(named) == ["flow"]


@pytest.mark.parametrize(
    ("array", "message"),
    [
        (U.T, r"\(time, variables\), got \(2, 24\)"),
        (np.array(3.0), "the shape must be"),
        (U * 1j, "must contain real numbers"),
        (np.array([{}, {}]), "not a numeric .npy array"),
        (np.array([1, 5, np.nan, 2]), "row 3: column 1 has a missing value"),
    ],
)
def test_invalid_npy_raises(tmp_path, array, message):
    with pytest.raises(ValueError, match=message):
        round_trip_npy(tmp_path, array)


def test_matlab(tmp_path):
    scipy.io.savemat(tmp_path / "u.mat", {"t": np.arange(24) / 2, "u": U, "rate": 2, "unit": "m"})
    with pytest.warns(UserWarning, match="variable '(rate|unit)' has another length or type"):
        series = ml.read_series(tmp_path / "u.mat")
    assert np.array_equal(series, U)
    assert series.index[-1] == 11.5


@pytest.mark.parametrize("times", [MONTHS, pd.date_range("2024-01-31 20:00", periods=24, freq="h")])
def test_workbook(tmp_path, times):
    expected = pd.DataFrame(U.round(9), pd.Index(list(times), name="when"), ["Größe, netto", "b"])
    with pd.ExcelWriter(tmp_path / "u.xlsx") as writer:
        expected.to_excel(writer, sheet_name="data", startrow=2)
        expected[:2].to_excel(writer, sheet_name="notes")
    with pytest.warns(UserWarning, match="sheet 'notes' is ignored"):
        pd.testing.assert_frame_equal(ml.read_series(tmp_path / "u.xlsx"), expected, check_exact=True)
    expected.iloc[4, 1] = np.nan
    expected.to_excel(tmp_path / "u.xlsx", startrow=2, startcol=1)
    with pytest.raises(ValueError, match="line 8: column 'b' has a missing value"):
        ml.read_series(tmp_path / "u.xlsx")


def test_netcdf(tmp_path):
    data = xr.Dataset(
        {"flow": (("site", "time"), U.T), "rain": (("time", "lat"), U[:, :1]), "area": ("site", [3, 4])},
        {"time": MONTHS, "site": ["Bonn", "Köln"]},
    )
    series = round_trip_netcdf(tmp_path, data)
    assert list(series) == ["flow Bonn", "flow Köln", "rain"]
    assert np.array_equal(series, U[:, [0, 1, 0]])
    assert list(series.index) == list(MONTHS)
    assert np.array_equal(round_trip_netcdf(tmp_path, xr.DataArray(U)), U)
    with pytest.raises(ValueError, match="row 4: there is a gap"):
        round_trip_netcdf(tmp_path, data.drop_isel(time=3))


def test_netcdf_of_a_model_calendar(tmp_path):
    time = ("time", 30 * np.arange(24), {"units": "days since 0001-01-01", "calendar": "360_day"})
    series = round_trip_netcdf(tmp_path, xr.Dataset({"u": ("time", U[:, 0])}, {"time": time}))
    assert list(series.index) == list(time[1])


@pytest.mark.parametrize("name", ["u.npy", "u.nc", "u.mat", "u.xlsx"])
def test_text_with_a_binary_extension_raises(read_file, name):
    with pytest.raises(ValueError, match=f"{name}: not a"):
        read_file("1\n5\n2\n", name)


def test_written_file_reads_back(tmp_path):
    series = pd.DataFrame(U, pd.Index(list(MONTHS), name="Monat"), ["Größe, netto", "b"])
    (tmp_path / "forecast.csv").write_bytes(format_csv(series).encode())
    pd.testing.assert_frame_equal(ml.read_series(tmp_path / "forecast.csv"), series, check_exact=True)


def test_written_names_are_escaped_for_spreadsheets():
    text = format_csv(pd.DataFrame(U, columns=["=1+1", " @a;+b"]).rename_axis("-t"))
    assert next(csv.reader(text.splitlines())) == ["'-t", "'=1+1", "' @a;'+b"]
