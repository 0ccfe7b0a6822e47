"""The files that a config stands for, by their paths under `output`."""

from collections.abc import Iterator
from pathlib import PurePath

from mirrorlake.config.batches import DrawBatches
from mirrorlake.config.continuous import Continuous
from mirrorlake.config.delay import Line
from mirrorlake.config.delay_batches import DelayBatches
from mirrorlake.config.dynamics_jobs import list_stages
from mirrorlake.config.errors import ConfigError
from mirrorlake.config.study import Study

CLAIM_TABLES = ("data/claims.csv", "data/claims.md")
# Paper → the experiments whose analyses its claims are checked against.
CLAIM_EXPERIMENTS = {
    "flynn": [
        *("lorenz", "lorenz_shift", "lorenz_imbalance", "overlap", "overlap_small_rho", "four", "circle"),
        *("alone_linear", "alone_square"),
    ],
    "dimarco": ["delay_theory"],
}
FIGURE_EXTENSIONS = ("pdf", "svg", "png")
# Figure → what it reads in place of the analyses, as the index of one of its experiments and a stage.
_FIGURE_STAGES = {
    "floquet": [(0, "analysis"), (0, "floquet"), (1, "floquet")],
    "basins": [(0, "basins")],
    "bifurcation": [(0, "continuation")],
}
_ON_REQUEST = ("ensemble", "seeing_double", "delay_capacity", *_FIGURE_STAGES)


def select_papers(study: Study) -> dict[str, list[str]]:
    """Return the papers all of whose experiments the config has."""
    return {paper: x for paper, x in CLAIM_EXPERIMENTS.items() if study.experiments.keys() >= set(x)}


def list_tables(study: Study, name: str) -> dict[str, int]:
    """Return each forecast table of an experiment, with the index of its signal."""
    indices = [i for i, signal in enumerate(getattr(study.experiments[name], "signals", ())) if signal.file]
    return {f"data/{name}/forecast{f'-{i + 1}' * (i > indices[0])}.csv": i for i in indices}


def list_figure_stems(study: Study, name: str) -> list[str]:
    """Return the names of an experiment's figures: its own, and one such as NAME.basins for each analysis."""
    return [name, *(f"{name}.{stage}" for stage in list_stages(study.experiments[name]))]


def list_figure_inputs(study: Study, figure: str) -> list[str]:
    """Return the files from which a figure of the config's `figures` is drawn."""
    names = study.figures[figure]
    inputs = _FIGURE_STAGES.get(figure, [(i, "analysis") for i in range(len(names))])
    for i, stage in inputs:
        if i >= len(names) or stage not in ("analysis", *list_stages(study.experiments[names[i]])):
            raise ConfigError(
                f"figures.{figure}: needs experiment {i + 1} to have the stage {stage}, got {names}"
            )
    return [f"data/{names[i]}/{stage}.nc" for i, stage in inputs]


def list_targets(study: Study) -> list[str]:
    """Return the files that the config's `targets` stand for."""
    paths = []
    for target in study.targets:
        if target == "default":
            used = set[str]().union(*study.figures.values(), *select_papers(study).values())
            paths += [f"figures/{name}.pdf" for name in study.figures if name not in _ON_REQUEST]
            paths += CLAIM_TABLES if select_papers(study) else ()
            names = [name for name in study.experiments if name not in used]
        elif not (names := [target] * (target in study.experiments)):
            if not (target.startswith(("data/", "figures/")) and PurePath(target).suffix):
                raise ConfigError(f"targets: {target!r} is no experiment, and no file in data/ or figures/")
            paths.append(target)
        for name in names:
            paths += [
                *(f"figures/{x}.pdf" for x in list_figure_stems(study, name)),
                *list_tables(study, name),
            ]
    return list(dict.fromkeys(paths))


def list_experiments(study: Study, target: str) -> list[str]:
    """Return the experiments that a file shows or belongs to."""
    path = PurePath(target)
    if target in CLAIM_TABLES:
        return [name for names in select_papers(study).values() for name in names]
    name = path.stem if path.parts[0] == "figures" else path.parts[1]
    if (owner := name.partition(".")[0]) in study.experiments and name in list_figure_stems(study, owner):
        return [owner]
    return study.figures.get(name, [name] * (name in study.experiments))


def list_outputs(study: Study, name: str) -> Iterator[str]:
    """Yield every file of an experiment under data/."""
    experiment, stems = study.experiments[name], ["analysis"]
    if isinstance(experiment, Line):
        for stage, batches in DelayBatches(experiment).entries.items():
            stems += [f"{stage}/{batch}" for batch in batches]
    elif isinstance(experiment, Continuous):
        draws = [DrawBatches(name, experiment, i) for i in range(experiment.draws)]
        if experiment.reads_files:
            stems += [f"prediction/{batch}" for draw in draws for batch in draw.indices]
            stems = ["settings", "forecast", *(stems if len(draws) * len(draws[0].points) > 1 else ())]
        else:
            stems += ["spectrum/draw0"] * draws[0].has_spectrum
            for stage in list_stages(experiment):
                stems += [stage, *(f"{stage}/draw{i}" for i in range(len(draws)))]
            for i, draw in enumerate(draws):
                stems += [f"signals/draw{i}", *[f"analysis/draw{i}"] * (len(draws) > 1)]
                stems += [f"signals/{batch}" for batch in dict.fromkeys(draw.signals_batch.values())]
                stems += [f"reservoir/{batch}" for batch in dict.fromkeys(draw.reservoir_batch.values())]
                stems += [f"listening/{batch}" for batch in draw.entries if experiment.keep_sums]
                stems += [f"valid_time/{batch}" for batch in draw.indices if experiment.valid_time]
                stems += [f"readout/{batch}" for batch in draw.indices]
                stems += [f"prediction/{x}" for x in draw.indices if draw.get_points(x)[0].t_predict]
    yield from (f"data/{name}/{stem}.nc" for stem in stems)
    yield from list_tables(study, name)


def collect_outputs(study: Study) -> set[str]:
    """Return every file that our rules can make for this config."""
    stems = [stem for name in study.experiments for stem in list_figure_stems(study, name)]
    figures = (f"figures/{x}.{y}" for x in (*study.figures, *stems) for y in FIGURE_EXTENSIONS)
    data = (path for name in study.experiments for path in list_outputs(study, name))
    return {*figures, *data, *(CLAIM_TABLES if select_papers(study) else ())}
