"""The checks, settings and inputs of the jobs `basins`, `continuation` and `floquet`: one job for each draw."""

from collections.abc import Sequence
from typing import NamedTuple

from mirrorlake import limits
from mirrorlake.config import dynamics_specs, specs
from mirrorlake.config.batches import DrawBatches
from mirrorlake.config.continuous import Continuous
from mirrorlake.config.errors import ConfigError
from mirrorlake.config.sweep import Experiment
from mirrorlake.variables import select_slice_variables


class InputBatches(NamedTuple):
    """The batches of the earlier stages that a job reads."""

    reservoir: list[str]
    readout: list[str]


def list_stages(experiment: Experiment) -> list[str]:
    """Return the analyses that an experiment asks for."""
    return [stage for stage in dynamics_specs.STAGES if getattr(experiment, stage, None)]


def list_input_batches(stage: str, draw: DrawBatches) -> InputBatches:
    """A driven reservoir needs no training, unless its settings follow the signals' scale."""
    x = draw.experiment
    is_driven = stage == "floquet" and x.floquet and x.floquet.map != "closed loop"
    needs_readout = not (is_driven and x.is_specified("sigma") and x.is_specified("gamma"))
    return InputBatches(
        list(dict.fromkeys(draw.reservoir_batch.values())), list(draw.indices) * needs_readout
    )


def build_settings(name: str, stage: str, draw: DrawBatches) -> dynamics_specs.DynamicsSettings:
    check_analyses(name, draw.experiment, draw.points)
    inputs, points = list_input_batches(stage, draw), {}
    signals_rows = draw.group_signals(draw.points, is_training=False)[1]
    for batch_index, (batch, indices) in enumerate(draw.indices.items()):
        network_index = inputs.reservoir.index(draw.reservoir_batch[batch])
        for row, i in enumerate(indices):
            x, readout = draw.points[i], (batch_index, row) if inputs.readout else None
            points[i] = dynamics_specs.DynamicsPoint(
                x.signals, x.reservoir, x.dt, network_index, readout, signals_rows[i]
            )
    common = draw.seed, draw.signal_names, draw.experiment.sweep, [points[i] for i in sorted(points)]
    return dynamics_specs.SETTINGS[stage](*common, **vars(getattr(draw.experiment, stage)))


def check_analyses(name: str, experiment: Continuous, points: Sequence[specs.Point]) -> None:
    """Raise a ConfigError for an analysis that does not fit the experiment at one of `points`."""
    for stage in list_stages(experiment):
        try:
            if experiment.reads_files:
                raise ValueError("does not apply to an experiment that reads a file")
            for point in points:
                _CHECKS[stage](experiment, point)
        except ValueError as error:
            raise ConfigError(f"experiments.{name}.{stage}: {error}") from None


def _check_basins(experiment: Continuous, point: specs.Point) -> None:
    options = experiment.basins
    assert options
    limits.check_basin_samples(options.grid**2, options.duration, point.dt)
    if count := point.network.variable_count:
        select_slice_variables(options.variables, count)


def _check_continuation(experiment: Continuous, point: specs.Point) -> None:
    options = experiment.continuation
    assert options
    limits.count_classified_samples(options.duration, point.dt)
    sweep = experiment.sweep
    if (key := options.along or (min(sweep) if len(sweep) == 1 else None)) not in sweep:
        raise ValueError(f"along must be one of the swept settings {list(sweep)}, got {options.along!r}")
    if key in ("size", "seed", "density"):
        raise ValueError(f"along must be a setting that keeps the network, got {key!r}")
    if key in experiment.SWEPT_CHOICES:
        raise ValueError(f"along must be a numeric setting, got {key!r}")
    if options.origin is not None and not min(values := sweep[str(key)]) <= options.origin <= max(values):
        raise ValueError(f"origin must be from {min(values):g} to {max(values):g}, got {options.origin:g}")


def _check_floquet(experiment: Continuous, point: specs.Point) -> None:
    options = experiment.floquet
    assert options
    is_driven = options.map != "closed loop"
    if point.network.size and options.count > point.network.size:
        raise ValueError(f"count must be at most the size, {point.network.size}, got {options.count}")
    if options.until_unstable and not (is_driven and "rho" in experiment.sweep):
        raise ValueError(f"until_unstable needs a driven map and a sweep of rho, got map: {options.map}")
    for i, signal in enumerate(point.signals if is_driven else ()):
        omega = abs(getattr(signal.source, "omega", 0))
        if signal.noise or not 6e-6 < omega * point.dt < 2:
            raise ValueError(
                f"map: {options.map} needs circles without noise and with 4 to a million steps in a period; "
                f"signals.{i} is none"
            )


_CHECKS = {"basins": _check_basins, "continuation": _check_continuation, "floquet": _check_floquet}
