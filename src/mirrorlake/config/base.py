"""What all parts of the config share: strict keys, and numbers as YAML gives them."""

import math
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict


class Strict(BaseModel):
    """A part of the config. An unknown key is an error."""

    model_config = ConfigDict(extra="forbid", defer_build=True)


def to_number(value: Any) -> float:
    """A finite number. YAML reads 1e-2 as text, so text that spells a number is one."""
    try:
        number = math.nan if isinstance(value, bool) else float(value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not math.isfinite(number):
        raise ValueError(f"must be a finite number, got {value!r:.60}")
    return number + 0.0  # −0 and 0 are one setting.


def to_integer(value: Any) -> int:
    if not to_number(value).is_integer():
        raise ValueError(f"must be a whole number, got {value!r}")
    return value if isinstance(value, int) else int(float(value))


Number = Annotated[float, BeforeValidator(to_number)]
Integer = Annotated[int, BeforeValidator(to_integer)]
