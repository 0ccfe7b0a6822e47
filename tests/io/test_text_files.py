"""Variants of a text file give the same series as the clean file, or an error with the cause."""

import itertools
import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mirrorlake as ml
from mirrorlake.io import table

CLEAN = "year,Größe,flow\n2001,1.5,1200.25\n2002,-2.25,980\n2003,0.125,15300.5\n2004,4,7\n"
VALUES = [[1.5, 1200.25], [-2.25, 980], [0.125, 15300.5], [4, 7]]
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
BODY = CLEAN.split("\n", 1)[1]


VARIANTS = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "spaces": CLEAN.replace(",", "   ").replace("\n", " \n  "),
    "space after comma": CLEAN.replace(",", ", "),
    "decimal commas": GERMAN,
    "tabs and decimal commas": GERMAN.replace(";", "\t"),
    "thousands points": GERMAN.replace("1200", "1.200").replace("15300", "15.300"),
    "thousands spaces": GERMAN.replace("1200", "1\xa0200"),
    "thousands commas": CLEAN.replace("1200.25", '"1,200.25"'),
    "minus sign": CLEAN.replace("-", "−"),
    "Fortran exponent": CLEAN.replace("980", "9.8D+02"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows-1252": GERMAN.encode("cp1252"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "title": "Gauge 7, lower weir; 2024\n\n" + CLEAN,
    "padded title": "Report,,\n,,\n" + CLEAN,
    "details": "sep=,\nExported,2024-01-31\nRows,4\n\n" + CLEAN,
    "comments": "# Gauge 7\n" + CLEAN + "# end\n",
    "header in a comment": "# " + CLEAN.replace(",", " "),
    "units": CLEAN.replace("flow\n", "flow\n,(m),(l/s)\n"),
    "dimensionless units": CLEAN.replace("flow\n", "flow\n,-,-\n"),
    "empty rows": CLEAN.replace("\n2003", "\n\n,,\n  \n2003") + "\n,,\n",
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "newest first": "year,Größe,flow\n" + "\n".join(BODY.split()[::-1]),
    "shuffled": "year,Größe,flow\n" + "\n".join(BODY.split()[k] for k in (2, 0, 3, 1)),
    "row numbers": "".join(f"{k or ''},{line}\n" for k, line in enumerate(CLEAN.split())),
    "R row names": "".join(f"{k or ''} {line}\n" for k, line in enumerate(CLEAN.split())).replace(",", " "),
}


@pytest.mark.filterwarnings("ignore:.*used as the header")
@pytest.mark.parametrize("variant", VARIANTS)
def test_same_series(read_file, variant):
    expected = pd.DataFrame(VALUES, pd.Index([2001, 2002, 2003, 2004], name="year"), ["Größe", "flow"])
    pd.testing.assert_frame_equal(read_file(VARIANTS[variant], "DATA.Dat"), expected)


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        (BODY, {}, {"x2": [1.5, -2.25, 0.125, 4], "x3": [1200.25, 980, 15300.5, 7]}),
        ("A title\n" + BODY, {"columns": 3}, {"x3": [1200.25, 980, 15300.5, 7]}),
        ("3\n1\n2\n", {}, {"x1": [3, 1, 2]}),
        ("1\n2\n3\n", {}, {"x1": [1, 2, 3]}),
        ("water level\n3.5\n1\n2\n", {}, {"water level": [3.5, 1, 2]}),
        ("level\n3,5\n1,25\n2,75\n", {}, {"level": [3.5, 1.25, 2.75]}),
        ("3,5\n1,05\n2,75\n", {}, {"x1": [3.5, 1.05, 2.75]}),
        ("3,5\n1,25\n2,75\n", {"decimal": "."}, {"x1": [3, 1, 2], "x2": [5, 25, 75]}),
        ("1700,5\n1701,11\n1702,16\n", {}, {"x2": [5, 11, 16]}),
        ("a b\n3,5 1\n1,5 2,5\n2 0\n", {}, {"a": [3.5, 1.5, 2], "b": [1, 2.5, 0]}),
        ("t\tx\n0\t1,234\n1\t2,500\n2\t1,100\n", {"decimal": "."}, {"x": [1234, 2500, 1100]}),
        ("time (s)  x (m)\n0 5\n1 3\n2 4\n", {}, {"x (m)": [5, 3, 4]}),
        ("time,400,500\n0,5,1\n1,3,2\n2,4,0\n", {}, {"400": [5, 3, 4], "500": [1, 2, 0]}),
        (",0\n0,5.5\n1,3.5\n2,4.5\n", {}, {"0": [5.5, 3.5, 4.5]}),
        ("0,1\n.5,.2\n.1,.7\n.3,.4\n", {"header": 1}, {"0": [0.5, 0.1, 0.3], "1": [0.2, 0.7, 0.4]}),
        ("t,a,a\n0,5,1\n1,3,2\n2,4,0\n", {}, {"a (2)": [5, 3, 4], "a (3)": [1, 2, 0]}),
        ('t,"=a, ""b""\nc"\n0,5\n1,3\n2,4\n', {}, {'=a, "b"\nc': [5, 3, 4]}),
        ("t,c\n0,5\n1,5\n2,5\n", {}, {"c": [5, 5, 5]}),
        ("t;Цена\n0;5\n1;3\n".encode("cp1251"), {"encoding": "cp1251", "time": "t"}, {"Цена": [5, 3]}),
    ],
)
def test_columns(read_file, content, options, expected):
    assert read_file(content, **options).to_dict("list") == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "contains no data"),
        ("year,x\n", "found no numbers"),
        ("year,x\n2001,5\n", "at least 2 data rows"),
        (CLEAN.replace("1.5", ""), "line 2: column 'Größe' has a missing value"),
        (CLEAN.replace("980", "NaN"), "line 3: column 'flow' has a missing value"),
        (CLEAN.replace("980", "#DIV/0!"), "line 3: column 'flow' has a missing value"),
        (CLEAN.replace("980", "9_80"), "line 3: '9_80' in column 'flow' is not a number"),
        (BODY.replace("1.5", "about 1.5"), "line 1: 'about 1.5' in column 2 is not a number"),
        ('x\n""\n1\n3\n2\n', "line 2: column 'x' has a missing value"),
        ("x\n5\n#N/A\n3\n2\n", "line 3: column 'x' has a missing value"),
        ("x\nabout 1.5\n3\n2\n", "line 2: the row has 2 cells"),
        ("NaN\n5\n3\n2\n", "line 1: column 1 has a missing value"),
        ("t,a,b\n0,$5,1\n1,$3,4\n2,$4,2\n", r"line 2: '\$5' in column 'a' is not a number"),
        (CLEAN.replace(",980", ""), "line 3: column 'flow' has a missing value"),
        (CLEAN.replace("1200", "1,200"), "line 2: the row has 4 cells"),
        (CLEAN.replace("980", '"980'), "line 3: check the quotation marks"),
        (CLEAN + "Total,3.375,17487.75\n", "line 6: the row contains totals"),
        ("t\tx\n0\t1,234\n1\t2,500\n", "line 2: the mark in '1,234' may separate decimals or thousands"),
        ("3,5\n1,25\n2,75\n", "line 1: '3,5' may be one number or two"),
        ("0,1\n.5,.2\n.1,.7\n.3,.4\n", "line 1: the row may be data or a header"),
    ],
)
def test_message_names_file_line_and_cause(read_file, content, message):
    with pytest.raises(ValueError, match=rf"data\.csv.*{message}"):
        read_file(content)


