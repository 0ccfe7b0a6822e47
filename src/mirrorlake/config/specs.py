"""What a rule passes to its script as `params.settings`: all settings that its output depends on, and no other.

These are plain dataclasses, so that a job imports no pydantic and Snakemake no NumPy.
"""

from dataclasses import dataclass
from typing import Any

# Swept setting → its value: a number, a name or a boolean. A setting on which a row does not depend is absent.
Coordinates = dict[str, Any]
Sweep = dict[str, list[Any]]
# The index of an input file, and of an entry in that file.
Address = tuple[int, int]


@dataclass(frozen=True)
class Circle:
    radius: float
    omega: float


@dataclass(frozen=True)
class Flow:
    """A built-in `system` or a user's `field`, from `start` or from a point that is drawn from `seed`."""

    system: str | None
    field: str | None
    start: tuple[float, ...] | None
    seed: int | None
    transient: float
    step: float


@dataclass(frozen=True)
class SeriesFile:
    """`options` are those of `read_series`. The job sets `file` to the SHA-256 that seeds the noise."""

    suffix: str
    options: dict[str, Any]
    file: str = ""


@dataclass(frozen=True)
class SignalSpec:
    """±(scale · source + shift + noise)."""

    source: Circle | Flow | SeriesFile
    scale: tuple[float, ...]
    shift: tuple[float, ...]
    noise: float
    mirror: bool
    seed: int

    @property
    def sign(self) -> int:
        return -1 if self.mirror else 1


@dataclass(frozen=True)
class InputNoise:
    input_noise: float | None  # None follows the signals' scale.
    signal_seed: int
    noise_streams: str


@dataclass(frozen=True)
class NetworkSpec:
    """`file_suffixes` has an entry for each matrix that the job reads. Such a file can set the size."""

    size: int | None
    density: float
    seed: int
    variable_count: int | None  # Of a file, it is known only once the file is read.
    file_suffixes: tuple[tuple[str, str], ...] = ()  # (config key, suffix)


@dataclass(frozen=True)
class ReservoirSpec:
    """None follows the signals' scale, or for rho the user's M."""

    rho: float | None
    sigma: float | None
    gamma: float | None
    input_shift: float | None
    precision: str
    input_interpolation: str = "cubic"


@dataclass(frozen=True)
class Point:
    """A continuous experiment at one sweep point and draw. `weight` and `t_train` have one value a signal."""

    coordinates: Coordinates
    signals: tuple[SignalSpec, ...]
    noise: InputNoise | None
    network: NetworkSpec
    reservoir: ReservoirSpec
    weight: tuple[float, ...]
    beta: float
    dt: float
    t_listen: float
    t_train: tuple[float, ...]
    t_predict: float
    lyapunov: int

    @property
    def row_count(self) -> int:
        """The number of rows that are fitted."""
        return sum(
            round(t / self.dt) + 1 for t, weight in zip(self.t_train, self.weight, strict=True) if weight
        )


@dataclass(frozen=True)
class BatchSettings:
    draw: int  # The draw's seed.
    signal_names: tuple[str, ...]


@dataclass(frozen=True)
class SignalsPoint:
    coordinates: Coordinates
    signals: tuple[SignalSpec, ...]
    noise: InputNoise | None
    dt: float
    t_listen: float
    t_train: float
    t_predict: float
    scale_t_train: tuple[float, ...]  # Of each signal, if the input noise follows their scale; else empty.


@dataclass(frozen=True)
class SignalsSettings(BatchSettings):
    points: list[SignalsPoint]


@dataclass(frozen=True)
class ReservoirSettings:
    draw: int
    coordinates: Coordinates
    network: NetworkSpec


@dataclass(frozen=True)
class ListeningEntry:
    """One signal at one point. `signals_row` is the index of that point in the signals file."""

    coordinates: Coordinates
    signals_row: int
    signal_index: int
    reservoir: ReservoirSpec
    t_listen: float
    t_train: float
    scale_t_train: tuple[float, ...]  # Of each signal, if the reservoir follows their scale; else empty.


@dataclass(frozen=True)
class ListeningSettings(BatchSettings):
    dt: float
    features: str
    bias: bool
    entries: list[ListeningEntry]


@dataclass(frozen=True)
class ReadoutPoint:
    coordinates: Coordinates
    reservoir: ReservoirSpec
    beta: float
    weight: tuple[float, ...]
    entries: list[Address]
    t_listen: float
    input_noise: float | None
    row_count: int


@dataclass(frozen=True)
class ReadoutSettings(BatchSettings):
    dt: float
    features: str
    bias: bool
    points: list[ReadoutPoint]
    logs_warnings: bool


