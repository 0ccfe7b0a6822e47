"""A user's matrix, from .npy, .npz, Matrix Market or delimited text. Nothing is unpickled."""

import zlib
from collections.abc import Sequence
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from scipy import sparse
from scipy.io import mmread

from mirrorlake.checks import Array


def read_matrix(
    path: Path, key: str, row_count: int | None = None, column_count: int | None = None
) -> "np.ndarray | sparse.sparray":
    """`key` selects among the arrays of an .npz file.

    The expected shape, square if `column_count` is None, tells numeric labels in a text file from weights.
    """
    if (suffix := path.suffix.lower()) not in (".npy", ".npz", ".mtx"):
        return _read_text(path, row_count, column_count)
    try:
        if suffix == ".npy":
            return np.lib.format.open_memmap(path, mode="r")
        return _read_npz(path, key) if suffix == ".npz" else mmread(path, spmatrix=False)
    except (ValueError, EOFError, KeyError, OverflowError, BadZipFile, zlib.error) as error:
        raise ValueError(f"{path}: not a numeric matrix in {suffix} format ({error})") from None


def _read_npz(path: Path, key: str) -> "np.ndarray | sparse.sparray":
    with open(path, "rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as arrays:
        if {"format", "shape", "data"} <= set(arrays):
            matrix = sparse.load_npz(path)
            if hasattr(matrix, "check_format"):
                matrix.check_format()  # SciPy's routines have no bounds checks.
            return matrix
        if key not in arrays and len(arrays) != 1:
            raise ValueError(f"it must hold one array, or one named {key!r}, got {arrays.files}")
        return arrays[key if key in arrays else arrays.files[0]]


def _read_text(path: Path, row_count: int | None, column_count: int | None) -> Array:
    """One matrix row a line, with or without a header line and a column of labels."""
    from mirrorlake.io.text import MISSING_PATTERN, TextTable, is_number, parse_numbers

    def are_names(cells: Sequence[str]) -> bool:
        return bool(cells) and not any(is_number(x) or MISSING_PATTERN.fullmatch(x) for x in cells)

    def are_indices(cells: Sequence[str]) -> bool:
        return any(list(cells) == [str(i + first) for i in range(len(cells))] for first in (0, 1))

    table = TextTable(path, None, None)
    rows = table.rows
    if not any(row[-1] for row in rows):  # A delimiter ends each line.
        rows = [row[:-1] for row in rows]
    header, labels, width = rows[0], tuple(row[0] for row in rows[1:]), len(rows[-1])
    has_corner = not is_number(header[0]) and len(header) > 1
    has_corner = has_corner and (header[1:] == labels or are_indices(header[1:]))
    has_corner = has_corner and not (are_names(labels) and len(rows) == (row_count or width - 1))
    first_row = int(has_corner or are_names(header[len(header) > 1 :]))
    if not first_row and are_indices(header):
        if expected_rows := row_count if column_count else width:
            first_row = int(len(rows) == expected_rows + 1)
        elif all(cell.lstrip("-").isdigit() for row in rows for cell in row):
            raise table.make_error(0, "this may be a header or weights. Set size to the number of neurons.")
        else:
            first_row = 1
    rows = rows[first_row:]
    labels = tuple(row[0] for row in rows)
    has_labels = width == (column_count or len(rows)) + 1
    has_labels = has_labels and (are_names(labels) or are_indices(labels) or header[1:] == labels)
    if first_row and has_labels and (names := header[1 - width :]) != labels and set(names) == set(labels):
        raise table.make_error(0, "the columns must have the order of the rows.")
    decimal = table.find_decimal_mark(first_row)
    matrix = np.empty((len(rows), width - has_labels))
    for i, row in enumerate(rows):
        if len(row) != width:
            raise table.make_error(
                first_row + i, f"expected {width} cells as in the last line, got {len(row)}."
            )
        matrix[i] = parse_numbers(row[has_labels:], decimal)
        for j in np.flatnonzero(~np.isfinite(matrix[i])) + has_labels:
            raise table.make_error(first_row + i, f"column {j + 1} must be a finite number, got {row[j]!r}.")
    return matrix
