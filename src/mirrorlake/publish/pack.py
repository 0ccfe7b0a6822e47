"""Write the archive, once the workflow has made its results."""

import gzip
import json
import os
import sys
import tarfile
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from mirrorlake.config import targets
from mirrorlake.config.study import validate_config
from mirrorlake.io.atomic import replace_atomically
from mirrorlake.paths import CONFIG_PATH, PROJECT_DIRECTORY, SNAKEFILE
from mirrorlake.pipeline.records import get_record_path, read_record
from mirrorlake.publish import checksums, contents, metadata, report, user_rules

_MTIME = 946_684_800  # 1 January 2000. Provenance records, not dates, say what is current.
_PROFILE = "profiles/default/config.yaml"


def pack_study(config: contents.Config, snakefile: Path) -> None:
    """`snakefile` is the main Snakefile of the run."""
    study = validate_config(config)
    if (archive := study.root / f"archive/{contents.NAME}.tar.gz").exists() and not _is_our_archive(archive):
        raise ValueError(f"{archive} was not made by mirrorlake, and would be lost. Move or delete it.")
    results, builtin_outputs = contents.list_results(study), targets.collect_outputs(study)
    manifest, used, user_files = user_rules.collect_files(study, config, snakefile, results)
    results = sorted(
        builtin_outputs.intersection(results) | {name for name in used if contents.is_stored(study, name)}
    )
    experiments = contents.list_experiments(study, sorted({*results, *used}))
    citation = Path("CITATION.cff") if Path("CITATION.cff").is_file() else PROJECT_DIRECTORY / "CITATION.cff"
    copies = contents.list_code()
    texts = {user_rules.MANIFEST: json.dumps(vars(manifest))} if manifest.outputs else {}
    prefix = "software/" * (manifest.snakefile in user_files and snakefile.resolve() != Path(SNAKEFILE))
    if prefix:  # The study's own Snakefile, workflow/ and src/ keep their paths.
        copies = {prefix + name: path for name, path in copies.items()} | {_PROFILE: copies[_PROFILE]}
        copies[f"{prefix}CITATION.cff"] = PROJECT_DIRECTORY / "CITATION.cff"
        texts["run"] = '#!/bin/sh\nexec "$(dirname "$0")/software/run" "$@"\n'
        texts[f"{prefix}README.md"] = "# mirrorlake\n"
    copies |= {"CITATION.cff": citation} | {name: study.root / name for name in results}
    reserved = {*copies, *texts, *metadata.FILES, CONFIG_PATH, report.FILE, checksums.FILE}
    copies = user_files | copies

    def relocate_input(path: str) -> str:
        """A user's file keeps its path in the study directory, or else goes to inputs/."""
        path = os.path.expanduser(path)
        if producer := study.find_producer(path):
            name = producer[1]
        elif not contents.is_inside(name := user_rules.get_name(study, path)) or name in reserved:
            name = contents.get_input_name(path, checksums.compute_sha256(Path(path)))
        copies[name] = Path(path)
        return name

    outputs = {*results, *(path for name in experiments for path in targets.list_outputs(study, name))}
    records = {name: record for name in sorted(outputs) if (record := read_record(study.root / name))}
    for name, record in records.items():
        # No path of this machine goes in: no config file, and nothing that a field reads outside the study.
        record.configfiles = []
        record.field_files = {
            x: y for x, y in record.field_files.items() if contents.is_inside(x) and x not in reserved
        }
        copies |= {path: Path(path) for path in record.field_files if os.path.exists(path)}
        for i, path in enumerate(record.get_inputs(study.root / name)):
            if not read_record(path):
                relative_path = os.path.relpath(relocate_input(path), Path(name).parent)
                record.inputs[i] = relative_path, record.inputs[i][1]
    # The papers' figures on request can still be built. Other experiments that are no targets may be unpublished.
    on_request = [x for names in study.figures.values() for x in names if not study.list_input_files(x)]
    experiments += on_request * ("default" in study.targets)
    config = contents.select_experiments(config, experiments, relocate_input)
    texts |= {get_record_path(name).as_posix(): record.to_json() for name, record in records.items()}
    texts[CONFIG_PATH] = contents.format_config(config)

    with tempfile.TemporaryDirectory(prefix="mirrorlake-") as temporary:
        directory = Path(temporary)
        for name in copies | texts:
            (directory / name).parent.mkdir(parents=True, exist_ok=True)
            content = texts[name].encode() if name in texts else copies[name].read_bytes()
            (directory / name).write_bytes(content)
        report.write_report(directory, records, manifest.snakefile, prefix, targets.list_targets(study))
        study_files, names = sorted(copies.keys() - reserved), {*reserved, *copies, *texts}
        metadata.write_metadata(directory, study, study_files, manifest.snakefile, prefix)
        (directory / checksums.FILE).write_bytes(
            checksums.format_checksums(directory, names - {checksums.FILE})
        )
        _write_tar(directory, names, archive, manifest.outputs)

    print(f"Wrote {archive}, {archive.stat().st_size / 1e6:.1f} MB.", file=sys.stderr)
    figures = {f"figures/{path.name}" for path in study.root.glob("figures/[!.]*")} - {"figures/README.md"}
    if others := sorted(figures - copies.keys()):
        print(f"Left out, as not among the config's `targets`: {', '.join(others)}", file=sys.stderr)


def _is_our_archive(path: Path) -> bool:
    with suppress(tarfile.TarError, EOFError), tarfile.open(path) as tar:
        return (member := tar.next()) is not None and member.mtime in (_MTIME, _MTIME + 60)
    return False


def _write_tar(directory: Path, names: Iterable[str], path: Path, user_outputs: list[str]) -> None:
    """Its headers hold no user, host or time of packing. A user's output is current if it is newer than its script."""
    path.parent.mkdir(exist_ok=True)
    with (
        replace_atomically(path) as temporary_path,
        open(temporary_path, "wb") as raw,
        gzip.GzipFile("", "wb", 6, raw, mtime=0) as compressed,
        tarfile.open(fileobj=compressed, mode="w", format=tarfile.PAX_FORMAT) as tar,
    ):
        for name in sorted(names):
            member = tarfile.TarInfo(f"{contents.NAME}/{name}")
            member.size, member.mtime = (
                (directory / name).stat().st_size,
                _MTIME + 60 * (name in user_outputs),
            )
            member.mode = 0o755 if (directory / name).read_bytes()[:2] == b"#!" else 0o644
            with open(directory / name, "rb") as file:
                tar.addfile(member, file)
