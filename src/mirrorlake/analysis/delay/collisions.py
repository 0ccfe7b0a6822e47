"""Where two inputs give one state, and where they cannot: DiMarco's Section 4.1, on a line of one node."""

from typing import NamedTuple

import numpy as np
import xarray as xr

from mirrorlake.checks import Array
from mirrorlake.delay import lower_bounds
from mirrorlake.delay.line import DelayLine


class Collision(NamedTuple):
    """Two inputs that differ in their last sample, and are constructed to end in the same state."""

    line: DelayLine
    u: Array
    v: Array

    def compute_last_states(self) -> Array:
        """The last state for u and for v."""
        return _get_last_states(self.line, np.array([self.u, self.v]))


def refute_fact_4_4() -> Collision:
    """v's last sample compensates for the feedback of u's first."""
    return Collision(DelayLine(1, "tanh", 0.5, 0.5), np.array([1.0, 0]), np.array([0, np.tanh(0.5)]))


def refute_inequality_4_4() -> Collision:
    """The last sample cancels the feedback of the first, in u and in v = −u."""
    u = np.array([1, -1.5 * np.tanh(0.5)])
    return Collision(DelayLine(1, "tanh", 0.75, 0.5), u, -u)


def refute_remark_4_6() -> Collision:
    """u, within the unit ball, lifts the argument of sin past π/2; v's last sample mirrors it there."""
    line, u = DelayLine(1, "sin", 0.99, 0.99), np.array([0.25, 0.32, 0.47, 0.78])
    excess = _get_last_argument(line, u[None])[0] - np.pi / 2
    return Collision(line, u, np.append(u[:-1], u[-1] - 2 * excess / line.beta))


def compute_collisions(points: int = 61) -> xr.Dataset:
    """Scans around the counterexamples, each on a grid of about `points` values per axis."""
    scans = _scan_fact_4_4, _scan_fact_4_5, _scan_remark_4_6, _scan_sine_region, _scan_lower_bounds
    return xr.merge([scan(points) for scan in scans])


def _get_last_states(line: DelayLine, inputs: Array) -> Array:
    return line.listen_many(inputs)[:, -1, 0]


def _get_last_argument(line: DelayLine, inputs: Array) -> Array:
    """What f is applied to at the last step."""
    return line.alpha * _get_last_states(line, inputs[:, :-1]) + line.beta * inputs[:, -1]


def _scan_fact_4_4(points: int) -> xr.Dataset:
    """x_v(2) − x_u(2) over the plane of v."""
    line, u, v = refute_fact_4_4()
    axis = np.linspace(-1.5, 1.5, points)
    plane = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
    gap = (_get_last_states(line, plane) - _get_last_states(line, u[None])).reshape(points, points)
    return xr.Dataset(
        {"tanh_gap": (("v2", "v1"), gap), "tanh_pair": (("input", "t"), [u, v])}, {"v1": axis, "v2": axis}
    )


def _scan_fact_4_5(points: int) -> xr.Dataset:
    """The largest distance between the states of u and of u − shift·2π/β."""
    u, shift = np.random.default_rng(0).uniform(-1, 1, 50), np.linspace(0, 2, 4 * points + 1)
    gaps = []
    for f in ("sin", "tanh"):
        line = DelayLine(1, f, 0.5, 0.5)
        x = line.listen_many(u - shift[:, None] * 2 * np.pi / line.beta)
        gaps.append(np.abs(x - x[0]).max(axis=(1, 2)))
    return xr.Dataset(
        {"shift_gap": (("shift_f", "shift"), gaps)}, {"shift_f": ["sin", "tanh"], "shift": shift}
    )


def _scan_remark_4_6(points: int) -> xr.Dataset:
    """x(4) against u(4), up to the edge of the unit ball."""
    pair = refute_remark_4_6()
    edge = np.sqrt(1 - np.sum(pair.u[:-1] ** 2))
    u4 = np.linspace(2 * pair.v[-1] - edge, edge, points)
    inputs = np.column_stack([np.tile(pair.u[:-1], (points, 1)), u4])
    return xr.Dataset(
        {
            "sine_state": ("u4", _get_last_states(pair.line, inputs)),
            "sine_pair_input": ("input", [pair.u[-1], pair.v[-1]]),
            "sine_pair_state": ("input", pair.compute_last_states()),
        },
        {"u4": u4},
    )


def _scan_sine_region(points: int) -> xr.Dataset:
    """The largest argument of sin found over α and β. Past π/2, two values of u(t) give one state.

    The inputs rise geometrically to their last sample, at various rates, and have ‖u‖₂ = 1 or max abs u = 1.
    """
    gains = np.linspace(0.5, 1, points // 2)
    rising = np.linspace(0.3, 1, 29)[:, None] ** np.arange(24)[::-1]
    inputs = np.concatenate([rising / np.linalg.norm(rising, axis=1, keepdims=True), rising])
    lines = [[DelayLine(1, "sin", alpha, beta) for alpha in gains] for beta in gains]
    maxima = [[_get_last_argument(line, inputs).reshape(2, -1).max(axis=1) for line in row] for row in lines]
    return xr.Dataset(
        {"sine_reach": (("sine_beta", "sine_alpha", "norm"), maxima)},
        {"sine_alpha": gains, "sine_beta": gains, "norm": ["2", "max"]},
    )


def _scan_lower_bounds(points: int) -> xr.Dataset:
    """The smallest ratios of state distance to input distance found for tanh and abs u ≤ 1, and their bounds."""
    beta, alphas, M = refute_inequality_4_4().line.beta, np.linspace(0, 0.99, points), 40
    # Histories at ±level separate the states; the last samples, which differ by d, counteract that.
    level = np.linspace(0, 1, 41)
    histories = np.repeat(level[:, None], M - 1, axis=1)
    # Near saturation, a small alternating difference is damped most.
    saturated = np.array([np.ones(M), 1 - 1e-3 * (np.arange(M) % 2)]) - [[1e-3 / 2], [0]]
    rows = []
    for alpha in alphas:
        line = DelayLine(1, "tanh", alpha, beta)
        d = np.clip(2 * alpha * _get_last_states(line, histories) / beta, 1, 2)
        ratios = []
        for top in (d / 2, np.ones_like(d)):
            u, v = np.c_[histories, top - d], np.c_[-histories, top]
            ratios.append(np.abs(_get_last_states(line, u) - _get_last_states(line, v)) / d)
        s_u, s_v = line.listen_many(saturated)[:, :, 0]
        rows.append(
            [
                np.min(ratios),
                lower_bounds.compute_instant_bound(alpha, beta, 1) if beta > 2 * alpha else np.nan,
                np.linalg.norm(s_u - s_v) / np.linalg.norm(saturated[0] - saturated[1]),
                lower_bounds.compute_window_bound(alpha, beta, 1),
            ]
        )
    names = ("instant_found", "instant_bound", "window_found", "window_bound")
    bounds = {name: ("floor_alpha", column) for name, column in zip(names, np.array(rows).T, strict=True)}
    return xr.Dataset({**bounds, "floor_beta": beta}, {"floor_alpha": alphas})
