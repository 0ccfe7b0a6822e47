import pandas as pd
import pytest

from mirrorlake.io.labelled import read_labelled

SERIES, LABELS = [[0.5, -1.25, 3], [2, 0.25, 1], [1.5, 4, 0]], ["1", "2", "1"]
ROWS = "1,0.5,-1.25,3\n2,2,0.25,1\n1,1.5,4,0\n"


@pytest.fixture
def read_file(tmp_path):
    def read_file(text, encoding="utf-8"):
        (tmp_path / "series.csv").write_bytes(text.encode(encoding))
        series, labels = read_labelled(tmp_path / "series.csv")
        return [u.tolist() for u in series], labels

    return read_file


@pytest.mark.parametrize(
    "text",
    [
        ROWS,
        ROWS.replace(",", "\t").replace("\n", "\r\n"),
        ROWS.replace(",", ";").replace(".", ","),
        "  1.0e+00  5e-1 -1.25 3\n  2.0e+00  2 0.25 1\n  1 1.5 4 0\n",
        "Gestures of 2024\n\nkind,a,b,c\n" + ROWS,
        "Label,0,1,2\n" + ROWS,
        "t1,t2,t3,class\n0.5,-1.25,3,1\n2,0.25,1,2\n1.5,4,0,1\n",
        "ID,label,t1,t2,t3\n7,1,0.5,-1.25,3\n8,2,2,0.25,1\n9,1,1.5,4,0\n",
        pd.DataFrame(SERIES).assign(label=LABELS).to_csv(),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_every_layout_gives_the_same_series(read_file, text, encoding):
    assert read_file(text, encoding) == (SERIES, LABELS)


def test_unequal_lengths_and_text_labels(read_file):
    text = "target,1.5,7,2\nother,4,NaN,NaN\ntarget,3,1,\n"
    assert read_file(text) == ([[1.5, 7, 2], [4], [3, 1]], ["target", "other", "target"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ROWS.replace("0.25", "NaN"), "line 2: sample 2 must be a number.*'NaN'"),
        (ROWS.replace("0.25", "1e200"), "line 2: sample 2 must be a number within"),
        (ROWS + ",1,2,3\n", "line 4: the class is missing"),
        ("1,NaN,NaN,NaN\n" + ROWS, "line 1: there are no samples for the class '1'"),
        ("2,#DIV/0!,#DIV/0!,1\n" + ROWS, "line 1: sample 1 must be a number"),
        ("0,1,2,3\n" + ROWS, "line 1: .*If it is a header"),
        ("kind,0,1,2\n" + ROWS, "line 1: .*If it is a header"),
        ("label,a,b,c\n", "no row has a class"),
    ],
)
def test_invalid_row_raises_with_its_line(read_file, text, message):
    with pytest.raises(ValueError, match=message):
        read_file(text)
