"""Experiments with the delay line. Keys follow DiMarco's symbols, so the regulariser is `ridge`."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from mirrorlake import defaults, limits
from mirrorlake.config.base import Integer, Number, Strict
from mirrorlake.config.signal import FILE_OPTIONS, Signal
from mirrorlake.config.sweep import Experiment

MAX_NODES = 10_000
MAX_SAMPLES = 100_000
# Settings that only one choice uses.
_USED_BY = {"delta": ("readout", "dantzig"), "p": ("f", "mackey-glass")}


class Line(Experiment):
    """What every delay line has."""

    SWEPT_CHOICES = ("f", "modified", "readout", "features")

    nodes: Integer = Field(default=100, ge=1, le=MAX_NODES, description="N of Definition 2.1.")
    f: Literal["tanh", "sin", "cos", "abs", "mackey-glass"] = Field(default="tanh", description="The node.")
    p: Number = Field(default=1.0, ge=1, description="The exponent in Mackey and Glass's x / (1 + abs(x)ᵖ).")
    modified: bool = Field(default=False, description="Use the modified Definition 2.1: a delay of N − 1.")
    alpha: Number = Field(default=0.8, ge=0, description="α, the feedback gain.")
    alpha_spread: Number = Field(default=0.0, ge=0, description="Each draw's α is uniform on alpha ± this.")
    beta: Number = Field(default=0.5, gt=0, description="β, the input gain.")
    hold: Integer = Field(
        default=0, ge=0, le=10 * MAX_NODES, description="K, the mask's length; 0 for one less than the delay."
    )
    mask_mean: Number = Field(default=0.0, description="The mean of the mask.")
    mask_spread: Number = Field(default=1.0, ge=0, description="The mask is uniform on its mean ± this.")
    bias: Number = Field(default=0.0, description="Added to the node's argument.")
    bias_spread: Number = Field(
        default=0.5, ge=0, description="The bias of each step of the mask is uniform on bias ± this."
    )

    @model_validator(mode="after")
    def _check_line(self) -> Self:
        for key, (choice, value) in _USED_BY.items():
            if key in self.model_fields_set | self.sweep.keys() and value not in self.get_values(choice):
                raise ValueError(f"{key} has no effect without `{choice}: {value}`")
        if any(self.get_values("modified")) and min(self.get_values("nodes")) < 2:
            raise ValueError("nodes must be at least 2 in the modified line, got 1")
        if 0 in self.get_values("mask_mean") and 0 in self.get_values("mask_spread"):
            raise ValueError(
                "mask_mean and mask_spread are both 0, so the line has no input; for no mask, set mask_mean: 1"
            )
        if (spread := max(self.get_values("alpha_spread"))) > min(self.get_values("alpha")):
            raise ValueError(f"alpha_spread must be at most alpha, got {spread:g}")
        return self


class TrainedLine(Line):
    """A line with a readout."""

    readout: Literal["ridge", "least_squares", "dantzig"] = Field(
        default="ridge", description="How the weights are trained."
    )
    delta: Number = Field(
        default=1e-4, ge=0, le=1, description="The Dantzig selector's δ, over the least δ that keeps no node."
    )

    @model_validator(mode="before")
    @classmethod
    def _drop_null_defaults(cls, fields: dict[str, object]) -> dict[str, object]:
        """A sweepable number whose default is None may be set to null."""
        optional = {key for key, field in cls.model_fields.items() if field.default is None}
        return {key: value for key, value in fields.items() if key not in optional or value is not None}

    @model_validator(mode="after")
    def _check_readout(self) -> Self:
        if "ridge" in self.sweep and "ridge" not in self.get_values("readout"):
            raise ValueError("sweep.ridge has no effect without `readout: ridge`")
        return self


class RegressionLine(TrainedLine):
    """A line that follows a target in time, with two optional extensions of the paper's."""

    input_lag: Integer = Field(
        default=0,
        ge=0,
        description="If not 0, u(t − input_lag) is a [further input](../docs/delay.md#two-extensions).",
    )
    output_feedback: Number = Field(
        default=0.0,
        ge=0,
        le=1e6,
        description="If not 0, the previous output is a further input, with this standard deviation.",
    )


