"""The columns of a user's file, whatever its format."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from mirrorlake.checks import Array

MAX_BYTES, MAX_CELLS = 300_000_000, 20_000_000


@dataclass(eq=False)
class Column:
    position: int  # From 1.
    name: str  # Empty if the file has no header.
    numbers: Array  # NaN for non-numeric cells.
    cells: Sequence[str] = ()  # As written, if the format stores text.
    dates: pd.Index | None = None  # If the format stores dates or durations as such.

    def __str__(self) -> str:
        return f"column {self.name or self.position!r}"

    def get_text(self, row: int) -> str:
        if self.cells:
            return self.cells[row][:60]
        return f"{self.numbers[row]:.15g}" if self.dates is None else str(self.dates[row])


@dataclass
class Table:
    path: Path
    columns: list[Column] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)  # The line of each row, in a text file.
    notes: list[str] = field(default_factory=list)  # Warnings about ignored or changed content.
    time: Column | None = None  # If the format or the layout determines the time column.

    def __post_init__(self) -> None:
        if not self.path.is_file():
            raise ValueError(f"{self.path}: {'is a directory' if self.path.is_dir() else 'no such file'}.")
        self.check_limit(self.path.stat().st_size, "bytes")

    def check_limit(self, count: int, unit: str = "cells") -> None:
        if count > (limit := MAX_CELLS if unit == "cells" else MAX_BYTES):
            raise ValueError(f"{self.path}: {count:,} {unit} are above the limit of {limit:,}.")

    def format_location(self, row: int) -> str:
        return f"line {self.lines[row]}" if self.lines else f"row {row + 1}"

    def make_error(self, row: int, cause: str) -> ValueError:
        return ValueError(f"{self.path}, {self.format_location(row)}: {cause}")

    def find_column(self, option: str, key: str | int) -> Column:
        """The column with the name or 1-based position `key`. `option` names the argument in errors."""
        for column in self.columns:
            if key == column.name or (type(key) is int and key == column.position):
                return column
        names = [column.name or column.position for column in self.columns[:20]]
        raise ValueError(f"{self.path}: {option} must be among the columns {names}, got {key!r}")
