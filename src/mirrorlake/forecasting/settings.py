"""The settings of a forecast."""

from typing import Any, NamedTuple

from mirrorlake import defaults
from mirrorlake.checks import check_integer, check_number
from mirrorlake.continuous.drawing import draw_network
from mirrorlake.continuous.dynamics import Dynamics
from mirrorlake.continuous.network import Network

METHODS = ("direct", "closed loop")
MAX_NEURONS = 5_000
CONNECTIONS_PER_NEURON = 10  # Sets the default density.
DERIVED_SETTINGS = ("reservoir_weights", "reservoir_steps", "muted")  # Always chosen from the data.
_FLAGS = ("differenced", "bias", "autoregression", "nonnegative")
_CHOICES = {"method": METHODS, "features": ("square", "linear"), **dict.fromkeys(_FLAGS, (False, True))}


class Settings(NamedTuple):
    """gamma is a rate in the time unit of dt, the time between rows."""

    method: str = "direct"
    differenced: bool = False
    size: int = 200
    density: float = CONNECTIONS_PER_NEURON / 200
    # The probe of the input columns uses these two; the search then chooses them.
    rho: float = 0.95
    sigma: float = 0.5
    gamma: float = defaults.RELATIVE_GAMMA
    beta: float = defaults.BETA
    # Without these two the forecast is odd in the series, which need not be symmetric.
    input_shift: float = 1.0
    bias: bool = True
    features: str = defaults.FEATURES
    seed: int = defaults.SEED
    dt: float = 1.0
    autoregression: bool = True  # If False, the forecast is the reservoir's alone.
    nonnegative: bool = True  # Whether a column that was never negative is not forecast below zero.
    reservoir_weights: tuple[float, ...] = (1.0,)  # For each column; see weights.py.
    reservoir_steps: tuple[int, ...] = ()
    muted: tuple[int, ...] = ()  # The indices of the columns that are not input to the reservoir.

    def replace(self, **changes: Any) -> "Settings":
        """A copy with `changes` applied. Dynamics and draw_network validate the settings not checked here."""
        if unknown := changes.keys() - set(self._fields):
            raise ValueError(f"settings must be among {', '.join(self._fields)}, got {min(unknown)}")
        for name, allowed in _CHOICES.items():
            if changes.get(name, allowed[0]) not in allowed:
                raise ValueError(f"{name} must be {allowed[0]!r} or {allowed[1]!r}, got {changes[name]!r}")
        if "size" in changes:
            changes["size"] = check_integer("size", changes["size"], minimum=1, maximum=MAX_NEURONS)
            changes.setdefault("density", min(1.0, CONNECTIONS_PER_NEURON / changes["size"]))
        s = self._replace(**changes)
        check_number("density", s.density, greater_than=0, maximum=1)
        check_number("gamma", s.gamma, greater_than=0)
        check_number("beta", s.beta, minimum=0)
        check_number("dt", s.dt, greater_than=0)
        return s

    def draw_network(self, columns: int) -> Network:
        return draw_network(self.size, columns, self.density, self.seed)

    def build_reservoir(self, network: Network) -> Dynamics:
        return Dynamics(network, self.rho, self.sigma, self.gamma, self.input_shift)
