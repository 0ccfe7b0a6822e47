"""Codes for missing values are never read as values in silence, and `fill` reports what it fills."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import mirrorlake as ml

FILES = Path(__file__).parent / "files"
NOISE = np.random.default_rng(0).normal(size=200)


def make_csv(values):
    return pd.Series(values, name="x").to_csv(index=False)


def test_codes_inside_are_refused_then_filled(read_with):
    path, clean = FILES / "sentinel_inside.csv", ml.read_series(FILES / "sentinel_clean.csv")
    with pytest.raises(ValueError, match=r"line 23: -99.99 in .*missing to \[-99.99\] and fill to 'linear'"):
        ml.read_series(path)
    with pytest.raises(ValueError, match=r"line 23: .* has a missing value, '-99.99'.*Set fill to 'linear'"):
        read_with(path, "missing: -99.99")
    with pytest.warns(UserWarning, match="3 of 240 rows are filled"):
        series = read_with(path, "missing: [-99.99], fill: linear")
    assert (series.attrs, clean.attrs) == ({"filled_rows": list(clean.index[[20, 21, 75]])}, {})
    known = np.delete(np.arange(240), [20, 21, 75])
    np.testing.assert_allclose(series.temp, np.interp(range(240), known, series.temp.iloc[known]))
    np.testing.assert_allclose(series, clean, atol=1.5)
    assert read_with(path, "missing: []").temp.min() == -99.99


def test_codes_at_the_end_are_refused_then_dropped(read_with):
    with pytest.raises(ValueError, match=r"line 241: -999 in column 'temp'.*missing to \[-999\]"):
        ml.read_series(FILES / "sentinel_end.csv")
    with pytest.warns(UserWarning, match=r"2 row\(s\) with missing values at the start or the end"):
        series = read_with(FILES / "sentinel_end.csv", "missing: [-999], fill: linear")
    assert (str(series.index[-1].date()), series.temp.iloc[-1], series.attrs) == ("2019-10-01", 14.81, {})


@pytest.mark.parametrize(
    ("values", "code", "count"),
    [
        (20 + NOISE, -1, 1),
        (abs(80 * NOISE).round(), -1, 1),
        (abs(10 * NOISE).round(), -1, 60),
        (NOISE, 9999, 1),
        (NOISE, -9.99, 1),
        (900 * NOISE, -999, 5),
        (np.ones(200), -999, 1),
    ],
)
def test_a_code_apart_from_the_data_is_refused(read_file, values, code, count):
    values = values.copy()
    values[7 : 7 + count] = code
    with pytest.raises(ValueError, match=f"line 9: {code} in column 'x' looks like a code"):
        read_file(make_csv(values))


@pytest.mark.parametrize(
    "values",
    [
        np.append((20 * NOISE - 90).round(), -99),
        np.sin(np.arange(400) * np.pi / 6),
        np.sin(np.arange(400) * np.pi / 2),
        (99 * np.sin(np.arange(200) / 5)).round(),
        np.sin(np.arange(200) * np.pi / 10).round(3),
        np.sign(NOISE),
        NOISE.round().clip(-1, 1),
        (90 + 9 * NOISE).round().clip(max=99),
    ],
)
def test_true_values_that_equal_a_code_are_read(read_file, values):
    assert np.isin(values, [-99, -1, 99]).any()
    assert read_file(make_csv(values)).x.tolist() == values.tolist()


def test_codes_in_single_precision(tmp_path):
    np.save(tmp_path / "u.npy", np.array([1, 4, -99.99, 2, 3], np.float32))
    with pytest.raises(ValueError, match=r"row 3: -99.99 in column 1"):
        ml.read_series(tmp_path / "u.npy")
    with pytest.warns(UserWarning, match="1 of 5 rows are filled"):
        assert ml.read_series(tmp_path / "u.npy", missing=-99.99, fill="linear").x1[2] == 3


def test_an_undeclared_code_beside_a_declared_one_warns(read_file):
    with pytest.warns(UserWarning, match=r"-999 in column 'x' looks like a code .* is not in `missing`"):
        read_file("x\n1\n-999\n3\n2\n", missing=[-1])


def test_filled_rows_count_in_the_sorted_and_trimmed_series(read_file):
    content = "year,x\n2005,9\n2004,7\n2003,M\n2002,1\n2001,\n"
    with pytest.raises(ValueError, match=r"line 4: 'M' in column 'x' is not a number.*list it in `missing`"):
        read_file(content, fill="linear")
    with pytest.warns(UserWarning, match=r"filled|dropped"):
        series = read_file(content, missing="M", fill="linear")
    assert (series.x.to_dict(), series.attrs) == (
        {2002: 1, 2003: 4, 2004: 7, 2005: 9},
        {"filled_rows": [2003]},
    )


def test_options_that_seed_the_noise_omit_unset_keys(resolve_options):
    assert list(resolve_options("")) == ["time", "columns", "header", "decimal", "dayfirst", "encoding"]
    assert resolve_options("missing: []")["missing"] == []
