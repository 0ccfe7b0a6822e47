"""Measured gains ‖y_u − y_v‖₂ / ‖u − v‖₂, beside the bounds on them."""

from collections.abc import Sequence

import numpy as np
import xarray as xr

from mirrorlake.checks import Array
from mirrorlake.delay.line import DelayLine

# The weights of each case have |w| = 1/√nodes: all equal for tanh, and of random signs and sizes for abs.
CASES = ("tanh", "abs")
_PERTURBATION = 1e-5
_ITERATIONS = 150


def compute_gain(line: DelayLine, w: Array, u: Array, v: Array) -> float:
    """‖y_u − y_v‖₂ / ‖u − v‖₂."""
    return float(np.linalg.norm(line.output(u, w) - line.output(v, w)) / np.linalg.norm(u - v))


def find_worst_pair(line: DelayLine, w: Array, M: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """Inputs u and v with a large gain, for tanh with w ≥ 0 or for abs with any w.

    Where f has slope ±1, abs Δs can reach β(I − αSᴰ)⁻¹ abs d, for the shift S. Power iteration finds the abs d,
    and the signs τ of Δs, that the filter w amplifies most. tanh has slope 1 near v = 0. For abs, v holds the
    node's argument at +1 or −1, whichever gives Δs the required sign.
    """
    D, t = line.delay, np.arange(M)
    feedback = DelayLine(D, "abs", line.alpha, 1.0)  # (I − αSᴰ)⁻¹, on numbers that are not negative
    size, tau = np.ones(M), np.ones(M)
    if (w < 0).any():  # Start from the frequency that w passes best.
        theta = np.pi * np.argmax(np.abs(np.fft.rfft(w, 8 * M + len(w)))) / (4 * M + len(w) / 2)
        tau = np.copysign(1, np.cos(theta * t + rng.uniform(0, np.pi)))
    for _ in range(_ITERATIONS):
        change = _apply_filter(w, tau * feedback.listen(size)[:, 0])
        gradient = _apply_filter(w, change[::-1])[::-1]
        tau, size = np.copysign(1, gradient), feedback.listen(np.abs(gradient)[::-1])[::-1, 0]
        size = size / size.max()
    tau_delayed = np.concatenate([np.ones(D), tau])[:M]  # τ(t − D)
    v = np.zeros(M) if line.f == "tanh" else (tau * tau_delayed - line.alpha * (t >= D)) / line.beta
    return v + _PERTURBATION * tau_delayed * size, v


def _apply_filter(h: Array, x: Array) -> Array:
    return np.convolve(h, x)[: len(x)]


def measure_gains(
    *,
    length: int,
    nodes: int,
    alpha: float,
    beta: float,
    lengths: Sequence[int],
    sizes: Sequence[int],
    alphas: Sequence[float],
    pairs: int,
    seed: int,
) -> xr.Dataset:
    """Gains and bounds as M, then N, then α is varied around its base value. Random inputs are uniform on ±1."""
    points = [
        *(("length", M, nodes, alpha) for M in sorted(lengths)),
        *(("nodes", length, N, alpha) for N in sorted(sizes)),
        *(("alpha", length, nodes, a) for a in sorted(alphas)),
    ]
    rows = [[_measure_point(f, M, N, a, beta, pairs, seed) for _, M, N, a in points] for f in CASES]
    names = ("theorem", "sharp", "worst", "random_least", "random_median", "random_most")
    settings = zip(("varied", "length", "nodes", "alpha"), zip(*points, strict=True), strict=True)
    values = np.moveaxis(np.array(rows), -1, 0)
    return xr.Dataset(
        {name: (("f", "point"), x) for name, x in zip(names, values, strict=True)},
        {"f": list(CASES), **{name: ("point", list(x)) for name, x in settings}},
        {"beta": beta, "pairs": pairs, "length": length, "nodes": nodes, "alpha": alpha},
    )


def _measure_point(
    f: str, M: int, nodes: int, alpha: float, beta: float, pairs: int, seed: int
) -> list[float]:
    rng = np.random.default_rng(seed)
    line = DelayLine(nodes, f, alpha, beta)
    w = np.ones(nodes) if f == "tanh" else rng.normal(size=nodes)
    w /= np.linalg.norm(w) * np.sqrt(nodes)
    random = [compute_gain(line, w, u, v) for u, v in rng.uniform(-1, 1, (pairs, 2, M))]
    return [
        line.theorem_bound(w, M) if alpha < 1 / np.sqrt(2) else np.nan,
        line.gain_bound(w),
        compute_gain(line, w, *find_worst_pair(line, w, M, rng)),
        *np.quantile(random, [0, 0.5, 1]),
    ]
