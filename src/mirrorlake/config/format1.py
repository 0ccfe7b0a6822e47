"""Configs of format 1, which rely on the defaults of that time."""

from typing import Any

_SHARED = {"noise_streams": "source", "autoregression": False, "nonnegative": False}
DEFAULTS = {
    "rho": 1.25,
    "sigma": 0.1,
    "gamma": 10,
    "beta": 0.01,
    "input_noise": 0.3,
    "t_listen": 20,
    "t_train": 300,
}


def restore_format_1_defaults(config: dict[str, Any]) -> dict[str, Any]:
    """Return a copy of a valid config, with explicit settings that give the results of format 1.

    An experiment that reads a file gets none of DEFAULTS: a setting that it gives is not chosen from the data.
    """
    shared, experiments = config.get("defaults", {}) | _SHARED, dict(config.get("experiments", {}))
    for name, fields in experiments.items():
        if fields.get("kind", "continuous") == "continuous" and not any(
            x.get("file") for x in fields["signals"]
        ):
            swept = {key for key, x in ((shared | fields).get("sweep") or {}).items() if x is not None}
            experiments[name] = {
                key: x for key, x in DEFAULTS.items() if key not in {*shared, *swept}
            } | fields
    return config | {"defaults": shared, "experiments": experiments}
