"""What every kind of experiment has: a seed, draws and a sweep."""

import itertools
import math
from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, StrictBool, TypeAdapter, ValidationError, field_validator, model_validator

from mirrorlake import defaults, limits
from mirrorlake.config.base import Integer, Number, Strict
from mirrorlake.config.errors import to_config_error
from mirrorlake.config.values import LogRange, Values


class Experiment(Strict):
    SWEPT_CHOICES: ClassVar[tuple[str, ...]] = ()  # The settings that can be swept and are not numbers.

    seed: Integer = Field(default=defaults.SEED, ge=0, le=2**48, description="Seed of the first draw.")
    draws: Integer = Field(
        default=1, ge=1, le=limits.MAX_DRAWS, description="Draws, with the seeds seed, seed + 1, …"
    )
    sweep: dict[str, Values] = Field(
        default={},
        description=f"Up to {limits.MAX_SWEPT_SETTINGS} [swept settings](../docs/beyond.md#sweeps), each with a list "
        "of values or `{start, stop, count, log}`. `null` removes an inherited one.",
    )

    @field_validator("sweep", mode="before")
    @classmethod
    def _drop_null_keys(cls, sweep: Any) -> Any:
        if not isinstance(sweep, dict):
            return {} if sweep is None else sweep
        return {key: sweep[key] for key in sorted(sweep, key=str) if sweep[key] is not None}

    @model_validator(mode="after")
    def _check_sweep(self) -> Self:
        if len(self.sweep) > limits.MAX_SWEPT_SETTINGS:
            raise ValueError(
                f"sweep may have up to {limits.MAX_SWEPT_SETTINGS} settings, got {', '.join(self.sweep)}"
            )
        if (count := math.prod(map(len, self.sweep.values()))) > limits.MAX_SWEEP_POINTS:
            raise ValueError(f"sweep has {count:,} points; the limit is {limits.MAX_SWEEP_POINTS:,}")
        for key, values in self.sweep.items():
            field = type(self).model_fields.get(key)
            if key in getattr(self, "parameters", ()):
                kind: Any = Number
            elif field and key in self.SWEPT_CHOICES:
                kind = StrictBool if field.annotation is bool else field.annotation
            elif field and key != "draws" and field.annotation in (float, int, Number | None):
                kind = Annotated[field.annotation, field]
                if field.annotation is int and isinstance(values, LogRange):
                    values = list(dict.fromkeys(map(round, values)))
            else:
                choices = "".join(f", {x}" for x in self.SWEPT_CHOICES if x in type(self).model_fields)
                raise ValueError(
                    f"sweep.{key} cannot be swept; these can: numeric settings, parameters{choices}"
                )
            try:
                self.sweep[key] = list(map(TypeAdapter(kind).validate_python, values))
            except ValidationError as error:
                raise to_config_error(error, "sweep", key) from None
        return self

    def get_values(self, key: str) -> list[Any]:
        """All values that a setting takes."""
        return self.sweep.get(key, [getattr(self, key)])

    def iterate_grid(self) -> Iterator[dict[str, Any]]:
        """The swept settings at each point, the last one changing fastest."""
        for values in itertools.product(*self.sweep.values()):
            yield dict(zip(self.sweep, values, strict=True))
