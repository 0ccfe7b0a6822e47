"""The states of a delay line, as windows on its one sequence."""

from numpy.lib.stride_tricks import sliding_window_view

from mirrorlake.checks import Array


def view_states(s: Array, nodes: int, hold: int = 1) -> Array:
    """x(t) = (s(tK), …, s(tK − nodes + 1)) for t = 1, …, M: a read-only view of s(1 − nodes), …, s(MK)."""
    return sliding_window_view(s, nodes, axis=-1)[..., hold::hold, ::-1]
