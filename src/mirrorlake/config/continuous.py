"""An experiment with the continuous reservoir."""

from pathlib import PurePath
from typing import Literal, Self

from pydantic import Field, model_validator

from mirrorlake import defaults, limits
from mirrorlake.config.base import Integer, Number
from mirrorlake.config.dynamics import Basins, Continuation, Floquet
from mirrorlake.config.matrix_size import MatrixSize, estimate_matrix_size
from mirrorlake.config.signal import Signal
from mirrorlake.config.sweep import Experiment
from mirrorlake.config.valid_time import ValidTime
from mirrorlake.config.values import Values, is_choice

MATRIX_KEYS = ("adjacency", "input_weights")
_MATRIX_SUFFIXES = (".npy", ".npz", ".mtx", ".csv", ".tsv", ".txt", ".dat")


class Continuous(Experiment):
    """The defaults are the [recipe](../docs/beyond.md#a-recipe-that-works), and those of the API. A `null` follows
    the signals' own scale. The paper's figures state Table I.

    If a signal is a file, what is not given is [chosen from the data](../docs/forecasting.md) instead.
    """

    SWEPT_CHOICES = ("features", "input_interpolation")

    kind: Literal["continuous"] = Field(default="continuous", description="The reservoir of Flynn et al.")
    signals: list[Signal] = Field(min_length=1, max_length=64, description="What is learnt, by one readout.")
    parameters: dict[str, Number] = Field(
        default={}, description="Named numbers for the signals' formulas; they can be swept."
    )
    signal_seed: Integer | None = Field(
        default=None,
        ge=0,
        le=2**48,
        description="Seed of the first draw's trajectories and noise, if it is not to be `seed`.",
    )

    size: Integer = Field(
        default=defaults.SIZE, ge=1, le=limits.MAX_TRAINED_NEURONS, description="N, the number of neurons."
    )
    density: Number = Field(
        default=defaults.DENSITY, gt=0, le=1, description="P, the chance of each connection."
    )
    adjacency: str | None = Field(
        default=None,
        description="A file with [your own M](../docs/beyond.md#your-own-matrices). It is rescaled only if `rho` is given.",
    )
    input_weights: str | None = Field(
        default=None, description="A file with your own W_in, of shape (size, variables). Drawn if not given."
    )
    rho: Number = Field(default=defaults.RHO, ge=0, le=1e3, description="ρ, the spectral radius of M.")
    sigma: Number | None = Field(default=None, ge=0, le=1e12, description="σ, the input strength.")
    gamma: Number | None = Field(default=None, gt=0, description="γ, the decay rate.")
    input_shift: Number | None = Field(
        default=None,
        description="Added to the input, and not to the target. If not given, the signals are centred, unless "
        "`sigma` is given.",
    )
    input_noise: Number | None = Field(
        default=None,
        ge=0,
        le=1e12,
        description="Standard deviation of noise on the input alone, in training.",
    )
    input_interpolation: Literal["cubic", "hold"] = Field(
        default=defaults.INPUT_INTERPOLATION,
        description="The input between its samples in listening. `hold` keeps it "
        "[constant over a step](../docs/beyond.md#seeing-double).",
    )
    noise_streams: Literal["signal", "source"] = Field(
        default="signal",
        description="`signal`: input noise is independent between signals, and negated for an exact mirror, as in "
        "`ml.train`. `source`: signals of one source and seed share it, as in results of format 1.",
    )

    precision: Literal["double", "single"] = Field(
        default=defaults.PRECISION,
        description="`single` integrates the reservoir in float32, which is [faster](../docs/methods.md#single-precision). "
        "It needs generated signals, and a β that is not tiny.",
    )

    beta: Number = Field(default=defaults.BETA, ge=0, description="β, the regulariser.")
    alpha: Number = Field(
        default=0.5, ge=0, le=1, description="α of Eq. (13). If given, two signals are weighted α and 1 − α."
    )
    features: Literal["square", "linear"] = Field(
        default=defaults.FEATURES, description="q(r) = (r, r²), or r alone."
    )
    bias: bool = Field(default=False, description="Add a constant to the features.")

    dt: Number = Field(default=defaults.DT, gt=0, description="τ, the time between samples.")
    t_listen: Number | None = Field(
        default=None,
        ge=0,
        description="Time in which the reservoir forgets its start; by default a tenth of the shortest `t_train`.",
    )
    t_train: Number = Field(default=200.0, gt=0, description="Time that is fitted, after t_listen.")
    valid_time: ValidTime | None = Field(
        default=None,
        description="Measure the [`valid_time`](#valid_time) from many starts; `{}` for the defaults.",
    )
    t_predict: Number = Field(default=100.0, ge=0, description="Time in closed loop; 0 for none.")
    lyapunov: Integer = Field(default=0, ge=0, le=100, description="How many Lyapunov exponents to compute.")

    basins: Basins | None = Field(default=None, description="Find [attractors and their basins](#basins).")
    continuation: Continuation | None = Field(
        default=None, description="[Follow the attractors](#continuation) along the sweep."
    )
    floquet: Floquet | None = Field(default=None, description="Compute [Floquet multipliers](#floquet).")

    method: Literal["direct", "closed loop"] | None = Field(
        default=None,
        description="With a file: how it is [forecast](../docs/forecasting.md). Chosen if not given.",
    )
    differenced: bool | None = Field(
        default=None, description="With a file: learn the changes from row to row. Chosen if not given."
    )
    autoregression: bool | None = Field(
        default=None,
        description="With a file: combine the reservoir's forecast with an autoregression's. True if not given, "
        "except with `method: closed loop` or a sweep of the reservoir's settings.",
    )
    nonnegative: bool | None = Field(
        default=None,
        description="With a file: a column that was never negative is not forecast below zero. True if not given.",
    )

    keep_sums: bool = Field(
        default=True,
        description="Store XXᵀ, 16 MB a signal and point at N = 1000, so that edits of β and α do not listen again.",
    )
    show: dict[str, Values] = Field(
        default={},
        description="Swept values whose trajectories and weights the analysis keeps; the nearest are taken. "
        "By default the first, middle and last point.",
    )

    @model_validator(mode="after")
    def _check_keys(self) -> Self:
        if clash := self.parameters.keys() & type(self).model_fields.keys():
            raise ValueError(f"parameters.{min(clash)} is a setting already; choose another name")
        if invalid := [name for name in self.parameters if not name.isidentifier()]:
            raise ValueError(f"parameters.{invalid[0]} must be a name of letters, digits and _")
        if self.is_specified("alpha") and len(self.signals) > 2:
            raise ValueError(f"alpha blends two signals, got {len(self.signals)}; give each a weight")
        if not self.reads_files and (self.method or self.differenced is not None):
            raise ValueError("method and differenced apply only to experiments that read a file")
        if self.reads_files and self.precision != "double":
            raise ValueError(
                "precision must be 'double' with a file, whose forecast tries values of beta that are too small for 'single'"
            )
        if len(counts := {signal.variable_count for signal in self.signals} - {None}) > 1:
            raise ValueError(
                f"signals must all have the same number of variables, got {sorted(map(str, counts))}"
            )
        return self

    @model_validator(mode="after")
    def _check_choices(self) -> Self:
        for key in sorted(self.sweep.keys() & self.SWEPT_CHOICES) if self.reads_files else ():
            raise ValueError(f"sweep.{key} needs generated signals: with a file, only numbers can be swept")
        if self.reads_files and self.input_interpolation != "cubic":
            raise ValueError("input_interpolation must be 'cubic' with a file, got 'hold'")
        if self.reads_files and self.valid_time:
            raise ValueError(
                "valid_time needs generated signals: a file's forecast has its own held-out test"
            )
        for key, values in self.show.items():
            for value in values:
                if (is_choice(value) or key in self.SWEPT_CHOICES) and value not in self.sweep.get(key, ()):
                    raise ValueError(f"show.{key} must be among the swept values, got {value!r}")
        return self

    @model_validator(mode="after")
    def _check_matrices(self) -> Self:
        for key, path in self.matrix_files.items():
            if PurePath(path).suffix.lower() not in _MATRIX_SUFFIXES:
                raise ValueError(f"{key} must end in one of {', '.join(_MATRIX_SUFFIXES)}, got {path!r}")
            if self.reads_files:
                raise ValueError(
                    f"{key} needs generated signals: the forecast of a file draws its own reservoir"
                )
            if "size" in self.sweep:
                raise ValueError(f"sweep.size contradicts {key}, as {path} sets the size")
        if self.adjacency and self.is_specified("density"):
            raise ValueError(f"density contradicts adjacency, as {self.adjacency} sets the connections")
        if self.adjacency and self.input_weights:
            if "seed" in self.sweep:
                raise ValueError(
                    "sweep.seed draws no matrix with adjacency and input_weights; to vary the signals, set draws"
                )
            has_noise = self.input_noise != 0 or "input_noise" in self.sweep
            is_random = (
                x.seed is None and (x.noise or (x.kind == "flow" and not x.start)) for x in self.signals
            )
            if self.draws > 1 and not (has_noise or any(is_random)):
                raise ValueError(
                    f"draws must be 1, got {self.draws}: adjacency, input_weights and the signals are all fixed"
                )
        return self

    @property
    def matrix_files(self) -> dict[str, str]:
        """The paths of the user's own matrices, by key."""
        return {key: path for key in MATRIX_KEYS if (path := getattr(self, key)) is not None}

    def estimate_matrix_size(self) -> MatrixSize | None:
        """Of the file that sets the number of neurons. None if there is no such file, or it cannot be read yet."""
        return next((estimate_matrix_size(path, key) for key, path in self.matrix_files.items()), None)

    def is_specified(self, key: str) -> bool:
        """Whether the config gives this setting, by a value or a sweep."""
        return (key in self.model_fields_set and getattr(self, key) is not None) or key in self.sweep

    @property
    def reads_files(self) -> bool:
        return any(signal.file for signal in self.signals)
