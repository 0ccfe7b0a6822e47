"""The built-in vector fields, as f(t, u)."""

from collections.abc import Callable, Sequence

from mirrorlake.checks import Array

VectorField = Callable[[float, Array], Sequence[float]]


def evaluate_lorenz(_: float, u: Array) -> Sequence[float]:
    """Lorenz (1963), with σ = 10, ρ = 28, β = 8/3."""
    x, y, z = u.tolist()
    return 10 * (y - x), x * (28 - z) - y, x * y - 8 / 3 * z


def evaluate_rossler(_: float, u: Array) -> Sequence[float]:
    """Rössler (1976), with a = b = 0.2, c = 5.7."""
    x, y, z = u.tolist()
    return -y - z, x + 0.2 * y, 0.2 + z * (x - 5.7)


def evaluate_halvorsen(_: float, u: Array) -> Sequence[float]:
    """Halvorsen's cyclically symmetric system, with a = 1.3."""
    x, y, z = u.tolist()
    return -1.3 * x - 4 * (y + z) - y * y, -1.3 * y - 4 * (z + x) - z * z, -1.3 * z - 4 * (x + y) - x * x


# Each field, with a point in its attractor's basin.
SYSTEMS: dict[str, tuple[VectorField, Sequence[float]]] = {
    "lorenz": (evaluate_lorenz, (1.0, 1.0, 20.0)),
    "rossler": (evaluate_rossler, (1.0, -5.0, 0.5)),
    "halvorsen": (evaluate_halvorsen, (-5.0, 0.0, 0.0)),
}
