"""Archives of format 1: recomputed variables in that format's terms, and its figures and claims."""

import hashlib
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import xarray as xr

from mirrorlake.checks import Array
from mirrorlake.forecasting.export import drop_bounds
from mirrorlake.forecasting.verdict import compute_scores
from mirrorlake.publish import checksums, contents
from mirrorlake.publish.outliers import Variables

# Of the lines of SHA256SUMS for src/, in the release that wrote format 1.
_RELEASE_DIGEST = "1bfdfedfe3f06301d446e05dac931ec591db58321763f3846a036284443b66fa"
_REDRAW = """\
import json, pkgutil, sys
from mirrorlake.plan.plan import Plan
from mirrorlake.stages.task import Task

config, root, outputs = json.load(sys.stdin)
for name, path in outputs.items():
    order = Plan(config).job(name).order()
    pkgutil.resolve_name(order["call"])(Task(order | {"root": root, "output": path}))
"""


def redraw_results(archived: Path, work: Path, config: contents.Config, outputs: dict[str, Path]) -> None:
    """Make the figures and claims from the archive's data with its src/, if that is our own release to the byte."""
    sources = (path.relative_to(archived).as_posix() for path in archived.glob("src/**/*") if path.is_file())
    if hashlib.sha256(checksums.format_checksums(archived, sources)).hexdigest() == _RELEASE_DIGEST:
        for path in outputs.values():
            path.parent.mkdir(parents=True, exist_ok=True)
        request = json.dumps([config, archived, outputs], default=str)
        environment = os.environ | {"PYTHONPATH": str(archived / "src")}
        subprocess.run([sys.executable, "-PBc", _REDRAW], input=request.encode(), cwd=work, env=environment)


def convert_variables(variables: Variables, rule: str) -> Variables:
    """Format 1 judged by distance and the circle criterion, and its forecasts had two baselines and no interval."""
    old = {name: x.isel(forecaster=slice(3), missing_dims="ignore") for name, x in variables.items()}
    old[":format_version"] = xr.Variable((), "1")
    if rule == "analysis" and "distance" in old:
        passes = (old["distance"] <= 0.25) & (old.get("follows_circle", 1) == 1)
        old["reconstructed"] = passes.where(x.notnull()) if (x := old["distance"]).isnull().any() else passes
    for prefix in ("", "system_") if rule == "analysis" else ():
        if (exponents := old.get(f"{prefix}lyapunov")) is not None:
            dimensions = np.apply_along_axis(_compute_dimension, -1, exponents.values)
            old[f"{prefix}kaplan_yorke"] = xr.Variable(exponents.dims[:-1], dimensions)
    if rule == "forecast_analysis":
        old["better"] = old["better"].copy(data=np.asarray(_beats_both(old["error"].values).all(axis=-1)))
    if rule == "forecast":
        tables = (pd.read_csv(io.StringIO(x), dtype=str) for x in old["csv"].values)
        texts = (drop_bounds(x).to_csv(index=False, lineterminator="\n") for x in tables)
        old["csv"] = xr.Variable("signal", ["\ufeff" * (not x.isascii()) + x for x in texts])
        old["better"] = xr.Variable("signal", [_beats_both(compute_scores(x)) for x in old["error"].values])
        old["verdict"] = xr.Variable("signal", list(map(_format_verdict, old["error"].values)))
    return old


def _compute_dimension(exponents: Array) -> float:
    """Kaplan–Yorke, with no exponent rounded to 0. They are sorted, and NaN pads them."""
    j, count = np.count_nonzero(np.cumsum(exponents) >= 0), np.count_nonzero(~np.isnan(exponents))
    return float(j + exponents[:j].sum() / -exponents[j]) if j < count else np.nan


def _beats_both(errors: Array) -> np.ndarray:
    return errors[..., 0] < 0.9 * errors[..., 1:].min(axis=-1)


def _format_verdict(errors: Array) -> str:
    error, persistence, mean = scores = compute_scores(errors)
    span = f"over {len(errors)} steps" if len(errors) > 1 else "one step ahead"
    details = (
        f"held-out error {error:.3g}, against {persistence:.3g} for persistence and {mean:.3g} for the mean."
    )
    if _beats_both(scores):
        return f"Better than both baselines {span}: {details}"
    (best, name), count = (
        min((persistence, "persistence"), (mean, "the mean")),
        _beats_both(errors).cumprod().sum(),
    )
    lead = f" The reservoir is ahead of both only up to {count} step{'s' * int(count > 1)}." * bool(count)
    return f"No better than {name} {span}{', to within 10%' * bool(error < best)}: {details}{lead}"