def _override_default(key: str, default: float) -> Any:
    """One of Line's numbers, with another default."""
    field = Line.model_fields[key]
    limits = {name: getattr(m, name) for m in field.metadata for name in ("ge", "gt") if hasattr(m, name)}
    return Field(default=default, description=field.description, **limits)


class Narma(RegressionLine):
    """NARMA-10. The defaults were [chosen on validation data](../docs/delay.md#narma-10)."""

    kind: Literal["delay_narma"] = Field(default="delay_narma", description="A delay line learns NARMA-10.")
    nodes: Integer = Field(default=400, ge=1, le=MAX_NODES, description="N of Definition 2.1.")
    beta: Number = _override_default("beta", 0.01)
    mask_mean: Number = _override_default("mask_mean", 1.0)
    bias_spread: Number = _override_default("bias_spread", 0.4)
    ridge: Number = Field(default=1e-13, ge=0, description="The regulariser of ridge regression.")
    t_washout: Integer = Field(default=200, ge=0, le=MAX_SAMPLES, description="Samples that are discarded.")
    t_train: Integer = Field(default=3000, ge=2, le=MAX_SAMPLES, description="Samples that are fitted.")
    t_validation: Integer = Field(
        default=1000, ge=10, le=MAX_SAMPLES, description="Samples by which a sweep's best point is chosen."
    )
    t_test: Integer = Field(default=2000, ge=10, le=MAX_SAMPLES, description="Samples that are scored.")


def _define_optional(minimum: int, description: str) -> Any:
    """A setting that is None by default. It is typed as a number alone, so that it can be swept."""
    return Field(default=None, ge=minimum, description=description)


class RegressionSettings(RegressionLine):
    """What `ml.train_delay_line` shares with the config."""

    kind: Literal["delay_regression"] = Field(
        default="delay_regression", description="A delay line maps one series to another."
    )
    alpha: Number = _override_default("alpha", 0.5)
    beta: Number = _override_default("beta", 0.1)
    ridge: Number = _define_optional(0, "The regulariser. By default, the validation rows choose it.")
    t_washout: Integer = _define_optional(0, "Rows that are discarded; by default a tenth, and at most 200.")
    t_train: Integer = _define_optional(10, "Rows that are fitted; by default all that remain.")
    t_validation: Integer = _define_optional(
        10, "Rows that choose the ridge and a sweep's best point; by default a fifth."
    )
    t_test: Integer = _define_optional(10, "The last rows, which are scored; by default a fifth.")


class Regression(RegressionSettings):
    """A delay line [learns a target from an input](../docs/delay.md#regression-from-your-own-files)."""

    input: Signal = Field(description="`file`, and the keys that [a signal](#a-signal) has for reading one.")
    target: Signal = Field(description="The same, with one row for each row of the input.")

    @field_validator("input", "target")
    @classmethod
    def _check_file(cls, signal: Signal) -> Signal:
        for key in sorted(signal.model_fields_set - {"file", *FILE_OPTIONS}):
            raise ValueError(f"{key} does not apply; the keys are file, {', '.join(FILE_OPTIONS)}")
        return signal


class Sinusoids(Strict):
    """Classes of series sin(2πt/P + φ) + noise, with φ uniform on ±π/4."""

    periods: list[Annotated[Number, Field(gt=0)]] = Field(
        default=[7.0, 8.0, 9.0], min_length=2, max_length=20, description="P of each class."
    )
    noise: Number = Field(default=1.5, ge=0, le=1e6, description="Standard deviation of the noise.")
    length: Integer = Field(default=40, ge=1, le=1000, description="M, the samples of a series.")
    train: Integer = Field(default=50, ge=2, le=1000, description="Training series of each class.")
    test: Integer = Field(default=150, ge=1, le=1000, description="Test series of each class.")

    @model_validator(mode="after")
    def _check_periods(self) -> Self:
        if len({f"{period:g}" for period in self.periods}) < len(self.periods):
            raise ValueError(f"periods must differ, got {self.periods}")
        return self


