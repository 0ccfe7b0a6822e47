"""Reservoir computing after Flynn et al. (2021) and DiMarco (2015)."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Each name is imported on first use, so that a job or a command loads only what it needs.
_MODULES = {
    "Reservoir": "continuous.reservoir",
    "Model": "continuous.model",
    "train": "continuous.training",
    "load": "continuous.model",
    "listen": "continuous.reservoir",
    "predict": "continuous.model",
    "lyapunov": "continuous.model",
    "trajectory": "signals.flow",
    "kaplan_yorke": "analysis.dimension",
    "score": "analysis.score",
    "compute_valid_times": "analysis.valid_times",
    "plot_prediction": "plots.standard",
    "plot_attractors": "plots.standard",
    "plot_weights": "plots.standard",
    "find_attractors": "dynamics.basins",
    "find_periodic_orbit": "dynamics.orbit",
    "continue_attractor": "dynamics.continuation",
    "DelayLine": "delay.line",
    "compute_memory_capacity": "delay.capacity",
    "train_delay_line": "analysis.delay.model",
    "separation": "delay.separation",
    "dantzig": "readout.dantzig",
    "forecast": "forecasting.forecast",
    "open_results": "io.results",
    "load_model": "continuous.loading",
    "SNAKEFILE": "paths",
    "read_series": "io.series",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'mirrorlake' has no attribute {name!r}")
    return getattr(import_module(f"mirrorlake.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
