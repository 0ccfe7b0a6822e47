"""Replay an archive's jobs. Without `trust`, only its config and the data files that this names are used."""

import dataclasses
import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import yaml

from mirrorlake.config import targets
from mirrorlake.config.format1 import restore_format_1_defaults
from mirrorlake.config.study import validate_config
from mirrorlake.io import formats
from mirrorlake.paths import CONFIG_PATH, SNAKEFILE, build_snakemake_command
from mirrorlake.pipeline import records, replay
from mirrorlake.publish import checksums, contents, format1, user_rules
from mirrorlake.publish.compare import DIFFERS, NOT_COMPARED, Outcome, compare_file

_FUNCTION = re.compile(r"[\w.]+:\w+")
_LABEL_KEYS = ("name", "time", "columns", *contents.FILE_KEYS)
_UNSAFE_STYLE = re.compile("usetex|latex|backend|pgf|__")  # These settings can run a program.
_UNTRUSTED = NOT_COMPARED, ["it needs code from the archive, which runs only with --trust"]


def compare_results(archived: Path, root: Path, cores: str, trust: bool) -> Iterator[tuple[str, Outcome]]:
    """Yield each result's path in the archive, with the outcome of its comparison. The work is done under `root`."""
    work, recomputed = root / "replay", root / "recomputed"
    config, refused, inputs = prepare_study(archived, work, trust)
    study, manifest = validate_config(config), user_rules.read_manifest(archived)
    outputs, is_format_1 = targets.collect_outputs(study), (archived / formats.V1_RECORD_DIRECTORY).is_dir()
    if any(name in refused for names in targets.CLAIM_EXPERIMENTS.values() for name in names):
        outputs -= set(targets.CLAIM_TABLES)
    if not trust and _UNSAFE_STYLE.search(repr(study.style.rc)):
        outputs = {name for name in outputs if not name.startswith("figures/")}
    study = dataclasses.replace(study, targets=[name for name in study.targets if name not in refused])
    for name in (name for name in targets.list_targets(study) if not (archived / name).is_file()):
        yield name, (DIFFERS, ["the archive lacks it, and its config asks for it"])

    paths = (x.relative_to(archived) for top in ("data", "figures") for x in (archived / top).rglob("*"))
    hidden = {records.DIRECTORY, Path(formats.V1_RECORD_DIRECTORY).name}
    stored = {x.as_posix() for x in paths if (archived / x).is_file() and hidden.isdisjoint(x.parts)}
    results = replayed = sorted(stored & outputs)
    if is_format_1:
        replayed = [name for name in results if name.startswith("data/") and name not in targets.CLAIM_TABLES]
        format1.redraw_results(
            archived, work, config, {x: recomputed / x for x in results if x not in replayed}
        )
        config = restore_format_1_defaults(dict(config))
    (work / CONFIG_PATH).write_text(
        json.dumps(config, default=str)
    )  # Snakemake takes no JSON for a template.

    def replay_jobs(snakefile: str, names: list[str]) -> None:
        flags = "--profile=none", "--workflow-profile=none", "--keep-going", "--quiet=all", f"--cores={cores}"
        environment = os.environ | {replay.VARIABLE: json.dumps([archived, recomputed], default=str)}
        if names:  # A job that fails prints its cause, and leaves no file to compare.
            command = build_snakemake_command(*flags, "--", *names, snakefile=snakefile)
            subprocess.run(command, cwd=work, env=environment)

    replay_jobs(SNAKEFILE, replayed)
    yield from ((name, compare_file(name, archived, recomputed, work, is_format_1)) for name in results)
    for name in manifest.outputs:
        (work / name).unlink(missing_ok=True)
    replay_jobs(manifest.snakefile, manifest.targets * trust)
    for name in manifest.outputs:
        yield name, compare_file(name, archived, work, work, is_format_1) if trust else _UNTRUSTED
    inputs |= {path for name in outputs if (x := records.read_record(work / name)) for path in x.field_files}
    inputs |= {*manifest.inputs, *manifest.outputs} if manifest.outputs else set()
    for name in sorted(stored - outputs - inputs):
        yield name, (NOT_COMPARED, ["no rule makes it"]) if trust else _UNTRUSTED


def prepare_study(archived: Path, work: Path, trust: bool) -> tuple[contents.Config, set[str], set[str]]:
    """Copy what the replay needs into `work`. Return its config, the experiments left out, and their data files."""
    try:
        config = yaml.safe_load((archived / CONFIG_PATH).read_bytes())
    except yaml.YAMLError as error:
        raise ValueError(f"the archive's {CONFIG_PATH} is not plain YAML: {error}") from None
    study, inputs = validate_config(config), set()
    refused = {
        name for name in study.experiments if not trust and _names_function(config["experiments"][name])
    }
    (work / CONFIG_PATH).parent.mkdir(parents=True)
    if trust:
        shutil.copytree(archived, work, ignore=shutil.ignore_patterns(records.DIRECTORY), dirs_exist_ok=True)
        for name in targets.collect_outputs(study):
            (work / name).unlink(missing_ok=True)

    def copy_input(path: str) -> str:
        """Copy it under a name of ours, so that no file can pass for a profile, a module or a result."""
        if not contents.is_inside(name := PurePosixPath(path).as_posix()) or not (archived / name).is_file():
            raise ValueError(f"the archive's config names {path!r}, which is not in the archive")
        inputs.add(name)
        copy = contents.get_input_name(path, checksums.compute_sha256(archived / name))
        (work / copy).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(archived / name, work / copy)
        return name if trust else copy

    names = (name for name in study.experiments if name not in refused)
    return contents.select_experiments(config, names, copy_input), refused, inputs


def _names_function(value: object, key: str = "") -> bool:
    """Look under any key. Even an installed function is code that the archive chooses."""
    if isinstance(value, dict):
        return any(_names_function(item, str(name)) for name, item in value.items())
    if isinstance(value, list):
        return any(_names_function(item, key) for item in value)
    return isinstance(value, str) and (
        key == "field" or (key not in _LABEL_KEYS and bool(_FUNCTION.fullmatch(value)))
    )
