"""The versions of our stored formats, which docs/formats.md describes. Imports no numerical library."""

import json
import os
import zlib
from pathlib import Path

from mirrorlake import __version__

VERSION = 2
STAGES: tuple[str, ...] = (
    "signals",
    "reservoir",
    "listening",
    "readout",
    "prediction",
    "valid_time",
    "spectrum",
    "analysis",
)
STAGES += ("settings", "forecast", "capacity")
STAGES += ("basins", "continuation", "floquet")
# Of a saved model, and of each point of a readout file.
READOUT_DIMENSIONS = {
    "w_linear": ("variable", "neuron"),
    "w_square": ("variable", "neuron"),
    "bias": ("variable",),
    "last_states": ("signal", "neuron"),
}
# Of the settings that follow the signals' scale if they are left out, and of ρ, which follows a user's M.
DERIVED_DIMENSIONS = {"gamma": (), **dict.fromkeys(("sigma", "input_shift", "input_noise"), ("variable",))}
DERIVED_DIMENSIONS["rho"] = ()
# Of each entry of a listening file.
ENTRY_DIMENSIONS: dict[str, tuple[str, ...]] = {
    "XXt": ("packed",),
    "factor": ("factor_row", "feature"),
    "pivots": ("feature",),
    "rank": (),
    "YXt": ("variable", "feature"),
    "last_state": ("neuron",),
}
ENTRY_DIMENSIONS |= {"forgets_start": (), **DERIVED_DIMENSIONS}
V1_RECORD_DIRECTORY = "data/.receipts"  # Format 1 kept each output's key, size and CRC-32 there.


class NewerFormatError(ValueError):
    """A later mirrorlake wrote the file."""


def check_version(path: str | os.PathLike[str], version: float) -> None:
    if version > VERSION:
        raise NewerFormatError(
            f"{path} has format version {version:g}, and mirrorlake {__version__} reads versions "
            f"up to {VERSION}. Upgrade mirrorlake."
        )


def get_stage(path: str | os.PathLike[str]) -> str:
    """Return the stage of data/EXPERIMENT/STAGE.nc or data/EXPERIMENT/STAGE/BATCH.nc."""
    return Path(path).stem if Path(path).stem in STAGES else Path(path).parent.name


def get_v1_record_path(root: Path, name: str) -> Path:
    return root / V1_RECORD_DIRECTORY / f"{name}.txt"


def match_v1_record(root: Path, path: str | Path) -> bool | None:
    """Return whether `path` is the file that a run of format 1 wrote there, or None if no such run wrote one."""
    record_path = get_v1_record_path(root, os.path.relpath(path, root))
    if not (record_path.is_file() and os.path.isfile(path)):
        return None
    checksum = 0
    with open(path, "rb") as file:
        while block := file.read(2**18):
            checksum = zlib.crc32(block, checksum)
        return record_path.read_bytes().endswith(f" {file.tell()} {checksum:08x}\n".encode())


def list_v1_outputs(root: Path) -> dict[str, list[str]]:
    """Return each output of format 1, with the absolute paths of the --configfile arguments that made it."""
    origins_path, directory = root / "data/.configfiles.json", root / V1_RECORD_DIRECTORY
    origins = json.loads(origins_path.read_bytes()) if origins_path.exists() else {}
    names = (path.relative_to(directory).with_suffix("") for path in directory.rglob("*.txt"))
    configfiles = {owner: [os.path.abspath(root / x) for x in paths] for owner, paths in origins.items()}
    return {name.as_posix(): configfiles.get(Path(name.parts[1]).stem, []) for name in names}
