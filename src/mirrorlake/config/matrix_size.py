"""The size of a user's matrix, from the file's header and without NumPy, for the checks and estimates of a run."""

import math
import re
import struct
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import BadZipFile, ZipFile


class MatrixSize(NamedTuple):
    row_count: int  # For a text file, it includes a header line.
    element_count: int  # An upper bound on the nonzeros.


def estimate_matrix_size(name: str, key: str) -> MatrixSize | None:
    """Return None if a rule has yet to make the file, or if it is invalid: the job that reads it reports that."""
    with suppress(OSError, ValueError, LookupError, StopIteration, BadZipFile, struct.error, zlib.error):
        path = Path(name).expanduser().absolute()
        return _read_size(path, key, path.stat().st_mtime_ns)
    return None


@cache
def _read_size(path: Path, key: str, mtime_ns: int) -> MatrixSize:
    with open(path, "rb") as file:
        if (suffix := path.suffix.lower()) == ".npy":
            return _read_npy_header(file)[0]
        if suffix == ".npz":
            return _read_npz_size(ZipFile(file), key)
        lines = (line for line in file if line.strip() and not line.startswith((b"%", b"#")))
        if suffix == ".mtx":
            rows, columns, *stored = map(int, next(lines).split())
            return MatrixSize(rows, min(rows * columns, 2 * stored[0] if stored else rows * columns))
        rows = sum(1 for _ in lines)
        rows = min(rows, math.isqrt(file.tell())) if key == "adjacency" else rows  # It may be an edge list.
        return MatrixSize(rows, rows**2)


def _read_npz_size(archive: ZipFile, key: str) -> MatrixSize:
    if "format.npy" not in (names := archive.namelist()):
        return _read_npy_header(archive.open(f"{key}.npy" if len(names) > 1 else names[0]))[0]
    header = _read_npy_header(shape := archive.open("shape.npy"))[1]
    rows, _ = struct.unpack("<2i" if b"<i4" in header else "<2q", shape.read(16))
    return MatrixSize(rows, _read_npy_header(archive.open("data.npy"))[0].element_count)


def _read_npy_header(file: IO[bytes]) -> tuple[MatrixSize, bytes]:
    file.read(10)  # The magic string, version and header length; the last may contain a newline.
    header = file.readline(10_000)
    shape = list(map(int, re.findall(rb"\d+", header.partition(b"'shape'")[2])))
    return MatrixSize(shape[0], math.prod(shape)), header
