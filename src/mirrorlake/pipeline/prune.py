"""Delete the results that no rule makes for this config any more."""

import os
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from mirrorlake.config.study import Study
from mirrorlake.config.targets import collect_outputs
from mirrorlake.io import formats
from mirrorlake.io.checksums import compute_checksum
from mirrorlake.pipeline import records
from mirrorlake.pipeline.preflight import format_size


def prune_results(study: Study, configfiles: Collection[str], is_dry_run: bool) -> Iterator[str]:
    """Yield a line for each decision. A file is deleted only if it matches its record, of either format."""
    root, verb, sizes = study.root, "Would delete" if is_dry_run else "Deleting", []
    origins, outputs = formats.list_v1_outputs(root), collect_outputs(study)
    for pattern in ("figures", "data", "data/*"):
        for directory in root.glob(f"{pattern}/{records.DIRECTORY}"):
            for record_path in directory.rglob("*.json"):
                path = directory.parent / record_path.relative_to(directory).with_suffix("")
                names = record.configfiles if (record := records.read_record(path)) else []
                origins[path.relative_to(root).as_posix()] = [os.path.abspath(path.parent / x) for x in names]
    for name in sorted(origins.keys() - outputs):
        path, record = root / name, records.read_record(root / name)
        if others := [x for x in origins[name] if x not in configfiles and os.path.exists(x)]:
            owner = Path(Path(name).parts[1]).stem
            yield f"Keeping {owner}: it was made with --configfile {os.path.relpath(others[0])}"
            continue
        obsolete = [records.get_record_path(path), formats.get_v1_record_path(root, name)]
        obsolete += [root / f"data/logs/{name}.{suffix}" for suffix in ("log", "tsv")]
        is_intact = (
            compute_checksum(path) == record.checksum if record else formats.match_v1_record(root, path)
        )
        if is_intact and not path.is_symlink():
            sizes.append(path.stat().st_size)
            obsolete.insert(0, path)
            yield f"{verb} {path}"
        elif path.exists():
            yield f"Keeping {path}: it was changed after it was made"
        for file in () if is_dry_run else obsolete:
            file.unlink(missing_ok=True)
            with suppress(OSError):
                for directory in file.relative_to(root).parents[:-2]:
                    (root / directory).rmdir()
    yield f"{len(sizes)} files, {format_size(sum(sizes))}, {'would be' if is_dry_run else 'were'} deleted."
