"""Labelled series from delimited text: one series a row, its class first, as in the UCR archive."""

from collections import Counter
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mirrorlake import limits
from mirrorlake.checks import Array
from mirrorlake.io.text import TextTable, is_number, parse_numbers

_MISSING = {"", "nan", "na", "n/a", "#n/a", "null", "none", "?"}
_LABEL_HEADINGS = {"label", "labels", "class", "classes", "target", "category", "group", "y"}
_ROW_HEADINGS = {"id", "index", "unnamed: 0", "name", "row", "subject"}


class LabelledSeries(NamedTuple):
    series: list[Array]
    labels: list[str]


def read_labelled(
    path: str | PathLike[str], *, decimal: str | None = None, encoding: str | None = None
) -> LabelledSeries:
    """Rows may differ in length. A header may name the class column `label`, and a row index `id`."""
    text, result = TextTable(Path(path).expanduser(), decimal, encoding), LabelledSeries([], [])
    first, column, ids = _find_layout(text)
    mark = decimal or text.find_decimal_mark(first)
    for k, row in enumerate(text.rows[first:], first):
        if len(row) <= column or row[column].lower() in _MISSING:
            raise text.make_error(k, f"the class is missing from column {column + 1}.")
        label, cells = row[column], [cell for j, cell in enumerate(row) if j != column and j not in ids]
        while cells and cells[-1].lower() in _MISSING:
            cells.pop()
        if not cells:
            raise text.make_error(k, f"there are no samples for the class {label!r}.")
        values, number = parse_numbers(cells, mark), parse_numbers([label], mark)[0]
        for j in np.flatnonzero(~(np.abs(values) <= limits.MAX_MAGNITUDE)):
            cause = f"sample {j + 1} must be a number within ±{limits.MAX_MAGNITUDE:g}, got {cells[j]!r}."
            raise text.make_error(k, cause)
        result.labels.append(f"{number + 0:.15g}" if np.isfinite(number) else label)  # 2 and 2.0 are one.
        result.series.append(values)
    return result


def _find_layout(text: TextTable) -> tuple[int, int, set[int]]:
    """The first row of data, the class column, and the row index columns."""
    first_cell_counts = Counter(row[0] for row in text.rows)
    for k, row in enumerate(text.rows):
        names = [cell.lower() for cell in row]
        label_columns = [column for column, name in enumerate(names) if name in _LABEL_HEADINGS]
        ids = {j for j, name in enumerate(names) if name in _ROW_HEADINGS or (j, name) == (0, "")}
        # Sample headings may be numeric, and "target" or "y" may be a class label instead of a heading.
        samples = [cell for j, cell in enumerate(row) if j not in {*label_columns[:1], *ids} and cell]
        if label_columns and len(samples) > 1 and _are_headings(samples) and k + 1 < len(text.rows):
            return k + 1, label_columns[0], ids
        # A row whose first cell recurs is a series, even if malformed, and not a title.
        if _is_numeric_row(row) or (len(row) > 1 and row[0] and first_cell_counts[row[0]] > 1):
            is_index = len(row) > 3 and any(names == [str(n + i) for i in range(len(row))] for n in (0, 1))
            is_unique_text = not is_number(row[0]) and first_cell_counts[row[0]] == 1
            if not row[0] or is_index or (is_unique_text and is_number(text.rows[-1][0])):
                advice = "If it is a header, name the class column `label`."
                raise text.make_error(k, f"the row begins with {row[0]!r}. {advice}")
            return k, 0, set()
    raise ValueError(f"{text.path}: no row has a class label followed by numeric samples.")


def _is_numeric_row(row: tuple[str, ...]) -> bool:
    """Whether most of the row's samples are numbers, unlike the words of a title or a header."""
    samples = [cell for cell in row[1:] if cell.lower() not in _MISSING]
    return 2 * sum(map(is_number, samples)) > len(samples)


def _are_headings(cells: list[str]) -> bool:
    """Whether the cells are names, or times that rise in even steps."""
    if not all(map(is_number, cells)):
        return not _is_numeric_row(("", *cells))
    steps = np.diff(parse_numbers([cell.replace(",", ".") for cell in cells]))
    return bool(steps[0] > 0 and np.allclose(steps, steps[0], rtol=1e-3, atol=0))
