"""The stage `floquet`: `find_periodic_orbit` for each signal, at each sweep point of a draw."""

import itertools
import math
from contextlib import suppress

import numpy as np

from mirrorlake.checks import Array
from mirrorlake.config import specs
from mirrorlake.config.dynamics_specs import DynamicsPoint, FloquetSettings
from mirrorlake.continuous.reservoir import Reservoir
from mirrorlake.dynamics.crossing import follow_orbit
from mirrorlake.dynamics.kinds import Cause
from mirrorlake.dynamics.newton import ConvergenceError
from mirrorlake.dynamics.orbit import find_periodic_orbit
from mirrorlake.dynamics.periodic_orbit import PeriodicOrbit
from mirrorlake.dynamics.stage import DrawInputs, Results, add_coordinates, list_lines, stack_grid
from mirrorlake.io import netcdf
from mirrorlake.signals.circle import generate_circle
from mirrorlake.signals.generation import transform_source
from mirrorlake.threads import map_parallel

_DIMENSIONS = {
    **dict.fromkeys(("multiplier_real", "multiplier_imag"), ("multiplier",)),
    **dict.fromkeys(("period", "stable"), ()),
    "state": ("neuron",),
}


def compute_floquet(settings: FloquetSettings, inputs: DrawInputs) -> netcdf.Variables:
    """A driven orbit is followed along a swept ρ, each point starting from the one before. NaN marks no orbit."""
    points, signal_indices = settings.points, range(len(settings.signal_names))
    reservoirs = [inputs.get_reservoir(point) for point in points]
    follows_rho = settings.map != "closed loop" and "rho" in settings.sweep
    lines = list_lines(settings, "rho") if follows_rho else [[i] for i in range(len(points))]
    orbits: dict[tuple[int, int], PeriodicOrbit | None] = {}

    def follow_line(task: tuple[list[int], int]) -> Results:
        line, signal = task
        point, reservoir = points[line[0]], reservoirs[line[0]]
        if not follows_rho:
            orbits[line[0], signal] = (
                _solve_closed(settings, point, signal, inputs)
                if settings.map == "closed loop"
                else _solve_driven(settings, point, signal, reservoir, None)
            )
            return {}
        found, rho, cause = follow_orbit(
            sorted(settings.sweep["rho"]),
            lambda rho, state: _solve_driven(settings, point, signal, reservoir.replace(rho=rho), state),
            settings.until_unstable,
        )
        orbits.update({(i, signal): orbit for i, orbit in zip(line, found, strict=False)})
        return {"critical_rho": rho, "cause": np.int8(cause)}

    crossings = map_parallel(follow_line, list(itertools.product(lines, signal_indices)))
    cells = [
        _describe_orbit(orbits.get((i, signal)), reservoirs[i].size, settings.count)
        for i, signal in itertools.product(range(len(points)), signal_indices)
    ]
    axes = {**settings.sweep, "signal": settings.signal_names}
    variables = stack_grid(axes, cells, _DIMENSIONS, {})
    variables["multiplier_real"] = *variables["multiplier_real"][:2], {"map": settings.map}
    if follows_rho:
        del axes["rho"]
        variables |= stack_grid(axes, crossings, {"critical_rho": (), "cause": ()}, {"cause": Cause})
    return add_coordinates(variables, settings)


def _solve_closed(
    settings: FloquetSettings, point: DynamicsPoint, signal: int, inputs: DrawInputs
) -> PeriodicOrbit | None:
    """A circle's own period is the guess, so that its orbit is found even if it is unstable."""
    omega = abs(getattr(point.signals[signal].source, "omega", 0))
    with suppress(ConvergenceError):
        period = 2 * math.pi / omega if omega else None
        return find_periodic_orbit(inputs.get_model(point), signal, settings.count, period=period)
    return None


def _solve_driven(
    settings: FloquetSettings, point: DynamicsPoint, signal: int, reservoir: Reservoir, state: Array | None
) -> PeriodicOrbit | None:
    """The step is the largest one up to dt that divides half a period."""
    circle = point.signals[signal].source
    assert isinstance(circle, specs.Circle)
    row_count = 2 * math.ceil((half_period := math.pi / abs(circle.omega)) / point.dt)
    dt = 2 * half_period / row_count
    u = transform_source(generate_circle(row_count, dt, circle.radius, circle.omega), point.signals[signal])
    start, is_half = 0 if state is None else state, settings.map == "half period"
    with suppress(ConvergenceError):
        return find_periodic_orbit(reservoir, start, settings.count, signal=u, dt=dt, half_period=is_half)
    return None


def _describe_orbit(orbit: PeriodicOrbit | None, size: int, count: int) -> Results:
    orbit = orbit or PeriodicOrbit(
        np.full(size, np.nan), np.nan, np.full(count, complex(np.nan, np.nan)), False
    )
    values = orbit.multipliers.real, orbit.multipliers.imag, orbit.period, orbit.is_stable, orbit.state
    return dict(zip(_DIMENSIONS, values, strict=True))
