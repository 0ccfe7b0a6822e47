"""The values of one swept setting: a list, or an evenly or logarithmically spaced range."""

from fractions import Fraction
from typing import Annotated, Any

from pydantic import PlainValidator

from mirrorlake import limits
from mirrorlake.config.base import to_integer, to_number


class LogRange(list[float]):
    """An integer setting rounds these values, and refuses any others that are not integers."""


def _expand_range(fields: dict[str, Any]) -> list[float]:
    """Return `count` values from `start` to `stop`, each as it would be typed."""
    start, stop = (to_number(fields[key]) for key in ("start", "stop"))
    if not 2 <= (count := to_integer(fields["count"])) <= limits.MAX_SWEEP_POINTS:
        raise ValueError(f"count must be from 2 to {limits.MAX_SWEEP_POINTS:,}, got {count}")
    if (is_log := fields.get("log", False)) not in (True, False):
        raise ValueError(f"log must be true or false, got {is_log!r:.60}")
    if not is_log:
        first, last = Fraction(str(start)), Fraction(str(stop))
        return [to_number(first + (last - first) * i / (count - 1)) for i in range(count)]
    if min(start, stop) <= 0:
        raise ValueError(f"start and stop must be above 0 with log, got {start:g} and {stop:g}")
    # Rounding to 12 digits makes powers of ten exact, and hides the last bits of the platform's `pow`.
    inner = (start ** (1 - i / (count - 1)) * stop ** (i / (count - 1)) for i in range(1, count - 1))
    return LogRange([start, *(float(f"{x:.12g}") for x in inner), stop])


def _parse_values(value: Any) -> list[Any]:
    """Names and booleans are kept. The experiment checks that the setting takes them."""
    if isinstance(value, dict) and value.keys() - {"log"} == {"start", "stop", "count"}:
        values: list[Any] = _expand_range(value)
    elif isinstance(value, list) and value:
        values = [x if is_choice(x) else to_number(x) for x in value]
    else:
        raise ValueError(f"must be a list, or have start, stop, count and optionally log, got {value!r:.60}")
    if len(set(values)) < len(values):
        raise ValueError(f"holds {format_value(next(x for x in values if values.count(x) > 1))} twice")
    return values


def is_choice(value: object) -> bool:
    """Whether the value is a name or a boolean. YAML reads 1e-2 as text, which is no name."""
    return isinstance(value, bool) or (isinstance(value, str) and value[:1].isalpha())


def format_value(value: Any) -> str:
    return (
        str(value).lower() if isinstance(value, bool) else value if isinstance(value, str) else f"{value:g}"
    )


Values = Annotated[list[Any], PlainValidator(_parse_values)]
