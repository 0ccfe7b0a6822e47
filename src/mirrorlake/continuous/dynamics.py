"""The parameters of Eq. (1)."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from mirrorlake import defaults, limits
from mirrorlake.checks import Array, check_number
from mirrorlake.continuous.arguments import check_per_variable
from mirrorlake.continuous.network import Network
from mirrorlake.signals.scale import SignalScale

RESERVOIR_KEYS = ("rho", "sigma", "gamma", "input_shift")
_DTYPES: dict[str, type[np.floating]] = {"double": np.float64, "single": np.float32}


def shift_target(y: Array, input_shift: float | Array | None, sign: int = 1) -> Array:
    """An input_shift for each variable moves the origin of the target too. Sign −1 undoes that, in the bias."""
    return y + sign * input_shift if isinstance(input_shift, np.ndarray) else y


@dataclass(frozen=True, eq=False)
class Dynamics:
    """ṙ = γ [−r + tanh(ρ M r + W_in σ (u + input_shift))], where the network's M has spectral radius 1.

    σ and input_shift are a number, or one for each variable. A setting of None is filled in by `apply_scale`;
    but if σ is given, the input is not centred, and input_shift is 0 unless it is given too.
    `precision`, "double" or "single", is that in which the equation is integrated.
    `input_interpolation`, "cubic" or "hold", gives u between its samples: see interpolation.py.
    """

    network: Network
    rho: float
    sigma: float | Array | None
    gamma: float | None
    input_shift: float | Array | None = None
    precision: str = defaults.PRECISION
    input_interpolation: str = defaults.INPUT_INTERPOLATION

    def __post_init__(self) -> None:
        if not isinstance(self.precision, str) or self.precision not in _DTYPES:
            raise ValueError(f"precision must be 'double' or 'single', got {self.precision!r}")
        if not isinstance(self.input_interpolation, str) or self.input_interpolation not in ("cubic", "hold"):
            raise ValueError(
                f"input_interpolation must be 'cubic' or 'hold', got {self.input_interpolation!r}"
            )
        values: dict[str, float | Array] = {"rho": check_number("rho", self.rho, minimum=0)}
        if self.sigma is not None:
            values |= {"sigma": check_per_variable("sigma", self.sigma, self.inputs, 0), "input_shift": 0.0}
        if self.gamma is not None:
            values["gamma"] = check_number("gamma", self.gamma, greater_than=0)
        if self.input_shift is not None:
            values["input_shift"] = check_per_variable("input_shift", self.input_shift, self.inputs)
        vars(self).update(values)

    @property
    def size(self) -> int:
        return self.network.input_weights.shape[0]

    @property
    def inputs(self) -> int:
        return self.network.input_weights.shape[1]

    @property
    def dtype(self) -> type[np.floating]:
        return _DTYPES[self.precision]

    @property
    def needs_scale(self) -> bool:
        return self.sigma is None or self.gamma is None

    def apply_scale(self, scale: SignalScale, dt: float) -> Self:
        """Return a copy in which the settings that are None follow `scale`."""
        derived = {
            "sigma": defaults.RELATIVE_SIGMA / scale.spread,
            "gamma": defaults.RELATIVE_GAMMA / (scale.lag * dt),
            "input_shift": 0.0 - scale.centre,
        }
        return replace(self, **{key: x for key, x in derived.items() if getattr(self, key) is None})  # type: ignore[arg-type]

    def count_substeps(self, dt: float) -> int:
        assert self.gamma is not None
        return limits.count_substeps(self.gamma, self.rho, dt)
