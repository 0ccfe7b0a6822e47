"""The public Reservoir class and `listen`."""

import dataclasses
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from mirrorlake import defaults
from mirrorlake.checks import Array
from mirrorlake.continuous import arguments
from mirrorlake.continuous.dynamics import RESERVOIR_KEYS, Dynamics
from mirrorlake.continuous.states import compute_states
from mirrorlake.io import labels
from mirrorlake.progress import show_progress
from mirrorlake.signals.scale import measure_scale

if TYPE_CHECKING:
    from scipy.sparse import csr_array, sparray


class Reservoir(Dynamics):
    """ṙ = γ [−r + tanh(M r + σ W_in u)], Eq. (1) of Flynn et al. `input_shift` is added to u.

    σ, γ and input_shift follow the signals if they are left out. A model's reservoir has their values.
    precision="single" integrates in float32, on twice as many lanes. Results are float64 arrays all the same.
    input_interpolation="hold" keeps u constant from one sample to the next, instead of following a cubic.
    """

    @classmethod
    def random(
        cls,
        size: int = defaults.SIZE,
        inputs: int = 3,
        density: float = defaults.DENSITY,
        rho: float = defaults.RHO,
        sigma: float | Array | None = None,
        gamma: float | None = None,
        seed: int = defaults.SEED,
        input_shift: float | Array | None = None,
        precision: str = defaults.PRECISION,
        input_interpolation: str = defaults.INPUT_INTERPOLATION,
    ) -> "Reservoir":
        """Draw M and W_in as the paper does."""
        from mirrorlake.continuous.drawing import draw_network

        network = draw_network(size, inputs, density, seed)
        return cls(network, rho, sigma, gamma, input_shift, precision, input_interpolation)

    @classmethod
    def from_matrices(
        cls,
        adjacency: "ArrayLike | sparray",
        input_weights: ArrayLike,
        sigma: float | Array | None = None,
        gamma: float | None = None,
        input_shift: float | Array | None = None,
        precision: str = defaults.PRECISION,
        input_interpolation: str = defaults.INPUT_INTERPOLATION,
    ) -> "Reservoir":
        """A reservoir with your own M, dense or sparse, and W_in, of shape (size, inputs).

        An acyclic M has no spectral radius to scale, so its `rho` is the largest magnitude of a weight instead.
        """
        from mirrorlake.continuous.own_matrices import build_network

        network = build_network(adjacency, input_weights)
        return cls(network, network.radius, sigma, gamma, input_shift, precision, input_interpolation)

    def replace(self, **changes: float | Array | str | None) -> "Reservoir":
        """The same draw with other settings. Those of one precision and interpolation share SIMD lanes."""
        if unknown := changes.keys() - {*RESERVOIR_KEYS, "precision", "input_interpolation"}:
            raise ValueError(
                f"replace takes rho, sigma, gamma, input_shift, precision and input_interpolation, got {sorted(unknown)}"
            )
        return dataclasses.replace(self, **changes)  # type: ignore[arg-type]

    def adapt_settings(self, signals: ArrayLike | list[ArrayLike], dt: float | None = None) -> "Reservoir":
        """The same draw, in which the settings that were left out follow `signals`, as in `train`."""
        inputs = arguments.ensure_list("signals", signals, object)
        us = [arguments.check_signal(f"signals[{i}]", u, self.inputs) for i, u in enumerate(inputs)]
        return self.apply_scale(measure_scale(us), labels.resolve_dt(inputs, dt))

    @property
    def adjacency(self) -> "csr_array":
        """M, with spectral radius rho, as a SciPy sparse array."""
        from scipy.sparse import csr_array

        arrays = self.rho * self.network.data, self.network.indices, self.network.indptr
        return csr_array(arrays, (self.size, self.size), copy=True)

    @property
    def input_weights(self) -> Array:
        """W_in, not yet multiplied by sigma."""
        return self.network.input_weights

    def listen(self, u: ArrayLike, dt: float | None = None) -> labels.Signal:
        """The states, one row for each row of u. Row 0 is zero. Settings that were left out follow u."""
        return listen(self, [u], dt)[0]

    def __repr__(self) -> str:
        values = {name: getattr(self, name) for name in ("size", "inputs", *RESERVOIR_KEYS)}
        texts = (f"{key}={x:g}" if np.isscalar(x) else f"{key}={x}" for key, x in values.items())  # type: ignore[str-bytes-safe]
        precision = f", precision={self.precision!r}" * (self.precision != defaults.PRECISION)
        hold = ", input_interpolation='hold'" * (self.input_interpolation == "hold")
        return f"Reservoir({', '.join(texts)}{precision}{hold})"


def listen(
    reservoirs: Reservoir | list[Reservoir], signals: ArrayLike | list[ArrayLike], dt: float | None = None
) -> list[labels.Signal]:
    """Many responses at once: of one reservoir to each signal of a list, of each reservoir to one signal,
    or of each reservoir to its own. As in a loop, settings that were left out follow each signal separately.
    """
    reservoir_list = arguments.ensure_list("reservoirs", reservoirs, Reservoir)
    inputs = arguments.ensure_list("signals", signals, object)
    dt = labels.resolve_dt(inputs, dt)
    if len(reservoir_list) != len(inputs) and 1 not in (len(reservoir_list), len(inputs)):
        raise ValueError(f"signals must have length 1 or {len(reservoir_list)}, got {len(inputs)}")
    count = max(len(reservoir_list), len(inputs))
    reservoir_list, inputs = reservoir_list * (count // len(reservoir_list)), inputs * (count // len(inputs))
    us = [
        arguments.check_signal(f"signals[{i}]" if count > 1 else "u", u, reservoir.inputs)
        for i, (reservoir, u) in enumerate(zip(reservoir_list, inputs, strict=True))
    ]
    reservoir_list = [
        x.adapt_settings(u, dt) if x.needs_scale else x for x, u in zip(reservoir_list, us, strict=True)
    ]
    with show_progress("listening", sum(map(len, us))) as update_progress:
        states = compute_states(reservoir_list, us, dt, update_progress)
    return [labels.label_states(u, r) for u, r in zip(inputs, states, strict=True)]
