"""One run at a time writes to an output directory.

A run holds a lock file of its own, which the operating system releases however the run ends. `data/.runs/owner`
names the run whose jobs may write. A run that takes over deletes the temporary files of earlier ones, and a job
checks the owner between writing its temporary files and renaming them. So a job that outlives its run cannot replace
the result of a later one.
"""

import json
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from mirrorlake.io.atomic import TEMPORARY_PATTERN, replace_atomically

if TYPE_CHECKING:
    from filelock import BaseFileLock

# With an index appended, as a Snakefile may load the workflow as several modules. Jobs inherit it, on a cluster too.
VARIABLE = "MIRRORLAKE_RUN_"


@dataclass(frozen=True)
class RunHandle:
    """What a job knows of the run that started it."""

    token: str
    index: int
    working_directory: str
    root: str
    start_ns: int
    configfiles: list[str]
    previous_owner: str | None  # None if another run was active when this one started.

    @classmethod
    def read_inherited(cls, index: int) -> "RunHandle | None":
        """Return None also in a workflow that a user's rule runs in another directory."""
        text = os.environ.get(f"{VARIABLE}{index}")
        handle = cls(**json.loads(text)) if text else None
        directory = handle and handle.working_directory
        return handle if directory and os.path.isdir(directory) and os.path.samefile(directory, ".") else None

    @property
    def snapshot_path(self) -> Path:
        """The config as the run read it. The file is deleted when the run ends or is superseded."""
        return Path(self.root, f"data/.runs/{self.token}.{self.index}.pickle")

    def claim_directory(self) -> None:
        """Become the owner, or raise a ValueError if another run has been active since this one read its results."""
        root = Path(self.root)
        if read_owner(root) == self.token:
            return
        with create_lock(root, "owner", timeout=60):
            if (owner := read_owner(root)) == self.token:
                return
            if owner != self.previous_owner or not self.snapshot_path.exists():
                directory = os.path.relpath(root / "data")
                raise ValueError(f"another run is active in {directory}. Wait, or choose another `output`.")
            for path in root.glob("data/.runs/*.pickle"):
                if (token := path.name.partition(".")[0]) != self.token and not is_active(root, token):
                    path.unlink(missing_ok=True)
                    path.with_name(f"{token}.lock").unlink(missing_ok=True)
            delete_temporary_files(root)
            with replace_atomically(root / "data/.runs/owner") as temporary_path:
                temporary_path.write_text(self.token)


def create_lock(root: Path, name: str, timeout: float = 0) -> "BaseFileLock":
    from filelock import FileLock

    return FileLock(root / f"data/.runs/{name}.lock", timeout, is_singleton=True)


def read_owner(root: Path) -> str:
    try:
        return (root / "data/.runs/owner").read_text()
    except FileNotFoundError:
        return ""


def is_active(root: Path, token: str) -> bool:
    if not (root / f"data/.runs/{token}.lock").exists():
        return False
    with suppress(TimeoutError), create_lock(root, token):
        return False
    return True


def delete_temporary_files(root: Path) -> None:
    for directory in ("data", "data/*", "data/*/*", "figures", "archive"):
        for path in root.glob(f"{directory}/{TEMPORARY_PATTERN}"):
            with suppress(OSError):
                path.unlink()
