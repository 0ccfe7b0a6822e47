"""The reservoir of DiMarco's Definitions 2.1 and 3.2."""

import reprlib
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mirrorlake import limits
from mirrorlake.checks import Array, check_array, check_integer, check_number
from mirrorlake.delay import bounds
from mirrorlake.delay.nonlinearity import NodeFunction, Nonlinearity, resolve_nonlinearity
from mirrorlake.delay.states import view_states
from mirrorlake.kernels.delay import compute_sequences
from mirrorlake.signals.padding import pad_inputs

MAX_STEPS = 1_000_000_000  # Of one call, over all its inputs: 8 GB.


@dataclass(frozen=True, eq=False)
class DelayLine:
    """One nonlinear node whose output is fed back with a delay of D steps:

        s(t) = f(α s(t − D) + β u(t)),    s(t) = 0 for t ≤ 0,
        x(t) = (s(t), s(t − 1), …, s(t − nodes + 1)).

    Definition 2.1 has D = nodes, and its `modified` form D = nodes − 1. Definition 3.2 is Definition 2.1 with
    nodes = N + 1.

    f is "tanh", "sin", "cos", "abs", "mackey-glass" for x / (1 + abs(x)ᵖ), or a function, for which the bounds
    need `lipschitz`.

    A `mask` of K numbers holds each sample for K steps, of which step k is driven by β·mask[k]·u(t), and x(t) is
    read after the last. The `bias`, one number or K, is added to the drive. A mask of shape (K, V) takes inputs
    of V variables, with the drive β Σᵥ mask[k, v]·uᵥ(t).
    """

    nodes: int
    f: str | NodeFunction = "tanh"
    alpha: float = 0.5
    beta: float = 0.5
    _: KW_ONLY
    modified: bool = False
    mask: Any = field(default=None, repr=False)
    bias: Any = field(default=0.0, repr=False)
    lipschitz: float | None = None
    p: float = 1.0
    _f: Nonlinearity = field(init=False, repr=False)

    def __post_init__(self) -> None:
        if self.modified not in (True, False):
            raise ValueError(f"modified must be True or False, got {reprlib.repr(self.modified)}")
        p = check_number("p", self.p, minimum=1)
        mask = [1.0] if self.mask is None else self.mask
        checked = {
            "nodes": check_integer("nodes", self.nodes, minimum=1, maximum=MAX_STEPS),
            "alpha": check_number("alpha", self.alpha, minimum=0),
            "beta": check_number("beta", self.beta, greater_than=0),
            "mask": _copy_read_only(check_array("mask", mask, ndim=(1, 2))),
            "bias": _copy_read_only(check_array("bias", self.bias, ndim=(0, 1))),
            "_f": resolve_nonlinearity(self.f, self.lipschitz, p),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)
        if self.delay == 0:
            raise ValueError("nodes must be at least 2 in the modified line, or x₁(t) defines itself, got 1")
        if self.bias.size not in (1, self.hold):
            raise ValueError(f"bias must have length 1 or that of mask, {self.hold}, got {self.bias.size}")

    @property
    def delay(self) -> int:
        """D, in steps."""
        return self.nodes - int(self.modified)

    @property
    def hold(self) -> int:
        """K, the steps for each sample of the input."""
        return len(self.mask)

    @property
    def variable_count(self) -> int:
        """V, the variables of the input."""
        return self.mask.size // self.hold

    def listen(self, u: ArrayLike, start: ArrayLike | None = None) -> Array:
        """The states for u = (u(1), …, u(M)), of shape (M, nodes); row t − 1 is x(t). `start` is x(0), or else 0.

        They are a read-only view of the one sequence s, so they take the memory of M·K numbers.
        """
        past = None if start is None else self._check_node_values("start", start)[::-1]
        return view_states(self._run_line(self._check_input("u", u)[None], past)[0], self.nodes, self.hold)

    def listen_many(self, inputs: Iterable[ArrayLike]) -> Array:
        """The states for each input, of shape (inputs, M, nodes). Short inputs are extended by zeros."""
        return view_states(self.compute_sequences(inputs), self.nodes, self.hold)

    def compute_sequences(self, inputs: Iterable[ArrayLike]) -> Array:
        """For each input the sequence s(1 − nodes), …, s(M·K), from which all states follow."""
        u = np.atleast_3d(pad_inputs(inputs))
        if u.shape[2] != self.variable_count:
            raise ValueError(
                f"inputs must have {self.variable_count} variable(s), as mask has, got {u.shape[2]}"
            )
        return self._run_line(u)

    def output(self, u: ArrayLike, w: ArrayLike) -> Array:
        """y(t) = Σₖ wₖ xₖ(t), without a copy of the states."""
        reversed_w = self._check_weights(w)[::-1].copy()  # The memory order of the states, for BLAS.
        return np.vecdot(self.listen(u)[:, ::-1], reversed_w)

    def gain_bound(self, w: ArrayLike) -> float:
        """C with ‖y_u − y_v‖₂ ≤ C‖u − v‖₂ for inputs of any length. Needs αL < 1."""
        q, gain = self._get_slopes()
        return bounds.compute_sharp_bound(
            self._check_weights(w), q, gain * float(np.linalg.norm(self.mask, 2))
        )

    def theorem_bound(self, w: ArrayLike, length: int) -> float:
        """Theorem 3.5's C with ‖y_u − y_v‖₂ ≤ C‖u − v‖₂ for inputs of that length. Needs αL < 1/√2."""
        q, gain = self._get_slopes()
        M = check_integer("length", length, minimum=1)
        gain *= float(np.linalg.norm(self.mask, 2))
        return bounds.compute_theorem_bound(self._check_weights(w), q, gain, M)

    def instant_bound(self, w: ArrayLike, d: ArrayLike) -> Array:
        """For d = u − v, a bound on abs(y_u(t) − y_v(t)) at each t, whatever αL is:

            Lβ Σₖ abs(wₖ) Σⱼ (αL)ʲ abs d(t − k − jD),    k and j from 0.

        That sum is itself the output of a line, with f = abs so that no terms cancel.
        """
        q, gain = self._get_slopes()
        majorant = DelayLine(self.nodes, "abs", q, 1.0, modified=self.modified, mask=gain * np.abs(self.mask))
        return majorant.output(np.abs(self._check_input("d", d)), np.abs(self._check_weights(w)))

    def _run_line(self, u: Array, past: Array | None = None) -> Array:
        steps = len(u) * (self.nodes + u.shape[1] * self.hold)
        if steps > MAX_STEPS:
            raise ValueError(f"the inputs must take at most {MAX_STEPS:,} steps in one call, got {steps:,}")
        gains, limit = self.beta * self.mask.reshape(self.hold, -1), limits.MAX_MAGNITUDE
        past = np.zeros(self.nodes) if past is None else past
        s = compute_sequences(self._f.node, self.alpha, self.delay, u, gains, self.bias, past)
        if not -limit <= s.min() <= s.max() <= limit:  # Sums of squares stay finite.
            row, step = np.argwhere(~(np.abs(s) <= limit))[0]
            raise ValueError(
                f"the state is {s[row, step]:.3g} at t = {(step - self.nodes) // self.hold + 1}: the line diverges "
                f"or leaves the domain of f, with alpha = {self.alpha:g} and beta = {self.beta:g}"
            )
        return s

    def _get_slopes(self) -> tuple[float, float]:
        """αL and Lβ."""
        L = self._f.lipschitz
        if L is None:
            raise ValueError("the bounds need an L-Lipschitz f: lipschitz must be given, got None")
        return self.alpha * L, L * self.beta

    def _check_weights(self, w: ArrayLike) -> Array:
        return self._check_node_values("w", w, "weight")

    def _check_node_values(self, name: str, values: ArrayLike, noun: str = "value") -> Array:
        x = check_array(name, values, ndim=(1,))
        if len(x) != self.nodes:
            raise ValueError(f"{name} must have one {noun} for each of {self.nodes} nodes, got {len(x)}")
        return x

    def _check_input(self, name: str, u: ArrayLike) -> Array:
        """A single input, of shape (M, V). With one variable it may also be 1-D."""
        x = check_array(name, u, ndim=(1, 2))
        if x.size != len(x) * self.variable_count:
            raise ValueError(
                f"{name} must have {self.variable_count} variable(s), one for each column of mask, got shape "
                f"{x.shape}; use listen_many for a batch"
            )
        return x.reshape(len(x), -1)


def _copy_read_only(x: Array) -> Array:
    copy = x.copy()
    copy.flags.writeable = False
    return copy
