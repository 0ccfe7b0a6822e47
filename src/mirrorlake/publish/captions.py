"""The captions of Snakemake's report: the texts in workflow/report/, followed by parameters or claims.

Snakemake reads a caption as reStructuredText. What comes from the config or from results goes in as escaped HTML.
"""

import html
from collections.abc import Iterable, Iterator, Mapping
from pathlib import PurePath

import yaml

from mirrorlake.config.continuous import Continuous
from mirrorlake.config.study import Study, validate_config
from mirrorlake.config.sweep import Experiment
from mirrorlake.config.targets import list_experiments
from mirrorlake.io.claims import CLAIM_COLUMNS, read_claims
from mirrorlake.paths import PROJECT_DIRECTORY
from mirrorlake.pipeline.run import stale_outputs


def _read_text(study: Study, target: str) -> str:
    """The file in workflow/report/ is named after a paper's figure, the claims, or an experiment's kind of result."""
    name, is_figure = PurePath(target).stem, target.startswith("figures/")
    if is_figure and "." in name:
        name = f"plot_{name.partition('.')[2]}"
    elif is_figure and name not in study.figures:
        experiment = study.experiments[name]
        texts = {"delay_theory": "delay_bound", "delay_capacity": "delay_capacity"}
        name = texts.get(getattr(experiment, "kind", ""), "plot_delay_experiment")
        if isinstance(experiment, Continuous):
            name = "plot_forecast" if experiment.reads_files else "plot_experiment"
    elif not is_figure and name != "claims":
        name = "forecast" if name.startswith("forecast") else "other"
    return (PROJECT_DIRECTORY / f"workflow/report/{name}.rst").read_text(encoding="utf-8")


def read_title(study: Study, target: str) -> str:
    """Return the caption's first paragraph."""
    return " ".join(_read_text(study, target).split("\n\n")[0].split())


def render_caption(config: Mapping[str, object], target: str) -> str:
    """Raise a ValueError if the caption could describe a file that was made with other parameters."""
    for output in stale_outputs:
        raise ValueError(f"{output} is not current. Build the targets before the report.")
    study = validate_config(config)
    if target == "data/claims.csv":
        papers = read_claims(study.root / target)
        tables = {f"Claims of {paper}": [CLAIM_COLUMNS, *rows] for paper, rows in papers.items()}
    else:
        names = list_experiments(study, target)
        tables = {f"Parameters of {name}": list(_list_parameters(study.experiments[name])) for name in names}
    markup = "".join(f"<h4>{html.escape(title)}</h4>{_format_table(rows)}" for title, rows in tables.items())
    return f"{_read_text(study, target)}\n.. raw:: html\n\n   <div>{markup}</div>\n"


def _format_table(rows: Iterable[Iterable[str]]) -> str:
    cells = ("".join(f"<td>{html.escape(' '.join(cell.split()))}</td>" for cell in row) for row in rows)
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in cells)}</table>"


def _list_parameters(experiment: Experiment) -> Iterator[tuple[str, str]]:
    """Yield each setting in force, whether from the config or by default."""
    specified = experiment.model_dump(exclude_unset=True, warnings=False)
    values = experiment.model_dump(exclude_none=True, warnings=False) | specified
    if isinstance(experiment, Continuous):
        values = specified if experiment.reads_files else values
        unused = [
            "alpha",
            *["size"] * bool(experiment.matrix_files),
            *["density", "rho"] * bool(experiment.adjacency),
        ]
        values = {key: value for key, value in values.items() if key not in unused or key in specified}
        yield from ((f"signal {i}", _format_value(x)) for i, x in enumerate(values.pop("signals"), 1))
        values |= values.pop("parameters", {})
    for key, x in experiment.sweep.items():
        summary = f"{len(x)} values, {min(x):g} to {max(x):g}" if len(x) > 10 else _format_value(x)
        yield key, f"swept: {summary}"
    for key, value in values.items():
        if key not in ("sweep", "show", "keep_sums", *experiment.sweep):
            yield key, _format_value(value)
    if getattr(experiment, "reads_files", False):
        yield "others", "by default, or chosen from the training data and kept in settings.nc"


def _format_value(value: object) -> str:
    """Format a value as it is typed in the config."""
    text = yaml.safe_dump([value], default_flow_style=True, allow_unicode=True, sort_keys=False).strip()[1:-1]
    return text[1:-1] if isinstance(value, dict | list) else text
