"""Snakemake deletes whatever lies at an output's path. So each such file must be shown to be ours first."""

import os
from pathlib import Path

from mirrorlake.io import formats
from mirrorlake.io.checksums import compute_checksum
from mirrorlake.pipeline.records import Record


def read_ends(path: str | Path) -> tuple[str, str]:
    """Return the first 256 and the last 6 bytes of a file, in hexadecimal."""
    with open(path, "rb") as file:
        head = file.read(256)
        file.seek(max(0, os.path.getsize(path) - 6))
        return head.hex(), file.read().hex()


def check_output(root: Path, output: str, record: Record | None) -> str | None:
    """Raise a ValueError if the file at `output` is not ours. If it is damaged, link a backup and return its path."""
    if not os.path.lexists(output) or (record and compute_checksum(output) == record.checksum):
        return None
    if os.path.isfile(output):
        matches_v1_record = formats.match_v1_record(root, output)
        if matches_v1_record:
            return None
        if output.endswith(".nc"):
            is_stage_file = _is_stage_file(output)
            if record or matches_v1_record is not None:
                return _link_backup(output)
            if is_stage_file:
                return None
        elif record and _is_damaged(output, record):
            return _link_backup(output)
    origin = "was changed or replaced after mirrorlake made it" if record else "was not made by mirrorlake"
    raise ValueError(
        f"{output} {origin}, and would be lost. Move or delete it, or choose another experiment name or `output`."
    )


def _is_stage_file(output: str) -> bool:
    """Raise a NewerFormatError for the file of a later version, which rebuilding would overwrite."""
    from mirrorlake.io import netcdf

    try:
        with netcdf.open_file(output, formats.get_stage(output)):
            return True
    except formats.NewerFormatError as error:
        raise formats.NewerFormatError(f"{error} Or delete the file, to have it rebuilt.") from None
    except ValueError:
        return False


def _is_damaged(output: str, record: Record) -> bool:
    """Return whether the file is ours with some bytes flipped, or with its end cut off."""
    (head, tail), size = read_ends(output), os.path.getsize(output)
    is_truncated = size < record.size and tail != record.ends[1]
    return record.ends[0].startswith(head) and (size == record.size or is_truncated)


def _link_backup(output: str) -> str:
    backup = f"{output}.{str(compute_checksum(output))[:8]}.bak"
    if not os.path.exists(backup):
        os.link(output, backup)
    return backup
