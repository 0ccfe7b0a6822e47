"""Make modification times agree with the provenance records, since Snakemake decides by those times.

Every job has the marker file among its inputs. The marker is newer than all outputs, and is `ancient()` unless the
job's record is invalid. A current output that a copy or a `touch` has left older than an input is moved forward.
"""

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from mirrorlake.io.atomic import replace_atomically
from mirrorlake.pipeline.records import Record, get_source_path, read_record

MARKER = ".snakemake/mirrorlake/changed"
_SECOND_NS = 10**9


class Marker:
    def __init__(self) -> None:
        """Give MARKER a new mtime, and new content because Snakemake also compares checksums of small files."""
        Path(MARKER).parent.mkdir(parents=True, exist_ok=True)
        with replace_atomically(MARKER) as temporary_path:
            temporary_path.write_bytes(os.urandom(16))
            self.start_ns = temporary_path.stat().st_mtime_ns  # By the file system's clock.
            # Backdated, so that it is not newer than an output that a concurrent run has just finished.
            _set_mtime(temporary_path, self.start_ns - _SECOND_NS // 5)
        self._clock_offset_ns = self.start_ns - time.time_ns()
        self._mtimes: dict[str, int] = {}

    def mark_stale(self, paths: Iterable[str], inputs: Iterable[str]) -> None:
        """Make a job's output and benchmark, which Snakemake also compares, older than the marker."""
        for path in inputs:
            self._read_mtime(path)
        for path in paths:
            if self._read_mtime(path) > self.start_ns - _SECOND_NS // 4:
                _set_mtime(path, self.start_ns - 2 * _SECOND_NS)

    def mark_current(self, paths: Iterable[str], record: Record, inputs: Iterable[str]) -> None:
        """Make a job's output and benchmark at least as new as its inputs will be, and newer than its script."""
        minimum_ns = self._get_minimum_mtime(record, inputs)
        for path in paths:
            if 0 <= self._read_mtime(path) < minimum_ns:
                _set_mtime(path, minimum_ns)

    def _get_minimum_mtime(self, record: Record, inputs: Iterable[str]) -> int:
        script_ns = self._read_mtime(str(get_source_path(f"workflow/scripts/{record.rule}.py"))) + 10**6
        return max([script_ns, *map(self._get_final_mtime, inputs)])

    def _get_final_mtime(self, path: str) -> int:
        """Return the mtime that `path` has once it is marked as current. Snakemake visits it after its consumers."""
        if path not in self._mtimes:
            self._mtimes[path] = mtime_ns = self._read_mtime(path)
            if record := read_record(path):
                self._mtimes[path] = max(mtime_ns, self._get_minimum_mtime(record, record.get_inputs(path)))
        return self._mtimes[path]

    def _read_mtime(self, path: str) -> int:
        """Return −1 for a missing file. A time in the future, which Snakemake takes for an error, is reset."""
        try:
            mtime_ns = max(os.stat(path).st_mtime_ns, os.lstat(path).st_mtime_ns)
        except OSError:
            return -1
        if mtime_ns > time.time_ns() + self._clock_offset_ns + _SECOND_NS:
            _set_mtime(path, mtime_ns := self.start_ns - 2 * _SECOND_NS)
        return mtime_ns


def _set_mtime(path: str | Path, mtime_ns: int) -> None:
    with suppress(OSError):
        os.utime(path, ns=(mtime_ns, mtime_ns))
