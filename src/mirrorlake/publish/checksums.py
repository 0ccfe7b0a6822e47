"""The archive's checksums, in the format of `sha256sum`."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

FILE = "SHA256SUMS"


def compute_sha256(path: Path) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def format_checksums(directory: Path, names: Iterable[str]) -> bytes:
    return "".join(f"{compute_sha256(directory / name)}  {name}\n" for name in sorted(names)).encode()


def list_mismatches(directory: Path) -> list[str]:
    """Return one line for each file that is altered, missing or added."""
    if not (directory / FILE).is_file():
        return [f"missing: {FILE}"]
    lines = (directory / FILE).read_text(encoding="utf-8", errors="replace").splitlines()
    expected = {name: sha for sha, _, name in (line.partition("  ") for line in lines)}
    paths = (path for path in directory.rglob("*") if path.is_file() and path != directory / FILE)
    actual = {path.relative_to(directory).as_posix(): compute_sha256(path) for path in paths}
    return [
        f"{'missing' if name not in actual else 'added' if name not in expected else 'altered'}: {name}"
        for name in sorted(expected | actual)
        if expected.get(name) != actual.get(name)
    ]