class Classes(TrainedLine):
    """A delay line [classifies labelled series](../docs/delay.md#classify-your-own-series)."""

    kind: Literal["delay"] = Field(default="delay", description="A delay line classifies series.")
    file: str | None = Field(
        default=None, description="One series a row, its class first. The path is from the working directory."
    )
    test_file: str | None = Field(
        default=None, description="The test series. Without it, a third of each class in `file` is held out."
    )
    decimal: Literal[".", ","] | None = Field(default=None, description="The files' decimal mark.")
    encoding: str | None = Field(default=None, description="Their code page, if it is not recognised.")
    sinusoids: Sinusoids | None = Field(default=None, description="Generated series, instead of a file.")
    data_seed: Integer = Field(
        default=0, ge=0, le=2**48, description="Seed of the sinusoids or the held-out third, for all draws."
    )
    features: Literal["mean", "last"] = Field(
        default="mean", description="What the weights see: the state's mean over time, or the last state."
    )
    ridge: Number = _define_optional(0, "The regulariser. By default, cross-validation chooses it.")

    @model_validator(mode="after")
    def _check_source(self) -> Self:
        if (self.file is None) == (self.sinusoids is None):
            raise ValueError("needs either `file` or `sinusoids`")
        if self.test_file is not None and self.file is None:
            raise ValueError("test_file needs `file`")
        return self


class Capacity(Line):
    """A line's [memory capacity](../docs/delay.md#memory-capacity), for independent inputs uniform on ±1."""

    kind: Literal["delay_capacity"] = Field(default="delay_capacity", description="Memory capacity by delay.")
    max_delay: Integer = Field(
        default=200, ge=0, description="The longest delay, in samples. It cannot be swept."
    )
    t_train: Integer = Field(
        default=defaults.CAPACITY_SAMPLES, ge=2, description="Samples that are fitted; at least 2 × `nodes`."
    )
    t_test: Integer = Field(default=defaults.CAPACITY_SAMPLES, ge=10, description="Samples that are scored.")

    @model_validator(mode="after")
    def _check_size(self) -> Self:
        if "max_delay" in self.sweep:
            raise ValueError("max_delay cannot be swept; its largest value includes the shorter delays")
        for swept in self.iterate_grid():
            x = vars(self) | swept
            limits.check_capacity_size(
                x["nodes"], x["hold"] or x["nodes"], self.max_delay, x["t_train"], x["t_test"]
            )
        return self


_Length = Annotated[Integer, Field(ge=1, le=10_000)]
_Alpha = Annotated[Number, Field(ge=0, lt=1)]


class Theory(Experiment):
    """Measured gains under their bounds, and colliding states. Each list varies one setting; L is 1."""

    kind: Literal["delay_theory"] = Field(default="delay_theory", description="Tests of DiMarco's bounds.")
    length: _Length = Field(default=300, description="M, the length of the inputs.")
    nodes: _Length = Field(default=10, description="N + 1 of Definition 3.2.")
    alpha: Number = Field(default=0.5, ge=0, le=0.707, description="α, within Theorem 3.5's hypothesis.")
    beta: Number = Field(default=0.5, ge=1e-3, le=1, description="β, the input gain.")
    lengths: list[_Length] = Field(
        default=[3, 10, 30, 100, 300, 1000], min_length=1, description="Values of M."
    )
    sizes: list[_Length] = Field(default=[1, 2, 5, 10, 20, 50, 100], min_length=1, description="Of N + 1.")
    alphas: list[_Alpha] = Field(
        default=[0.05, 0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.7, 0.8, 0.9, 0.95],
        min_length=1,
        description="Of α.",
    )
    pairs: _Length = Field(default=50, description="Pairs of random inputs at each point.")

    @model_validator(mode="after")
    def _check_single(self) -> Self:
        if self.sweep or self.draws > 1:
            raise ValueError("has no sweep and no draws; edit lengths, sizes, alphas or pairs")
        return self


KINDS: dict[str, type[Experiment]] = {
    "delay": Classes,
    "delay_narma": Narma,
    "delay_regression": Regression,
    "delay_capacity": Capacity,
    "delay_theory": Theory,
}
