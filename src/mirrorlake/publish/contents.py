"""What belongs in an archive: which results, which code, and the config that stands for them."""

import json
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path, PurePath
from typing import Any

import yaml

from mirrorlake.config import targets
from mirrorlake.config.study import Study
from mirrorlake.io import formats
from mirrorlake.paths import PACKAGE_DIRECTORY, PROJECT_DIRECTORY

NAME = "mirrorlake-study"
FILE_KEYS = ("file", "test_file", "depends_on", "adjacency", "input_weights")
# By pattern, so that nothing else in these directories goes in. A cluster's profile may name an account.
_PROJECT_PATTERNS = (
    *("Snakefile", "run", "requirements.lock", "pyproject.toml", "LICENSE", "config/README.md"),
    *("workflow/rules/*.smk", "workflow/scripts/*.py", "workflow/report/*.*", "workflow/envs/*.yaml"),
    "profiles/default/config.yaml",
)
_KEY_ORDER = ("output", "targets", "defaults", "experiments", "figures")
Config = Mapping[str, Any]  # As YAML gives it, before validation.


def list_experiments(study: Study, paths: Iterable[str]) -> list[str]:
    """Return the experiments behind these files of ours, and those whose results they read."""
    names = [name for path in paths for name in targets.list_experiments(study, path)]
    for name in names:
        names += [upstream for upstream in study.list_upstream(name) if upstream not in names]
    return list(dict.fromkeys(names))


def list_results(study: Study) -> list[str]:
    """Return the targets, and the stored results of their experiments."""
    if not (names := targets.list_targets(study)):
        raise ValueError("the config has no experiment and no figure to archive")
    builtin_targets = targets.collect_outputs(study).intersection(names)
    names += [
        x
        for name in list_experiments(study, builtin_targets)
        for x in targets.list_outputs(study, name)
        if is_stored(study, x)
    ]
    return list(dict.fromkeys(names + ["data/claims.csv"] * ("data/claims.md" in names)))


def is_stored(study: Study, name: str) -> bool:
    """The others are large, and no figure is drawn from them. A forecast's `prediction` holds only its errors."""
    is_forecast = getattr(study.experiments.get(PurePath(name).parts[1]), "reads_files", False)
    return is_forecast or formats.get_stage(name) not in ("signals", "listening", "prediction")


def is_inside(name: str) -> bool:
    """Return whether a path is relative, with no hidden part and no `..`."""
    return not (PurePath(name).is_absolute() or any(part.startswith(".") for part in PurePath(name).parts))


def list_code() -> dict[str, Path]:
    """Return the code that is running, by its paths in a checkout."""
    paths = (path for pattern in _PROJECT_PATTERNS for path in PROJECT_DIRECTORY.glob(pattern))
    files = {path.relative_to(PROJECT_DIRECTORY).as_posix(): path for path in paths}
    source = PACKAGE_DIRECTORY.parent
    plugin = source / "snakemake_logger_plugin_mirrorlake/__init__.py"
    for path in (*PACKAGE_DIRECTORY.rglob("*.py"), PACKAGE_DIRECTORY / "py.typed", plugin):
        if not path.is_relative_to(PACKAGE_DIRECTORY / "project"):
            files[f"src/{path.relative_to(source).as_posix()}"] = path
    return {name: path for name, path in files.items() if "/." not in name}


def _map_strings(value: Any, replace: Callable[[str, str], str], key: str = "") -> Any:
    """Return a copy of a part of the config, with `replace(key, text)` for each string."""
    if isinstance(value, dict):
        return {name: _map_strings(item, replace, str(name)) for name, item in value.items()}
    if isinstance(value, list):
        return [_map_strings(item, replace, key) for item in value]
    return replace(key, value) if isinstance(value, str) else value


def select_experiments(config: Config, names: Iterable[str], relocate: Callable[[str], str]) -> Config:
    """Return the config with only these experiments and their figures, and `relocate(path)` for each data file."""
    experiments = {name: config["experiments"][name] for name in names}
    experiments = _map_strings(experiments, lambda key, text: relocate(text) if key in FILE_KEYS else text)
    figures = {name: x for name, x in config.get("figures", {}).items() if experiments.keys() >= set(x)}
    shared = {key: value for key, value in config.items() if key != "check_memory"}
    return {**shared, "output": ".", "experiments": experiments, "figures": figures}


def get_input_name(path: str, sha256: str) -> str:
    """Return the path in an archive of a user's file that cannot keep its own."""
    return f"inputs/{sha256[:8]}/{PurePath(path).name}"


def format_config(config: Config) -> str:
    """Use one key order however the config was merged, and no anchors, so that an edit has one effect."""
    plain = json.loads(json.dumps(config, sort_keys=True, default=str))
    ordered = {key: plain.pop(key) for key in _KEY_ORDER if key in plain} | plain
    text = yaml.safe_dump(ordered, allow_unicode=True, default_flow_style=None, sort_keys=False)
    return f"# The config of these results, with every override applied.\n{text}"
