"""Provenance records: all that an output was made from, and the checksum of the output."""

import json
import os
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from pathlib import Path

from mirrorlake.io import formats
from mirrorlake.paths import PACKAGE_DIRECTORY, PROJECT_DIRECTORY

DIRECTORY = ".provenance"
# The distributions that can change a result or a figure's bytes. Those that a job has imported are recorded.
LIBRARIES = {
    **{name: name for name in ("numpy", "scipy", "numba", "llvmlite", "netCDF4", "pandas", "xarray")},
    **{name: name for name in ("matplotlib", "seaborn", "contourpy", "kiwisolver", "chardet", "fastnumbers")},
    **{
        "PIL": "pillow",
        "fontTools": "fonttools",
        "dateutil": "python-dateutil",
        "python_calamine": "python-calamine",
    },
}
Json = dict[str, "Json"] | list["Json"] | str | float | None


@dataclass
class Record:
    rule: str
    settings: Json
    inputs: list[tuple[str, str]]  # (path from the output's directory, checksum), in the rule's order.
    sources: dict[str, str | None]  # Our script and modules, by their paths in a checkout.
    libraries: dict[str, str]
    field_files: dict[str, str | None]  # What a user's vector field imported or opened.
    field_modules: dict[str, str | None]  # Those of its top-level modules that the search path resolves.
    configfiles: list[str]  # The run's --configfile arguments, from the output's directory.
    checksum: str
    size: int
    ends: tuple[str, str]  # The first and the last bytes, which tell a truncated file from a foreign one.
    format_version: int = formats.VERSION

    def get_inputs(self, output: str | Path) -> list[str]:
        """Return the paths of the inputs, in the form that `output` has."""
        return [os.path.normpath(os.path.join(os.path.dirname(output), path)) for path, _ in self.inputs]

    def to_json(self) -> str:
        return json.dumps(vars(self))


def get_record_path(output: str | Path) -> Path:
    """The record of a batch lies above its stage's directory, and so outlives the deletion of that stage."""
    path = Path(output)
    directory = path.parents[path.parent.name in formats.STAGES]
    return directory / DIRECTORY / f"{path.relative_to(directory)}.json"


def read_record(output: str | Path) -> Record | None:
    """Return None if the record is missing or damaged."""
    try:
        fields = json.loads(get_record_path(output).read_bytes())
        formats.check_version(output, fields["format_version"])
        return Record(**fields)
    except formats.NewerFormatError:
        raise
    except (OSError, ValueError, TypeError, KeyError):
        return None


def to_json_value(settings: object) -> Json:
    return json.loads(json.dumps(settings, default=vars))


@cache
def get_source_path(name: str) -> Path:
    """Return the installed file that a checkout has at the path `name`."""
    if name.startswith("src/"):
        return PACKAGE_DIRECTORY.parent / name.removeprefix("src/")
    return PROJECT_DIRECTORY / name


@cache
def get_library_version(name: str) -> str:
    return next((found.version for found in metadata.distributions(name=name)), "none")
