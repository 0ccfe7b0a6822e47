"""The closed loop from each signal's last state, at each sweep point of a batch."""

import math

import numpy as np

from mirrorlake.checks import Array
from mirrorlake.config import specs
from mirrorlake.continuous.arguments import count_samples, get_last_row
from mirrorlake.continuous.asymmetry import compute_asymmetry
from mirrorlake.continuous.closed_loop import PredictionJob, run_predictions
from mirrorlake.continuous.dynamics import Dynamics
from mirrorlake.continuous.network import Network
from mirrorlake.io import coordinates
from mirrorlake.io.formats import READOUT_DIMENSIONS
from mirrorlake.io.netcdf import File, Variable, Variables
from mirrorlake.signals.circle import generate_circle
from mirrorlake.signals.generation import transform_source


def predict_points(settings: specs.PredictionSettings, network: Network, readouts: File) -> Variables:
    points, jobs = settings.points, []
    for i, x in enumerate(points):
        values = {
            key: readouts[key][i][()] if value is None else value for key, value in vars(x.reservoir).items()
        }
        reservoir = Dynamics(network, **values)
        sample_count = count_samples("t_predict", x.t_predict, x.dt)
        W1, W2, bias, states = (readouts[name][i] for name in READOUT_DIMENSIONS)
        jobs += [PredictionJob(reservoir, W1, W2, bias, r, x.dt, sample_count, x.lyapunov) for r in states]
    u_hat, exponents = map(np.array, zip(*run_predictions(jobs), strict=True))
    shape, rows = (len(points), len(settings.signal_names)), [point.coordinates for point in points]
    variables: dict[str, Variable] = {
        "u_hat": (("point", "signal", "time", "variable"), u_hat.reshape(shape + u_hat.shape[1:])),
        **coordinates.label_signals(settings, u_hat.shape[2]),
        **coordinates.label_points(rows, x.reservoir, beta=x.beta, dt=x.dt),
        **coordinates.label_time("point", [x.dt], sample_count, first_step=1),
    }
    if exponents.size:
        variables["lyapunov"] = (("point", "signal", "exponent"), exponents.reshape(*shape, -1))
    if all(getattr(signal.source, "omega", 0) for x in points for signal in x.signals):
        signals, dts = zip(*(_sample_half_period(x, i) for x in points for i in range(shape[1])), strict=True)
        asymmetry = compute_asymmetry([x.reservoir for x in jobs], [x.state for x in jobs], signals, dts)
        variables["asymmetry"] = (("point", "signal"), np.reshape(asymmetry, shape))
    return variables


def _sample_half_period(point: specs.Point, index: int) -> tuple[Array, float]:
    """Return the circle for half a period after the training, and its step: T/2 is no multiple of dt."""
    signal, circle, dt = point.signals[index], point.signals[index].source, point.dt
    assert isinstance(circle, specs.Circle)
    step_count = math.ceil((half_period := math.pi / abs(circle.omega)) / dt)
    start, step = dt * get_last_row(dt, point.t_listen, point.t_train[index]), half_period / step_count
    u = generate_circle(step_count + 1, step, circle.radius, circle.omega, start)
    return transform_source(u, signal), step
