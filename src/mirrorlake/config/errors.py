"""One short message for a config that is wrong."""

from pydantic import ValidationError


class ConfigError(ValueError):
    """The message names the key."""


def to_config_error(error: ValidationError, *parent_keys: str) -> ConfigError:
    """Describe the first error that pydantic found, with its key below `parent_keys`."""
    detail = error.errors()[0]
    key = ".".join(map(str, (*parent_keys, *detail["loc"]))).removesuffix(".[key]")
    if detail["type"] == "extra_forbidden":
        text = "is not a known key; see config/README.md"
    elif detail["type"] == "missing":
        text = "is missing"
    elif detail["type"] == "value_error":
        text = str(detail["ctx"]["error"])
    elif detail["type"] == "model_type":
        text = f"must hold keys and values, got {detail['input']!r:.60}"
    else:
        text = f"{detail['msg'].removeprefix('Input ')}, got {detail['input']!r:.60}"
    return ConfigError(f"{key}: {text}")
