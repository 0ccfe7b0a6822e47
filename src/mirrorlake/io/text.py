"""Delimited text and workbooks: from a path to rows of cells, and from cells to numbers."""

import csv
import io
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

import chardet
import fastnumbers
import numpy as np
import pandas as pd
from python_calamine import CalamineError

from mirrorlake.checks import Array
from mirrorlake.io.dates import DATE_PATTERN
from mirrorlake.io.table import Table

Row = tuple[str, ...]
MISSING_PATTERN = re.compile(r"|[-+]?(nan|inf|infinity)|n/?a|null|none|missing|#[\w/]+[!?]?|[-–—?.*]+", re.I)
# A header has too few characters to distinguish code pages, so others need the `encoding` option.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
_UNSUPPORTED = r"\.(tsf?|arff|jsonl?|xml|html|pdf|parquet|feather|h5|hdf5|npz|pkl|rds|tdms|wav|zip|gz|xz|bz2)"
# A line of bare separators or a Markdown fence, and a comment, which #N/A and #DIV/0! are not.
_EMPTY = re.compile(r'(?:[\s,;|\x1a]|""(?=[,;\t|])|(?<=[,;\t|])"")*+$|```')
_COMMENT = re.compile(r"\s*(?:#(?![A-Z/0]+[!?]|N/?[AV]\b|#+\s*(?:[,;\t]|$))|%\s)")


class TextTable(Table):
    """A file split at tabs, semicolons, bars, commas or runs of spaces, without its empty rows."""

    def __init__(self, path: Path, decimal: str | None, encoding: str | None) -> None:
        super().__init__(path)
        if decimal not in (None, ".", ","):
            raise ValueError(f"decimal must be '.' or ',', got {decimal!r}")
        if re.fullmatch(_UNSUPPORTED, path.suffix.lower()):
            raise ValueError(f"{path}: the {path.suffix} format is not supported. Export the series as CSV.")
        is_workbook = path.suffix.lower() in (".xlsx", ".xlsm", ".xls", ".ods")
        content = self._read_workbook() if is_workbook else self._decode_file(encoding)
        self.comments: dict[int, str] = {}  # By line.
        lines, numbers = [], []
        for number, line in enumerate(io.StringIO(content, newline=None), 1):
            if not line[0].isalnum() and _COMMENT.match(line):
                self.comments[number] = line.strip("#% \t\n")
            elif line[0].isalnum() or not _EMPTY.match(line):
                lines.append(line)
                numbers.append(number)
        if not lines:
            raise ValueError(f"{path}: the file contains no data.")

        sniffer, self.delimiter = csv.Sniffer(), "\t" if is_workbook else " "
        sniffer.preferred = list("\t" if is_workbook else "\t;|" if decimal == "," else "\t;|,")
        sample = sorted(lines[len(lines) // 2 :][:9], key=len)  # The median is a typical row of data.
        with suppress(csv.Error):  # Raised if the row has none of the preferred delimiters.
            self.delimiter = sniffer.sniff(sample[len(sample) // 2], "".join(sniffer.preferred)).delimiter
        self.check_limit(len(lines) * len(lines[-1].split(self.delimiter.strip(" ") or None)))
        lines = [line.replace("\t", " ").strip() for line in lines] if self.delimiter == " " else lines
        reader = csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True, strict=True)
        self.rows: list[Row] = []
        try:
            while reader.line_num < len(lines):
                self.lines.append(numbers[reader.line_num])
                self.rows.append(tuple(map(str.strip, next(reader))))
        except csv.Error as error:
            raise self.make_error(-1, f"check the quotation marks ({error}).") from None

    def find_decimal_mark(self, first: int = 0) -> str:
        """The mark under which more cells are numbers, from row `first` on. 1,234 is a number under both."""
        marked = (
            (k, x) for k, row in enumerate(self.rows[first:], first) for x in row if "," in x or "." in x
        )
        sample = list(islice(((k, x) for k, x in marked if not DATE_PATTERN.match(x)), 10_000))
        point, comma = (np.isfinite(parse_numbers([x for _, x in sample], mark)) for mark in ".,")
        for row, cell in (sample[k] for k in np.flatnonzero(point)) if (point == comma).all() else ():
            if self.delimiter == ";" and "," in cell:
                return ","
            if self.delimiter == ";" or "," in cell:
                cause = f"the mark in {cell!r} may separate decimals or thousands."
                raise self.make_error(row, f"{cause} Set decimal to '.' or ','.")
        return "." if point.sum() >= comma.sum() else ","

    def _decode_file(self, encoding: str | None) -> str:
        data = self.path.read_bytes()
        codec = encoding or chardet.detect(data, max_bytes=2**30, include_encodings=_ENCODINGS)["encoding"]
        try:
            return data.decode(codec or "undefined").removeprefix("\ufeff").replace("\0", "\ufffd")
        except (UnicodeError, LookupError):
            raise ValueError(
                f"{self.path}: cannot be decoded as text. Export CSV, or set encoding."
            ) from None

    def _read_workbook(self) -> str:
        """The first sheet, as tab-separated text with one line a row."""
        try:
            sheets = pd.read_excel(
                self.path, None, header=None, dtype=str, na_filter=False, engine="calamine"
            )
        except CalamineError as error:
            raise ValueError(f"{self.path}: not a workbook ({error}). Rename a text file to .csv.") from None
        first, *others = sheets
        self.notes += [f"sheet {name!r} is ignored" for name in others if sheets[name].size]
        return sheets[first].replace(r"\s", " ", regex=True).to_csv(sep="\t", header=False, index=False)


def parse_numbers(cells: Sequence[str], decimal: str = ".") -> Array:
    """The number in each cell, and NaN where there is none. Thousands may be grouped, in threes only."""
    other = "," if decimal == "." else "."
    grouped = rf"\0[-+−]?[1-9]\d{{0,2}}(?:[{other}\s'’]\d{{3}})+(?=[\0{decimal}])"
    text = re.sub(grouped, lambda match: re.sub(r"[.,\s'’]", "", match[0]), "\0".join(["", *cells, ""]))
    text = text.translate(str.maketrans(f"{decimal}{other}−dD", ".?-ee"))
    return fastnumbers.try_array(text.split("\0")[1:-1], dtype=np.float64, on_fail=np.nan)


def is_number(cell: str) -> bool:
    """Whether the cell is a finite number with either decimal mark."""
    return any(np.isfinite(parse_numbers([cell], mark)[0]) for mark in ".,")
