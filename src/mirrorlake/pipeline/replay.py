"""In a run of `mirrorlake verify`, each job passes the archive's values on, so that the next starts from those."""

import json
import os
import shutil
from contextlib import suppress
from pathlib import Path

from mirrorlake.io import formats, netcdf

VARIABLE = "MIRRORLAKE_REPLAY"  # As JSON: the unpacked archive, and the directory for the jobs' own results.


def substitute_archived(output: Path, path: Path) -> None:
    """Save a copy of the result at `path`, and overwrite its values with those of the archive's `output`."""
    if VARIABLE not in os.environ:
        return
    archived, recomputed = (Path(directory, output) for directory in json.loads(os.environ[VARIABLE]))
    if not archived.is_file():
        return
    recomputed.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(path, recomputed)
    if output.suffix != ".nc":
        shutil.copyfile(archived, path)
        return
    with (
        suppress(ValueError, TypeError),  # The comparison reports a file that cannot be read.
        netcdf.open_file(archived, formats.get_stage(output)) as source,
        netcdf.File(path, "a") as target,
    ):
        # Groups pair by position, as the formats name them differently.
        for old, new in zip(
            (source, *source.groups.values()), (target, *target.groups.values()), strict=True
        ):
            for name, variable in new.variables.items():
                if name in old.variables and old[name].shape == variable.shape:
                    variable[...] = old[name][...]
