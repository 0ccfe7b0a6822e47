"""The valid time of a model from many starts along a test signal."""

import numpy as np
from numpy.typing import ArrayLike

from mirrorlake import defaults, limits
from mirrorlake.analysis.reconstruction import compute_valid_time
from mirrorlake.checks import Array, check_integer, check_number
from mirrorlake.continuous import arguments
from mirrorlake.continuous.lanes import Lanes
from mirrorlake.continuous.model import Model, predict
from mirrorlake.io.labels import resolve_dt

_STARTS_PER_CALL = 128  # Bounds the memory of states and predictions.


def compute_valid_times(
    model: Model,
    u: ArrayLike,
    duration: float,
    start_count: int = defaults.VALID_TIME_STARTS,
    lyapunov_exponent: float = 1.0,
    t_listen: float | None = None,
) -> Array:
    """The valid time, as in `score`, from each of `start_count` starts along the test signal u.

    The reservoir listens to u from r = 0. The starts are evenly spaced from `t_listen`, by default the model's, to
    `duration` before the end of u. From each the loop is closed for `duration`, which is so the largest result.
    The times are multiplied by `lyapunov_exponent`: with the system's largest, they are in Lyapunov times.
    """
    if not isinstance(model, Model):
        raise ValueError(f"model must be a Model, got {model!r:.80}")
    signal, dt = arguments.check_signal("u", u, model.reservoir.inputs), resolve_dt([u], model.dt)
    start_count = check_integer("start_count", start_count, minimum=1, maximum=limits.MAX_STARTS)
    exponent = check_number("lyapunov_exponent", lyapunov_exponent, greater_than=0)
    t_listen = model.t_listen if t_listen is None else t_listen
    t_listen = check_number("t_listen", t_listen, minimum=0, maximum=limits.MAX_SAMPLES * dt)
    first_row, step_count = (
        arguments.get_first_row(t_listen, dt),
        arguments.count_samples("duration", duration, dt),
    )
    if len(signal) < (minimum := first_row + start_count + step_count):
        raise ValueError(
            f"u must have at least {minimum} rows for t_listen = {t_listen:g}, start_count = {start_count} "
            f"and duration = {duration:g}, got {len(signal)}"
        )
    rows = np.linspace(first_row, len(signal) - 1 - step_count, start_count).round().astype(int).tolist()
    lanes, previous_row, times = Lanes([model.reservoir], dt), 0, []
    for offset in range(0, start_count, _STARTS_PER_CALL):
        states, start_rows = [], rows[offset : offset + _STARTS_PER_CALL]
        for row in start_rows:
            lanes.listen([signal], [previous_row], row - previous_row)
            states.append(lanes.get_states()[0])
            previous_row = row
        for row, u_hat in zip(start_rows, predict(model, duration, states), strict=True):
            times.append(compute_valid_time(u_hat, signal[row + 1 : row + 1 + step_count], signal, dt))
    return exponent * np.array(times)
