"""The signals of an experiment: u = ±(scale · source + shift + noise)."""

import zlib
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext

import numpy as np

from mirrorlake.checks import Array, check_array
from mirrorlake.config import specs
from mirrorlake.signals.circle import generate_circle
from mirrorlake.signals.fields import track_field
from mirrorlake.signals.flow import trajectory
from mirrorlake.signals.noise import draw_input_noise
from mirrorlake.signals.systems import VectorField


def open_system(flow: specs.Flow) -> AbstractContextManager[str | VectorField]:
    """Yield the name of a built-in system, or the user's function."""
    return track_field(flow.field) if flow.field else nullcontext(str(flow.system))


def generate_source(source: specs.Circle | specs.Flow, dt: float, sample_count: int) -> Array:
    if isinstance(source, specs.Circle):
        return generate_circle(sample_count, dt, source.radius, source.omega)
    with open_system(source) as system:
        duration = (sample_count - 1) * dt
        return trajectory(system, duration, dt, source.start, source.seed or 0, source.transient, source.step)


def transform_source(u: Array, signal: specs.SignalSpec) -> Array:
    """The noise depends on the source and the seed alone, and precedes the mirror. So a mirrored pair stays one."""
    for key, values in (("scale", signal.scale), ("shift", signal.shift)):
        if len(values) not in (1, u.shape[1]):
            raise ValueError(f"{key} must have 1 or {u.shape[1]} values, got {list(values)}")
    noise = signal.noise * _draw_source_noise("noise", signal, u.shape) if signal.noise else 0.0
    return check_array("a signal", signal.sign * (u * signal.scale + signal.shift + noise), ndim=(2,))


def generate_input_noise(
    signals: Sequence[Array],
    signal_specs: Sequence[specs.SignalSpec],
    noise: specs.InputNoise,
    default: Array | None = None,
) -> list[Array]:
    """`default` is the standard deviation if the config leaves it out."""
    deviation = default if noise.input_noise is None else noise.input_noise
    assert deviation is not None
    if noise.noise_streams == "signal":
        return draw_input_noise(signals, deviation, noise.signal_seed)
    return [
        spec.sign * (deviation * _draw_source_noise("input_noise", spec, u.shape))
        for u, spec in zip(signals, signal_specs, strict=True)
    ]


def _draw_source_noise(purpose: str, signal: specs.SignalSpec, shape: tuple[int, ...]) -> Array:
    """Stored results depend on this spelling of the source, which must not change."""
    fields = {
        k: list(x) if isinstance(x, tuple) else x for k, x in vars(signal.source).items() if x is not None
    }
    stream = zlib.crc32(repr([purpose, sorted(fields.items())]).encode())
    return np.random.default_rng([signal.seed, stream]).standard_normal(shape)
