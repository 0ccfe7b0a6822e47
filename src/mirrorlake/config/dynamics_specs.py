"""The settings of the rules `basins`, `continuation` and `floquet`, as in specs.py."""

from dataclasses import dataclass

from mirrorlake.config.specs import Address, BatchSettings, ReservoirSpec, SignalSpec, Sweep


@dataclass(frozen=True)
class DynamicsPoint:
    """`network_index` counts the job's reservoir files. `readout` is None if the job needs no training."""

    signals: tuple[SignalSpec, ...]
    reservoir: ReservoirSpec
    dt: float
    network_index: int
    readout: Address | None
    signals_row: int


@dataclass(frozen=True)
class DynamicsSettings(BatchSettings):
    """`points` is the grid of the sweep, the last setting changing fastest."""

    sweep: Sweep
    points: list[DynamicsPoint]


@dataclass(frozen=True)
class BasinsSettings(DynamicsSettings):
    duration: float
    grid: int
    variables: list[str] | None
    extent: float
    max_attractors: int


@dataclass(frozen=True)
class ContinuationSettings(DynamicsSettings):
    duration: float
    along: str | None
    origin: float | None


@dataclass(frozen=True)
class FloquetSettings(DynamicsSettings):
    map: str
    count: int
    until_unstable: bool


SETTINGS: dict[str, type[DynamicsSettings]] = {
    "basins": BasinsSettings,
    "continuation": ContinuationSettings,
    "floquet": FloquetSettings,
}
STAGES = tuple(SETTINGS)
