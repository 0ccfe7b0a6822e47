"""A signal of a continuous experiment."""

import os
from pathlib import PurePath
from typing import Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from mirrorlake.config.base import Integer, Number, Strict
from mirrorlake.config.formula import Formula, Formulas

_FLOW = ("start", "seed", "transient", "step", "depends_on")
READER_OPTIONS = ("time", "columns", "header", "decimal", "dayfirst", "encoding")
MISSING_VALUE_OPTIONS = ("missing", "fill")
FILE_OPTIONS = READER_OPTIONS + MISSING_VALUE_OPTIONS
_OWN_KEYS = {"circle": ("radius", "omega"), "flow": _FLOW, "file": FILE_OPTIONS}


class Signal(Strict):
    """u = ±(scale · source + shift + noise), where the source is one of `system`, `field` and `file`."""

    system: Literal["lorenz", "rossler", "halvorsen", "circle"] | None = Field(
        default=None, description="A built-in source."
    )
    field: str | None = Field(
        default=None,
        pattern=r"^[\w.]+:\w+$",
        description="Your own f(t, u), as `module:function`. The module is found from the working directory.",
    )
    depends_on: list[str] = Field(
        default=[],
        description="Field: files that a rule of yours makes for it, or that compiled code opens. What the field "
        "imports or opens from Python is tracked without this key.",
    )
    file: str | None = Field(
        default=None, description="A [series in a file](../docs/files.md), from the working directory."
    )
    name: str | None = Field(default=None, coerce_numbers_to_str=True, description="Its label in figures.")

    scale: Formulas = Field(default=[1.0], description="Factor: one for all variables, or a list.")
    shift: Formulas = Field(
        default=[0.0], description="Added after scaling: one for all variables, or a list."
    )
    noise: Formula = Field(default=0.0, description="Standard deviation of Gaussian measurement noise.")
    mirror: bool = Field(default=False, description="Negate the signal, shift and noise included.")
    weight: Formula = Field(
        default=1.0, description="Factor on its X and Y, Eq. (13). At 0 it is predicted but not learnt."
    )
    t_train: Formula | None = Field(
        default=None, description="Its own training time, instead of the experiment's."
    )

    radius: Formula = Field(default=5.0, description="Circle: its radius.")
    omega: Formula = Field(default=1.0, description="Circle: its angular velocity; negative is clockwise.")

    start: Formulas | None = Field(
        default=None, description="System or field: the first point. A field needs one."
    )
    seed: Integer | None = Field(
        default=None,
        ge=0,
        description="Seed of a system's first point and of `noise`; by default the draw's.",
    )
    transient: Number = Field(
        default=50.0, ge=0, le=1e6, description="System or field: time dropped at the beginning."
    )
    step: Number = Field(default=0.01, gt=0, description="System or field: its longest Runge–Kutta step.")

    time: Any = Field(default=None, description="File: the time column, or `false` for none.")
    columns: Any = Field(default=None, description="File: the value columns, by name or counted from 1.")
    header: Any = Field(default=None, description="File: the line that names the columns, or `false`.")
    decimal: Literal[".", ","] | None = Field(default=None, description="File: the decimal mark.")
    dayfirst: bool | None = Field(default=None, description="File: whether 01/02/2024 is in February.")
    encoding: str | None = Field(default=None, description="File: its code page, if it is not recognised.")
    missing: list[Number | str] | Number | str | None = Field(
        default=None, description='File: the codes that mean "no value", or `[]` if there are none.'
    )
    fill: Literal["linear"] | None = Field(
        default=None, description="File: `linear` interpolates missing values; by default they are refused."
    )

    @field_validator("file")
    @classmethod
    def _expand_user(cls, file: str | None) -> str | None:
        return file and os.path.expanduser(file)

    @property
    def kind(self) -> str:
        return "file" if self.file else "circle" if self.system == "circle" else "flow"

    @model_validator(mode="after")
    def _check_keys(self) -> Self:
        if sum(map(bool, (self.system, self.field, self.file))) != 1:
            raise ValueError("needs exactly one of system, field and file")
        others = {key for kind, keys in _OWN_KEYS.items() if kind != self.kind for key in keys} - {"seed"}
        for key in sorted(others & self.model_fields_set):
            if getattr(self, key) != Signal.model_fields[key].default:
                raise ValueError(f"{key} does not apply to {self.system or self.field or 'a file'}")
        if self.field and not self.start:
            raise ValueError("start is missing: a field needs its first point")
        if self.system and self.start and len(self.start) != 3:
            raise ValueError(f"start must have 3 values for {self.system}, got {len(self.start)}")
        return self

    @property
    def variable_count(self) -> int | None:
        """None for a file, whose columns are known only once it is read."""
        return None if self.file else 2 if self.system == "circle" else len(self.start or "xyz")

    @property
    def label(self) -> str:
        """`name`, or else the source with what is done to it."""
        source = PurePath(self.file).name if self.file else str(self.system or self.field)
        changes = {"scaled": self.scale != [1], "shifted": self.shift != [0], "noisy": self.noise}
        words = [word for word, is_applied in (changes | {"mirrored": self.mirror}).items() if is_applied]
        return self.name or ", ".join([source, *words])
