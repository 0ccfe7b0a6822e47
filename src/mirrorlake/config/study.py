"""The whole config."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from pathlib import Path, PurePath

from pydantic import Field, JsonValue, ValidationError

from mirrorlake.config import delay
from mirrorlake.config.base import Number, Strict
from mirrorlake.config.continuous import MATRIX_KEYS, Continuous
from mirrorlake.config.dynamics_jobs import check_analyses
from mirrorlake.config.errors import ConfigError, to_config_error
from mirrorlake.config.points import resolve_point
from mirrorlake.config.sweep import Experiment

KINDS: dict[str, type[Experiment]] = {"continuous": Continuous, **delay.KINDS}
PAPER_FIGURES = (
    *(f"fig{number}" for number in range(1, 9)),
    *("ensemble", "seeing_double"),
    *("floquet", "basins", "bifurcation"),
    *(f"delay_{name}" for name in ("fig1", "bound", "separation", "injectivity", "narma", "dantzig")),
    "delay_capacity",
)
_RESERVED_NAMES = ("logs", "claims", "default")


class Style(Strict):
    """The look of all [figures](../docs/figures.md#style). An edit redraws them, and recomputes nothing."""

    width: Number | None = Field(
        default=None, ge=80, le=1000, description="In millimetres; by default 125 or 178."
    )
    dpi: Number | None = Field(
        default=None, ge=30, le=1200, description="Of PNGs (130), and of images in others (300)."
    )
    rc: dict[str, JsonValue] = Field(default={}, description="Matplotlib settings, such as `font.size: 8`.")


class TopLevel(Strict):
    output: str = Field(
        default=".",
        pattern=r"^[^{}]+$",
        coerce_numbers_to_str=True,
        description="The directory that holds `data/`, `figures/` and `archive/`.",
    )
    targets: list[str] | str = Field(
        default="default",
        min_length=1,
        description="What a run without a target builds, and what the archive holds: names of experiments, "
        "paths such as `figures/fig7.pdf`, and `default` for the papers' results and your own experiments.",
    )
    defaults: dict[str, object] = Field(
        default={},
        description="Settings that all continuous experiments share; an experiment's own key wins. "
        "Delay-line experiments take only `seed` from here, as their symbols mean other things.",
    )
    experiments: dict[str, object] = Field(default={}, description="The experiments, by name.")
    figures: dict[str, list[str]] = Field(
        default={}, description="The experiments behind each of the papers' figures."
    )
    style: Style = Field(default={}, validate_default=True, description="The figures' [`style`](#style).")
    check_memory: bool = Field(default=True, description="Refuse a job that exceeds this machine's memory.")
    user: object = Field(default=None, description="Free-form, for [your own rules](../docs/extending.md).")


@dataclass(frozen=True)
class Study:
    root: Path
    experiments: dict[str, Experiment]
    figures: dict[str, list[str]]
    targets: list[str]
    check_memory: bool
    style: Style

    def get_path(self, name: str) -> str:
        """Return the path of `name`, such as figures/fig7.pdf, under the config's `output`."""
        return name if self.root == Path() else f"{self.root}/{name}"

    def find_producer(self, path: str) -> tuple[str, str] | None:
        """If `path` is a result of an experiment, return that experiment and the path under `output`."""
        name = PurePath(os.path.relpath(os.path.realpath(path), os.path.realpath(self.root / "data")))
        is_result = name.suffix == ".nc" or re.fullmatch(r"forecast(-\d+)?\.csv", name.name)
        return (name.parts[0], f"data/{name}") if is_result and name.parts[0] in self.experiments else None

    def list_input_files(self, name: str) -> list[str]:
        """Return the files that an experiment names."""
        return self.list_signal_files(name) + [
            x for key in MATRIX_KEYS for x in self.list_matrix_files(name, key)
        ]

    def list_matrix_files(self, name: str, key: str) -> list[str]:
        """Return the file of `adjacency` or `input_weights`, if the experiment has one."""
        return [str(Path(path).expanduser())] if (path := getattr(self.experiments[name], key, None)) else []

    def list_signal_files(self, name: str) -> list[str]:
        """Return the files that its signals come from. Another's result is spelt as its rule spells it."""
        experiment = self.experiments[name]
        paths = [getattr(experiment, key, None) for key in ("file", "test_file")]
        if isinstance(experiment, Continuous):
            paths = [signal.file for signal in experiment.signals]
            paths += [path for signal in experiment.signals for path in signal.depends_on]
        elif isinstance(experiment, delay.Regression):
            paths = [experiment.input.file, experiment.target.file]
        expanded = (str(Path(path).expanduser()) for path in paths if path)
        return [self.get_path(found[1]) if (found := self.find_producer(path)) else path for path in expanded]

    def list_upstream(self, name: str) -> list[str]:
        """Return the experiments whose results this one reads."""
        return [found[0] for path in self.list_input_files(name) if (found := self.find_producer(path))]


def validate_config(config: Mapping[str, object]) -> Study:
    """Return the config as models, or raise a ConfigError that names the first wrong key."""
    try:
        top = TopLevel.model_validate(config)
    except ValidationError as error:
        raise to_config_error(error) from None
    for key in top.defaults.keys() & {"kind", "signals", *MATRIX_KEYS}:
        raise ConfigError(f"defaults.{key}: belongs in each experiment")
    _validate_model(Continuous, {**top.defaults, "signals": [{"system": "circle"}]}, "defaults")

    experiments = {name: _validate_experiment(name, fields, top) for name, fields in top.experiments.items()}
    for figure, names in top.figures.items():
        if figure not in PAPER_FIGURES:
            raise ConfigError(
                f"figures.{figure}: is no figure of the papers. An experiment has its own: figures/NAME.pdf"
            )
        for name in names:
            if name not in experiments:
                raise ConfigError(f"figures.{figure}: there is no experiment {name!r}")
            if getattr(experiments[name], "reads_files", False):
                raise ConfigError(
                    f"experiments.{name}: is behind {figure}, which cannot show a file. Give yours another name"
                )
    targets = [top.targets] if isinstance(top.targets, str) else top.targets
    root = Path(top.output).expanduser()
    study = Study(root, experiments, top.figures, targets, top.check_memory, top.style)
    try:
        TopologicalSorter({name: study.list_upstream(name) for name in experiments}).prepare()
    except CycleError as error:
        cycle = error.args[1]
        producers = {
            (study.find_producer(path) or [""])[0]: path for path in study.list_input_files(cycle[1])
        }
        path = producers[cycle[0]]
        raise ConfigError(
            f"experiments.{cycle[1]}: its input {path} would be overwritten by a result that is made from it. "
            "Move the file, or rename the experiment."
        ) from None
    return study


def _validate_experiment(name: str, fields: object, top: TopLevel) -> Experiment:
    config_key = f"experiments.{name}"
    if not re.fullmatch(r"\w[\w-]{0,79}", name):
        raise ConfigError(f"{config_key}: a name has up to 80 letters, digits, _ and -")
    # Some file systems ignore letter case.
    used_names = [*_RESERVED_NAMES, *top.figures, *(other for other in top.experiments if other != name)]
    if name.casefold() in map(str.casefold, used_names):
        raise ConfigError(f"{config_key}: this name is taken; choose another")
    if not isinstance(fields, dict):
        raise ConfigError(f"{config_key}: must hold keys and values, got {fields!r:.60}")
    kind = fields.get("kind", "continuous")
    if str(kind) not in KINDS:
        raise ConfigError(f"{config_key}.kind: must be one of {', '.join(KINDS)}, got {kind!r}")
    shared = {key: value for key, value in top.defaults.items() if kind == "continuous" or key == "seed"}
    for key, overridden in (("adjacency", ("size", "density")), ("input_weights", ("size",))):
        shared = {
            name: value for name, value in shared.items() if not (fields.get(key) and name in overridden)
        }
    experiment = _validate_model(KINDS[kind], {**shared, **fields}, config_key)
    for key in experiment.sweep.keys() & fields.keys():
        raise ConfigError(
            f"{config_key}.{key}: has no effect, as it is swept. Edit sweep.{key}, or set that to null"
        )
    if isinstance(experiment, Continuous):
        corners = {key: sorted({min(values), max(values)}) for key, values in experiment.sweep.items()}
        grid = experiment.model_copy(update={"sweep": corners}).iterate_grid()
        points = [resolve_point(name, experiment, swept, 0) for swept in grid]
        # A figure on request is checked with its jobs, as a user's `defaults` need not suit it.
        if not any(name in names for names in top.figures.values()):
            check_analyses(name, experiment, points)
    return experiment


def _validate_model(model: type[Experiment], fields: dict[str, object], config_key: str) -> Experiment:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        raise to_config_error(error, config_key) from None
