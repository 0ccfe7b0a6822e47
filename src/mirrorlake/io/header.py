"""The table in delimited text: its header and its rows of data, between any title and footer."""

import re
from bisect import bisect
from collections import Counter
from pathlib import Path

import numpy as np

from mirrorlake.io.dates import DATE_PATTERN
from mirrorlake.io.names import TIME, match_name, may_be_time
from mirrorlake.io.table import Column, Table
from mirrorlake.io.text import MISSING_PATTERN, Row, TextTable, is_number, parse_numbers

_MALFORMED_NUMBER = re.compile(r"[\W\d]*\d[\W\d]*|\w+ -?\d+[.,]\d+")  # Such as (1.5) or "about 1.5".
_COMMA_NUMBERS = re.compile(r"([-−]?\d+(\.\d{3})*(,\d+([eE][-+]?\d+)?)?( +|$))+")


def read_table(path: Path, header: int | bool | None, decimal: str | None, encoding: str | None) -> Table:
    """The columns of a text file. `header` is the line of their names, False for none, or None to find it."""
    text = TextTable(path, decimal, encoding)
    names, first, end = _find_layout(text, header)
    text.notes += [f"the footer from line {line} on is ignored" for line in text.lines[end:][:1]]
    rows = text.rows = text.rows[first:end]
    text.lines = text.lines[first:end]
    if len(rows) < 2:
        raise ValueError(f"{path}: a series needs at least 2 data rows, got {len(rows)}.")
    if decimal is None and len(names) < 2 and _has_split_numbers(text, has_title=first > 0):
        return read_table(path, header, ",", encoding)
    if any(match_name("(grand)?totals?|sum|summe|mean|average", x) for x in set(rows[-1]) - set(rows[-2])):
        raise text.make_error(-1, "the row contains totals. Remove it.")
    width = Counter(map(len, rows)).most_common(1)[0][0]
    if len(names) == width - 1 and any(row[-1] for row in rows[:50]):
        names = ("", *names)  # R omits the name of the row labels; a space splits a timestamp in two.
    width, mark = max(width, len(names)), decimal or text.find_decimal_mark()
    text.check_limit(width * len(rows))
    for k, row in enumerate(rows):
        if any(row[width:]):
            raise text.make_error(k, f"the row has {len(row)} cells, but the table has {width} columns.")
    for j, name in enumerate(names + ("",) * (width - len(names))):
        if any(cells := [row[j] if j < len(row) else "" for row in rows]) or name:
            text.columns.append(Column(j + 1, name, parse_numbers(cells, mark), cells))
    if header is None and not names and _may_start_with_header(text.columns):
        raise text.make_error(0, f"the row may be data or a header. Set header to {text.lines[0]} or false.")
    return text