@pytest.mark.parametrize(
    ("content", "note"),
    [
        ("x,site\n5,Bonn\n3,Bonn\n4,Köln\n", "column 'site' has no numbers"),
        ("x\n5\n\n3\n4\n", "first line 3, are skipped"),
        ("x\n5\n3\n4\nSource: gauge\n", "the footer from line 5 on is ignored"),
        ("x\nbroken\n5\n3\n4\n", "line 2 is used as the header"),
    ],
)
def test_skipped_content_warns(read_file, content, note):
    with pytest.warns(UserWarning, match=note):
        assert read_file(content).to_numpy().tolist() == [[5], [3], [4]]


@pytest.mark.parametrize(
    "options",
    [
        *({"time": "day"}, {"columns": ["mass"]}, {"decimal": ";"}, {"dayfirst": "yes"}),
        *({"header": 99}, {"header": True}, {"header": "1"}, {"fill": "cubic"}, {"missing": [None]}),
    ],
)
def test_invalid_option_raises(read_file, options):
    with pytest.raises(ValueError, match=f"{next(iter(options))} must .*got"):
        read_file(CLEAN, **options)


def test_limits_and_missing_file(read_file, tmp_path, monkeypatch):
    with pytest.raises(ValueError, match="no such file"):
        ml.read_series(tmp_path / "absent.csv")
    monkeypatch.setattr(table, "MAX_CELLS", 14)
    with pytest.raises(ValueError, match="15 cells are above the limit"):
        read_file(CLEAN)
    monkeypatch.setattr(table, "MAX_BYTES", 10)
    with pytest.raises(ValueError, match="bytes are above the limit"):
        read_file(CLEAN)


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(
    seed=st.integers(0, 2**32),
    shape=st.tuples(st.integers(3, 60), st.integers(1, 4)),
    marks=st.sampled_from([",.", ";.", ";,", "\t.", "\t,", " ."]),
    header=st.booleans(),
)
def test_pandas_csv_round_trips_exactly(tmp_path_factory, seed, shape, marks, header):
    rng = np.random.default_rng(seed)
    values = rng.normal(size=shape) * 10.0 ** rng.integers(-8, 9, shape[1])
    frame = pd.DataFrame(values, pd.Index(np.arange(shape[0]) / 4, name="t"), list("abcd"[: shape[1]]))
    path = tmp_path_factory.mktemp("written") / "data.txt"
    frame.to_csv(path, sep=marks[0], decimal=marks[1], header=header)
    with warnings.catch_warnings(action="error"):
        series = ml.read_series(path, time=None if header else 1)
    assert np.array_equal(series, values)
    assert np.array_equal(series.index, frame.index)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be"])
def test_single_non_ascii_character_is_decoded(read_file, encoding):
    for name, rows in itertools.product(["°C", "µm", "€", "é", "m³", "Größe", "a–b", "‰", "x"], (3, 4, 300)):
        text = f"t,{name}\n" + "".join(f"{k},{k * k % 7}\n" for k in range(rows))
        assert list(read_file(text.encode(encoding))) == [name]


def test_single_unicode_minus_sign(read_file):
    assert read_file("x\n1.5\n−2.5\n0.5\n")["x"].tolist() == [1.5, -2.5, 0.5]
