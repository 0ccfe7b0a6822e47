"""The public `find_periodic_orbit`."""

import numpy as np
from numpy.typing import ArrayLike

from mirrorlake import limits
from mirrorlake.checks import check_integer, check_number
from mirrorlake.continuous import arguments
from mirrorlake.continuous.model import Model, Start
from mirrorlake.continuous.reservoir import Reservoir
from mirrorlake.continuous.vector_field import check_states
from mirrorlake.defaults import MULTIPLIER_COUNT, ORBIT_SEARCH_SAMPLES
from mirrorlake.dynamics.closed_orbit import find_closed_orbit
from mirrorlake.dynamics.driven_orbit import find_driven_orbit
from mirrorlake.dynamics.newton import ConvergenceError
from mirrorlake.dynamics.periodic_orbit import PeriodicOrbit
from mirrorlake.io.labels import resolve_dt
from mirrorlake.threads import limit_blas_threads


def find_periodic_orbit(
    model: Model | Reservoir,
    start: Start = 0,
    count: int = MULTIPLIER_COUNT,
    *,
    period: float | None = None,
    duration: float | None = None,
    signal: ArrayLike | None = None,
    dt: float | None = None,
    half_period: bool = False,
) -> PeriodicOrbit:
    """Find a periodic orbit, stable or not, and its `count` largest Floquet multipliers.

    Of a Model it is an orbit of the closed loop near `start`. `period` is a guess; without one, the guesses are
    the close returns of a run of `duration`, by default 10,000 steps.

    With `signal`, which is one period without its end, it is the response of the driven reservoir, and `start` may
    be a guess of the state at row 0. With `half_period`, the multipliers are those of the map r ↦ −r(T/2).
    """
    if not isinstance(model, Model | Reservoir):
        raise ValueError(f"model must be a Model or a Reservoir, got {model!r:.80}")
    reservoir = model.reservoir if isinstance(model, Model) else model
    count = check_integer("count", count, minimum=1, maximum=min(reservoir.size, limits.MAX_MULTIPLIERS))
    if half_period not in (True, False):
        raise ValueError(f"half_period must be True or False, got {half_period!r}")
    closed_options, driven_options = {"period": period, "duration": duration}, {"dt": dt}
    unused = driven_options | {"half_period": half_period or None} if signal is None else closed_options
    for name in (name for name, value in unused.items() if value is not None):
        raise ValueError(
            f"{name} = {unused[name]} has no effect {'without' if signal is None else 'with'} signal"
        )

    with limit_blas_threads():
        if signal is None:
            if not isinstance(model, Model):
                raise ValueError("signal must be given for a Reservoir, which has no closed loop, got None")
            if period is not None:
                period = check_number("period", period, minimum=2 * model.dt, maximum=1e6 * model.dt)
            duration = ORBIT_SEARCH_SAMPLES * model.dt if duration is None else duration
            return find_closed_orbit(model, model._build_job(duration, start, 0), period, count)

        u = arguments.check_signal("signal", signal, reservoir.inputs)
        if len(u) < 4:
            raise ValueError(f"signal must have at least 4 rows, got {len(u)}")
        dt = resolve_dt([signal], model.dt if dt is None and isinstance(model, Model) else dt)
        if reservoir.needs_scale:
            reservoir = reservoir.adapt_settings(np.tile(u, (4, 1)), dt)
        is_default = isinstance(start, int) and start == 0
        state = None if is_default else check_states("start", start, reservoir.size, (1,))
        try:
            return find_driven_orbit(reservoir, u, dt, state, count, half_period)
        except ConvergenceError as error:
            raise ConvergenceError(
                f"no periodic response was found at rho = {reservoir.rho:g}: {error}. Give as start the state "
                "of an orbit at a nearby setting."
            ) from None
