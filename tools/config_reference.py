"""Write config/README.md from the config's models: ./run python tools/config_reference.py"""

import inspect
import json
from pathlib import Path
from typing import Literal, get_args, get_origin

from mirrorlake import limits
from mirrorlake.config.delay import Sinusoids
from mirrorlake.config.dynamics import Basins, Continuation, Floquet
from mirrorlake.config.signal import Signal
from mirrorlake.config.study import KINDS, Style, TopLevel
from mirrorlake.config.valid_time import ValidTime

INTRODUCTION = f"""\
# Config reference

<!-- Written by tools/config_reference.py from src/mirrorlake/config/. -->

Edit `config.yaml`, or keep your changes in a file of their own, which is merged into it key by key:

```sh
./run snakemake figures/fig7.pdf --configfile mine.yaml    # experiments: {{circle: {{beta: 0.1}}}}
```

Targets come before `--configfile`. `1e-2` is a number. An unknown key is an error. `quick.yaml` runs everything
at small size, and [`examples/`](../docs/beyond.md) holds studies beyond the papers.

A signal's numbers may be formulas in the experiment's `parameters`, such as `200 * (1 - kappa)`.
Beside the ranges below, a sweep may have {limits.MAX_SWEEP_POINTS:,} points, a signal {limits.MAX_SAMPLES:,} samples, and M
{limits.MAX_CONNECTIONS:,} connections.
"""
SIGNS = {"gt": ">", "ge": "≥", "lt": "<", "le": "≤"}


def format_row(key, field):
    default = "required" if field.is_required() else f"`{json.dumps(field.default)}`"
    bounds = [
        f"{sign} {getattr(m, name):.15g}"
        for m in field.metadata
        for name, sign in SIGNS.items()
        if hasattr(m, name)
    ]
    kinds = (field.annotation, *get_args(field.annotation))
    choices = [f"`{choice}`" for kind in kinds if get_origin(kind) is Literal for choice in get_args(kind)]
    return f"| `{key}` | {default} | {', '.join(bounds + choices)} | {field.description} |"


def format_reference():
    kinds = [(f"An experiment of kind `{kind}`", model) for kind, model in KINDS.items()]
    sections = [
        ("Top level", TopLevel),
        ("`style`", Style),
        kinds[0],
        ("A signal", Signal),
        ("`valid_time`", ValidTime),
        *((f"`{model.__name__.lower()}`", model) for model in (Basins, Continuation, Floquet)),
        *kinds[1:],
        ("`sinusoids`", Sinusoids),
    ]
    lines = [INTRODUCTION]
    for title, model in sections:
        lines += [f"## {title}\n", *[inspect.cleandoc(model.__doc__ or "") + "\n"] * bool(model.__doc__)]
        lines += ["| key | default | range | meaning |", "|---|---|---|---|"]
        lines += [*(format_row(key, field) for key, field in model.model_fields.items()), ""]
    return "\n".join(lines)


if __name__ == "__main__":
    (Path(__file__).parents[1] / "config/README.md").write_text(format_reference(), encoding="utf-8")