@dataclass(frozen=True)
class FitSettings:
    listening: ListeningSettings
    readout: ReadoutSettings


@dataclass(frozen=True)
class PredictionSettings(BatchSettings):
    points: list[Point]


@dataclass(frozen=True)
class ValidTimeSettings(PredictionSettings):
    rows: list[tuple[int, int]]  # Of each point, in the readout file and in the signals file.
    starts: int
    spacing: float
    duration: float


@dataclass(frozen=True)
class SpectrumSettings(BatchSettings):
    sources: list[Flow | None]


@dataclass(frozen=True)
class AnalysisSettings(BatchSettings):
    """`batches` holds each batch's indices in `points`. `show` is None after the first draw, which keeps no detail."""

    sweep: Sweep
    show: Sweep | None
    batches: list[list[int]]
    points: list[Point]
    signals_rows: list[int]


@dataclass(frozen=True)
class ForecastPoint:
    """`fixed` holds the settings that the config gives. A time of None is derived from the files."""

    coordinates: Coordinates
    fixed: dict[str, float | str]
    signals: tuple[SignalSpec, ...]
    noise: InputNoise | None
    weight: tuple[float, ...]
    dt: float | None
    t_listen: float | None
    t_train: tuple[float | None, ...]
    t_predict: float | None
    lyapunov: int = 0


@dataclass(frozen=True)
class ForecastSettings(BatchSettings):
    points: list[ForecastPoint]


@dataclass(frozen=True)
class ForecastAnalysisSettings:
    """`point_indices` lists the sweep's points in the order of one draw's batches."""

    draws: list[int]
    signal_names: tuple[str, ...]
    sweep: Sweep
    point_indices: list[int]


@dataclass(frozen=True)
class NarmaSpec:
    t_washout: int
    t_train: int
    t_validation: int
    t_test: int
    seed: int


@dataclass(frozen=True)
class SinusoidsSpec:
    periods: list[float]
    noise: float
    length: int
    train: int
    test: int


@dataclass(frozen=True)
class ClassesSpec:
    """Without `sinusoids`, the series are in the job's input files."""

    sinusoids: SinusoidsSpec | None
    data_seed: int
    decimal: str | None
    encoding: str | None


@dataclass(frozen=True)
class RegressionSpec:
    """`sources` are the input and the target. A length of None follows from their number of rows."""

    sources: list[SeriesFile]
    t_washout: int | None
    t_train: int | None
    t_validation: int | None
    t_test: int | None


ProblemSpec = NarmaSpec | ClassesSpec | RegressionSpec


@dataclass(frozen=True)
class LineSpec:
    nodes: int
    f: str
    p: float
    modified: bool
    alpha: float
    alpha_spread: float
    beta: float
    seed: int
    hold: int
    mask_mean: float
    mask_spread: float
    bias: float
    bias_spread: float


@dataclass(frozen=True)
class RegressionLineSpec(LineSpec):
    input_lag: int
    output_feedback: float


@dataclass(frozen=True)
class CapacitySpec(LineSpec):
    max_delay: int
    t_train: int
    t_test: int


@dataclass(frozen=True)
class WeightsSpec:
    """`features` is None for a regression."""

    readout: str
    ridge: float | None
    delta: float
    features: str | None


@dataclass(frozen=True)
class DelayEntry:
    """One group of a batch's file. `entries` holds, for each earlier stage, the index of the group that it reads."""

    coordinates: Coordinates
    spec: ProblemSpec | LineSpec | WeightsSpec
    entries: dict[str, int]


@dataclass(frozen=True)
class DelaySettings:
    entries: list[DelayEntry]


@dataclass(frozen=True)
class DelayAnalysisSettings:
    """For each draw and sweep point, `lines` holds the addresses of its signals and of its readout."""

    draws: list[int]
    sweep: Sweep
    is_classification: bool
    lines: list[tuple[Address, Address]]


@dataclass(frozen=True)
class CapacityAnalysisSettings:
    """`lines` holds the address of each draw and sweep point."""

    draws: list[int]
    sweep: Sweep
    lines: list[Address]


@dataclass(frozen=True)
class TheorySettings:
    length: int
    nodes: int
    alpha: float
    beta: float
    lengths: list[int]
    sizes: list[int]
    alphas: list[float]
    pairs: int
    seed: int


@dataclass(frozen=True)
class Style:
    width: float | None
    dpi: float | None
    rc: dict[str, object]


@dataclass(frozen=True)
class FigureSettings:
    """`names` are the signals' labels, and `point` is the sweep point that a forecast's figure shows."""

    title: str
    names: list[str | None]
    point: Coordinates
    style: Style
