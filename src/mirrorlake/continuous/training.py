"""Training: listen to each signal, blend the sums, and solve for W_out."""

import threading
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mirrorlake import defaults, limits
from mirrorlake.checks import check_array, check_integer, check_number
from mirrorlake.continuous import arguments
from mirrorlake.continuous.diagnostics import Fit, iterate_warnings
from mirrorlake.continuous.dynamics import shift_target
from mirrorlake.continuous.listening import TrainingJob, TrainingResult, accumulate_sums
from mirrorlake.continuous.model import Model
from mirrorlake.continuous.reservoir import Reservoir
from mirrorlake.io import labels
from mirrorlake.progress import show_progress
from mirrorlake.readout.blending import Blend
from mirrorlake.readout.features import Features
from mirrorlake.signals.noise import draw_input_noise
from mirrorlake.signals.scale import measure_scale


def train(
    reservoir: Reservoir | list[Reservoir],
    signals: ArrayLike | Sequence[ArrayLike],
    dt: float | None = None,
    t_listen: float | None = None,
    beta: float = defaults.BETA,
    weights: ArrayLike | None = None,
    features: str = defaults.FEATURES,
    bias: bool = False,
    input_noise: ArrayLike | None = None,
    seed: int = defaults.SEED,
) -> Any:
    """Fit one readout to a signal, or to a list of signals of any lengths. Returns a Model.

    The rows with t ≥ t_listen are fitted by Eq. (5). `weights` scale each signal's X and Y as in Eq. (13).
    features="linear" leaves the square terms out, and `bias` adds a constant x. `input_noise` is the standard
    deviation of Gaussian noise, drawn from `seed`, that is added to the input and not to the target. Each signal
    gets independent noise, and the exact mirror of a signal gets the negated noise.
    A list of reservoirs, such as a sweep made with `Reservoir.replace`, gives a list of models.

    Settings that are None, the reservoir's too, follow the signals, and the model records them: dt is the step of
    labelled signals, t_listen an eleventh of the shortest signal, and the rest as in signals/scale.py.
    """
    reservoirs = arguments.ensure_list("reservoir", reservoir, Reservoir)
    signal_list = arguments.ensure_list("signals", signals, object)
    dt = labels.resolve_dt(signal_list, dt)
    beta = check_number("beta", beta, minimum=0)
    if features not in ("square", "linear"):
        raise ValueError(f"features must be 'square' or 'linear', got {features!r}")
    if bias not in (True, False):
        raise ValueError(f"bias must be True or False, got {bias!r}")
    q = Features(features == "square", bool(bias))
    w = check_array("weights", np.ones(len(signal_list)) if weights is None else weights, ndim=(1,))
    if len(w) != len(signal_list) or w.min() < 0 or w.max() == 0:
        raise ValueError(
            f"weights must be {len(signal_list)} numbers, none negative and not all 0, got {w.tolist()}"
        )
    for x in reservoirs:
        check_integer("the size of a trained reservoir", x.size, maximum=limits.MAX_TRAINED_NEURONS)
    for inputs in {x.inputs for x in reservoirs}:
        ys = [arguments.check_signal(f"signals[{i}]", u, inputs) for i, u in enumerate(signal_list)]
    if t_listen is None:
        t_listen = dt * ((min(map(len, ys)) - 1) // (defaults.FITTED_STEPS_PER_LISTENING_STEP + 1))
    t_listen = check_number("t_listen", t_listen, minimum=0, maximum=limits.MAX_SAMPLES * dt)
    first_row = arguments.get_first_row(t_listen, dt)
    for i, y in enumerate(ys):
        if len(y) <= first_row:
            raise ValueError(
                f"t_listen = {t_listen:g} leaves nothing to fit of signals[{i}], which ends at t = {(len(y) - 1) * dt:g}"
            )
    row_count = sum(len(y) - first_row for y, weight in zip(ys, w, strict=True) if weight)
    limits.check_fitted_rows(row_count, t_listen)
    for x in reservoirs:
        limits.check_beta(beta, x.precision, x.size, (len(y) - first_row for y in ys), w)
    signal_labels, seed = labels.extract_labels(signal_list), check_integer("seed", seed)
    if input_noise is None or any(x.needs_scale for x in reservoirs):
        scale = measure_scale(ys)
        reservoirs = [x.apply_scale(scale, dt) for x in reservoirs]
        input_noise = scale.input_noise if input_noise is None else input_noise
    noise = arguments.check_per_variable("input_noise", input_noise, inputs, minimum=0)
    us = list(map(np.add, ys, draw_input_noise(ys, noise, seed))) if np.any(noise) else ys

    blends = {k: Blend(w.tolist()) for k in range(len(reservoirs))}
    last_states = [np.empty((len(ys), x.size)) for x in reservoirs]
    forgets = np.empty((len(reservoirs), len(ys)), bool)
    models: dict[int, Model] = {}
    lock = threading.Lock()

    def add_sums(job_index: int, _: int, result: TrainingResult) -> None:
        k, i = divmod(job_index, len(ys))
        with lock:
            sums, last_states[k][i], forgets[k, i] = result
            is_complete = blends[k].add_part(i, sums)
        if is_complete:
            W1, W2, constant = q.split_weights(blends.pop(k).solve_weights(beta), reservoirs[k].size)
            readout = W1, W2, shift_target(constant, reservoirs[k].input_shift, -1), last_states[k]
            models[k] = Model(reservoirs[k], dt, *readout, signal_labels, t_listen, beta, noise)

    pairs = list(zip(us, ys, strict=True))
    jobs = [TrainingJob(x, u, y, dt, first_row, [len(y) - 1], q) for x in reservoirs for u, y in pairs]
    with show_progress("training", len(reservoirs) * sum(map(len, ys))) as update_progress:
        accumulate_sums(jobs, add_sums, update_progress)
    fits = [Fit(x.size, x.rho, t_listen, row_count, all(forgets[k])) for k, x in enumerate(reservoirs)]
    for message in iterate_warnings(fits):
        warnings.warn(message, stacklevel=2)
    return models[0] if isinstance(reservoir, Reservoir) else [models[k] for k in range(len(reservoirs))]
