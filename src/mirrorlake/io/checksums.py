"""Checksums of files, cached by their status so that a run with nothing to do reads no result."""

import hashlib
import json
import os
import time
from contextlib import suppress
from pathlib import Path

import xxhash

from mirrorlake.io.atomic import replace_atomically

# A file that is younger could change again within one tick of the file system's clock, and is not cached.
_MIN_AGE_NS = 2 * 10**9
# Path → (status, checksum). The status includes the ctime, which every write changes and no program can reset.
_cache: dict[str, list[str]] = {}


def compute_checksum(path: str | Path) -> str | None:
    """Return the XXH128 of a file, or None if there is no file at `path`."""
    if not os.path.isfile(path):
        return None
    stat = os.stat(path)
    status = f"{stat.st_ino} {stat.st_size} {stat.st_mtime_ns} {stat.st_ctime_ns}"
    if (cached := _cache.get(str(path))) and cached[0] == status:
        return cached[1]
    is_cacheable = time.time_ns() - stat.st_ctime_ns > _MIN_AGE_NS
    with open(path, "rb") as file:
        checksum = hashlib.file_digest(file, xxhash.xxh3_128).hexdigest()
    if is_cacheable:
        _cache[str(path)] = [status, checksum]
    return checksum


def load_cache(path: Path) -> None:
    with suppress(OSError, ValueError):
        _cache.update(json.loads(path.read_bytes()))


def save_cache(path: Path) -> None:
    with suppress(OSError), replace_atomically(path) as temporary_path:
        temporary_path.write_text(json.dumps(_cache))
