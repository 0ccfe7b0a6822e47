"""The files of a study's own rules: their sources, inputs and outputs."""

import json
import os
import re
import subprocess
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import TypeAdapter

from mirrorlake.config.study import Study
from mirrorlake.config.targets import collect_outputs
from mirrorlake.paths import SNAKEFILE, build_snakemake_command
from mirrorlake.publish import contents

MANIFEST = "user-rules.json"
_DIRECTIVE = re.compile(
    r"\b(?:include|script|notebook|configfile|conda|caption|snakefile)\s*[:=]\s*[\"'](.+?)[\"']"
)
_PROGRAM = re.compile(r"[\w./-]+\.(?:py|R|jl|sh)\b")
_IMPORT = re.compile(r"^\s*(?:from|import)\s+(\w+)", re.M)


@dataclass
class Manifest:
    """Paths in the archive. `targets` are the rules' outputs as declared, and `outputs` the files that those hold."""

    snakefile: str = "Snakefile"
    targets: list[str] = field(default_factory=list)
    inputs: list[str] = field(default_factory=list)
    outputs: list[str] = field(default_factory=list)


def read_manifest(directory: Path) -> Manifest:
    path = directory / MANIFEST
    manifest = TypeAdapter(Manifest).validate_json(path.read_bytes()) if path.exists() else Manifest()
    if not all(map(contents.is_inside, [manifest.snakefile, *manifest.outputs])):
        raise ValueError(f"{MANIFEST} names a path outside the archive")
    return manifest


def get_name(study: Study, path: str | Path) -> str:
    """Return a file's path in the archive, where data/ and figures/ are not under the config's `output`."""
    name = os.path.relpath(path, study.root)
    return name if name.startswith(("data/", "figures/")) else os.path.relpath(path)


def collect_files(
    study: Study, config: contents.Config, snakefile: Path, results: list[str]
) -> tuple[Manifest, set[str], dict[str, Path]]:
    """Return the manifest, the files of ours that the user's jobs need, and theirs by their paths in the archive."""
    builtin_outputs, jobs = (
        collect_outputs(study),
        _list_jobs(snakefile, config, map(study.get_path, results)),
    )
    user_jobs = [job for job in jobs if not all(get_name(study, path) in builtin_outputs for path in job[1])]
    if not user_jobs:
        return Manifest(), set(), {}
    inputs, outputs = (_expand_paths(study, (path for job in user_jobs for path in job[i])) for i in (0, 1))
    name = "Snakefile" if snakefile.resolve() == Path(SNAKEFILE) else os.path.relpath(snakefile)
    inputs |= {name: snakefile} | _expand_paths(study, _list_sources(snakefile))
    files = {name: path for name, path in (inputs | outputs).items() if name not in builtin_outputs}
    for outside in (x for x in files if not contents.is_inside(x)):
        raise ValueError(
            f"a rule needs {files[outside]}, which is hidden or outside the study directory. Move it there."
        )
    targets = {get_name(study, path) for job in user_jobs for path in job[1] if os.path.exists(path)}
    manifest = Manifest(name, sorted(targets), sorted(files.keys() - outputs), sorted(outputs))
    return (
        manifest,
        builtin_outputs.intersection(get_name(study, path) for job in jobs for path in job[1]),
        files,
    )


def _list_jobs(snakefile: Path, config: contents.Config, targets: Iterable[str]) -> list[list[list[str]]]:
    """Return the inputs and outputs of each job behind `targets`, which our logger plugin lists in a dry run."""
    with tempfile.NamedTemporaryFile("w") as config_file, tempfile.NamedTemporaryFile("r") as job_file:
        print(json.dumps(config, default=str), file=config_file, flush=True)
        flags = (
            "--dry-run",
            "--forceall",
            "--cores=1",
            "--logger=mirrorlake",
            "--profile=none",
            "--configfile",
        )
        command = build_snakemake_command(*flags, config_file.name, "--", *targets, snakefile=snakefile)
        environment = os.environ | {"MIRRORLAKE_JOB_LIST": job_file.name}
        if (result := subprocess.run(command, env=environment, capture_output=True, text=True)).returncode:
            raise ValueError(f"Snakemake's dry run failed:\n{result.stdout}{result.stderr}")
        return list(map(json.loads, job_file))


def _expand_paths(study: Study, paths: Iterable[str | Path]) -> dict[str, Path]:
    """Replace a directory by its files. A temporary output no longer exists."""
    files = (x for path in map(Path, paths) for x in (path, *path.rglob("[!.]*")) if x.is_file())
    return {get_name(study, path): path for path in files if path.suffix != ".pyc"}


def _list_sources(snakefile: Path) -> list[Path]:
    """Return the files in the study directory that a Snakefile includes, runs or imports, directly or not."""
    paths = [snakefile]
    for path in paths:
        text = re.sub(r"(?m)^\s*#.*", "", path.read_text(errors="replace"))
        for directory in (path.parent, Path()):
            found = [directory / name for name in _DIRECTIVE.findall(text) + _PROGRAM.findall(text)]
            found += [
                x
                for name in _IMPORT.findall(text)
                for y in (f"{name}.py", f"{name}/**/*.py")
                for x in directory.glob(y)
            ]
            found = [x.resolve() for x in found if x.is_file() and contents.is_inside(os.path.relpath(x))]
            paths += set(found).difference(paths)
    return paths[1:]
