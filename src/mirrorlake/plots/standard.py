"""The standard plots of the API. Each returns a pyplot figure, to show or to save."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from mirrorlake.checks import Array, check_array
from mirrorlake.continuous import arguments
from mirrorlake.continuous.model import Model
from mirrorlake.io import labels
from mirrorlake.plots.panels import draw_weights, format_signal_names
from mirrorlake.plots.phase import draw_trajectories
from mirrorlake.plots.style import COLOURS, GREY, PAGE_WIDTH, escape_text, use_style

_MAX_VARIABLES = 8


def _check_values(name: str, signal: object) -> Array:
    u = check_array(name, signal, ndim=(1, 2))
    return u.reshape(len(u), -1)


def _get_label_names(label: labels.Label | None) -> list[str]:
    """The escaped variable names of `label`."""
    names = (label["columns"] or [label["name"]]) if label else []
    return [escape_text(name) for name in names if name is not None]


def _get_variable_names(signal: object) -> list[str]:
    signal_labels = labels.extract_labels([signal])
    return _get_label_names(signal_labels[0] if signal_labels else None)


@use_style()
def plot_prediction(prediction: ArrayLike, truth: ArrayLike | None = None, dt: float | None = None) -> Figure:
    """The first eight variables against the time after training, over the true signal from the same moment."""
    u_hat, dt = _check_values("prediction", prediction), labels.resolve_dt([prediction, truth], dt)
    curves = [(u_hat, "predicted", COLOURS[0], 0.8)]
    if truth is not None:
        u = arguments.check_signal("truth", truth, u_hat.shape[1])[: len(u_hat)]
        curves.insert(0, (u, "true", GREY, 1.4))
    count = min(u_hat.shape[1], _MAX_VARIABLES)
    fig, axes = plt.subplots(count, sharex=True, squeeze=False, figsize=(PAGE_WIDTH, 0.8 + 1.2 * count))
    names = _get_variable_names(prediction) or [f"$u_{d + 1}$" for d in range(count)]
    for d, ax in enumerate(axes[:, 0]):
        for u, label, colour, width in curves:
            ax.plot(dt * np.arange(1, len(u) + 1), u[:, d], color=colour, linewidth=width, label=label)
        ax.set_ylabel(names[d])
    ax.set_xlabel("time after training")
    fig.legend(handles=list(ax.lines), loc="outside upper right", ncols=2)
    return fig


@use_style()
def plot_attractors(predictions: ArrayLike, truths: ArrayLike | None = None) -> Figure:
    """A prediction, or a list of them, in the space of the first two or three variables, over the true signals."""
    signals = arguments.ensure_list("predictions", predictions, object)
    if (D := _check_values("predictions[0]", signals[0]).shape[1]) < 2:
        raise ValueError(f"predictions must have two variables or more, got {D}; use plot_prediction")
    u_hats = [arguments.check_signal(f"predictions[{i}]", u, D) for i, u in enumerate(signals)]
    true_signals = [] if truths is None else arguments.ensure_list("truths", truths, object)
    us = [arguments.check_signal(f"truths[{i}]", u, D) for i, u in enumerate(true_signals)]
    fig = plt.figure(figsize=(0.6 * PAGE_WIDTH, 0.6 * PAGE_WIDTH))
    ax = fig.add_subplot(projection="3d" if D > 2 else None)
    names = format_signal_names(len(signals)) if len(signals) > 1 else ["predicted"]
    fig.legend(handles=draw_trajectories(ax, u_hats, us, names), loc="outside upper center", ncols=4)
    ax.set(**dict(zip(("xlabel", "ylabel", "zlabel"), _get_variable_names(signals[0]), strict=False)))
    return fig


@use_style()
def plot_weights(model: Model) -> Figure:
    """W_out in colour, with its linear and square halves marked."""
    if not isinstance(model, Model):
        raise ValueError(f"model must be a Model, got {model!r:.80}")
    fig, ax = plt.subplots(figsize=(PAGE_WIDTH, 1.8))
    draw_weights(
        ax, model.w_linear, model.w_square, _get_label_names(model.labels[0] if model.labels else None)
    )
    return fig
