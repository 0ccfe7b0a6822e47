"""The Lyapunov spectrum of the system behind a signal."""

from mirrorlake.analysis.spectrum import compute_spectrum
from mirrorlake.checks import Array
from mirrorlake.config.specs import Flow
from mirrorlake.signals.flow import resolve_system
from mirrorlake.signals.generation import generate_source, open_system

_STEP_COUNT = 200_000
_MIN_GROWTH = 10  # In e-folds over the whole run. A neutral direction gives a few.


def is_chaotic(source: object, exponent: float) -> bool:
    """Whether the largest exponent from `compute_system_spectrum` is distinguishable from 0."""
    return isinstance(source, Flow) and exponent * _STEP_COUNT * source.step > _MIN_GROWTH


def compute_system_spectrum(flow: Flow) -> Array:
    start = generate_source(flow, flow.step, 1)[0]
    with open_system(flow) as system:
        return compute_spectrum(*resolve_system(system, start, 0), _STEP_COUNT * flow.step, flow.step)
