"""Unpack an untrusted archive: regular files only, and only within the target directory."""

import gzip
import shutil
import tarfile
import zlib
from pathlib import Path, PurePosixPath

MAX_BYTES, MAX_FILES = 10**10, 10**6


class DamagedError(ValueError):
    """The archive is not as it was written."""


def unpack_archive(archive: Path, directory: Path) -> Path:
    """Return the directory of the archive's Snakefile."""
    directory.mkdir()
    size = 0
    try:
        # Reading past the tar's end finds what was appended, and makes gzip test its own checksum.
        with gzip.open(archive) as stream, tarfile.open(fileobj=stream, mode="r|", ignore_zeros=True) as tar:
            for count, member in enumerate(tar, 1):
                if (size := size + member.size) > MAX_BYTES or count > MAX_FILES:
                    raise ValueError(f"{archive} holds over {MAX_BYTES / 1e9:g} GB or {MAX_FILES:,} files")
                if not member.isdir():
                    _extract_member(tar, member, directory)
    except (tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise DamagedError(f"{archive} is damaged, or no .tar.gz: {error}") from None
    top_level = list(directory.iterdir())
    return top_level[0] if len(top_level) == 1 and top_level[0].is_dir() else directory


def _extract_member(tar: tarfile.TarFile, member: tarfile.TarInfo, directory: Path) -> None:
    name = PurePosixPath(member.name)
    if not member.isfile() or name.is_absolute() or ".." in name.parts or not member.name.isprintable():
        raise DamagedError(f"{member.name!r} is no regular file within the archive's directory")
    source = tar.extractfile(member)
    assert source
    try:
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        with open(directory / name, "xb") as file:
            shutil.copyfileobj(source, file)
    except (FileExistsError, NotADirectoryError):
        raise DamagedError(f"{member.name} is in the archive twice") from None