def _find_layout(text: TextTable, header: int | bool | None) -> tuple[Row, int, int]:
    """The names, and the start and end of the data. Rows are compared with those in the middle of the file."""
    rows, sample = text.rows, text.rows[len(text.rows) // 2 :][:30]
    if not (counts := Counter(j for row in sample for j, cell in enumerate(row) if _is_data(cell))):
        raise text.make_error(-1, f"found no numbers in {text.delimiter.join(rows[-1])[:60]!r}.")
    columns = sorted(j for j, count in counts.items() if count > max(counts.values()) / 2)
    width, is_indented = columns[-1] + 1, not any(row[0] for row in sample)
    end = next((k for k in range(len(rows), 0, -1) if not _is_text(rows[k - 1], columns)), 0)
    if header is not None:
        if header is True or header not in [False, *text.lines, *text.comments]:
            raise ValueError(f"{text.path}: header must be the line of the column names, got {header!r}")
        start = bisect(text.lines, header)
        first = next((k for k in range(start, end) if not (header and _is_text(rows[k], columns))), end)
        text.notes += [f"line {line} is ignored" for line in text.lines[start:first]]
        return _get_names(text, header, width) if header else (), first, end

    # The data start after the last text above the first complete row, so no data row is skipped.
    full_rows = (k for k, row in enumerate(rows) if len(row) >= width and not (is_indented and row[0]))
    complete = next((k for k in full_rows if all(_is_data(rows[k][j]) for j in columns)), len(rows) // 2)
    is_short = complete == 1 and 4 * len(rows[0]) < width
    first = next((k for k in range(complete, 0, -1) if is_short or _is_text(rows[k - 1], columns)), 0)
    lines = [n for k, n in enumerate(text.lines[:first], 1) if text.lines[first - 1] - n == first - k][-4:]
    headers = {line: _get_names(text, line, width) for line in lines}
    headers = {n: x for n, x in headers.items() if len(x) >= width - 1 and any(x[1:] if width > 1 else x)}
    if not headers:
        text.notes += [f"line {line} is taken as a title" for line in lines]
        comments = [line for line in text.comments if line < text.lines[min(first, end - 1)]]
        names = _get_names(text, comments[-1], width) if comments else ()
        return names if len(names) == len(sample[0]) else (), first, end
    # Prefer a row with a time name, then one with many distinct words: units and ticker symbols repeat.
    words = {n: {name for name in names if name[:1].isalpha()} for n, names in headers.items()}
    line = max(words, key=lambda n: (any(match_name(f"t|{TIME}", x) for x in words[n]), len(words[n]), n))
    text.notes += [f"line {line} is used as the header, not line {n}" for n in headers if n != line]
    return headers[line], first, end


def _get_names(text: TextTable, line: int, width: int) -> Row:
    """The cells of a row or a comment. Between spaces, more words than columns are no names."""
    if line in text.comments:
        row = tuple(x.strip('" ') for x in text.comments[line].split(text.delimiter.strip(" ") or None))
    else:
        row = text.rows[text.lines.index(line)]
    if text.delimiter != " ":
        return row
    # A unit belongs to the name before it, as in "time (s)", and all words belong to a lone column.
    pattern = r"\0" if width == 1 and line not in text.comments else r"(?<![)\]])\0(?=[(\[])"
    names = re.sub(pattern, " ", "\0".join(row)).split("\0")
    return tuple(names) if len(names) <= len(text.rows[len(text.rows) // 2]) else ()


def _is_data(cell: str) -> bool:
    return bool(DATE_PATTERN.match(cell)) or is_number(cell)


def _is_text(row: Row, data_columns: list[int]) -> bool:
    """Whether the row is a title, a header or a footer, and not data with missing or malformed cells."""
    cells = [row[j] for j in data_columns if j < len(row)]
    words = [cell for cell in cells if not (_is_data(cell) or MISSING_PATTERN.fullmatch(cell))]
    is_pandas_header = data_columns[0] == 0 and row == ("", *map(str, range(max(len(row) - 1, 1))))
    is_short = not cells or len(row) == 1 < data_columns[-1]
    is_dimensionless = len(row) > 1 and set(row) - {""} == {"-"}  # A row of units.
    if is_pandas_header or is_short or is_dimensionless or any(map(may_be_time, words)):
        return True
    is_data = _is_data(cells[0]) or _MALFORMED_NUMBER.fullmatch(" ".join(row))
    return not is_data and len(words) > sum(map(_is_data, cells))


def _may_start_with_header(columns: list[Column]) -> bool:
    """Whether the first row has distinct integers, such as years, that are unlike the values below them."""
    if len({c.cells[0] for c in columns if c.cells[0].isdigit()}) < len(columns):
        return False
    is_far = all(abs(c.numbers[0] - c.numbers[1]) > 3 * np.ptp(c.numbers[1:]) > 0 for c in columns)
    is_fractional = all(np.mean(c.numbers[1:] % 1 > 0) > 0.9 for c in columns)
    return (is_far and len(columns[0].cells) > 8) or (is_fractional and len(columns) > 1)


def _has_split_numbers(text: TextTable, has_title: bool) -> bool:
    """Whether rows such as 12,5 or 1,5 2,5 were split at commas that are decimal marks."""
    if text.delimiter != "," or not all(_COMMA_NUMBERS.fullmatch(",".join(row)) for row in text.rows):
        return False
    if any(len(row) != 2 or " " in row[0] + row[1] or re.match(r"0\d", row[1]) for row in text.rows):
        return True
    if (steps := np.diff(parse_numbers([row[0] for row in text.rows]))).min() == steps.max() != 0:
        return False  # The first column is a counter.
    if has_title:
        return True
    advice = "Set decimal to ',' for one, or to '.' for two."
    raise text.make_error(0, f"{','.join(text.rows[0])!r} may be one number or two. {advice}")
