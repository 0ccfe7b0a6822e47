"""The circular orbit."""

import numpy as np

from mirrorlake.checks import Array


def generate_circle(samples: int, dt: float, radius: float = 5, omega: float = 1, start: float = 0) -> Array:
    """u(t) = (radius · cos ωt, radius · sin ωt), Eq. (31), from t = start. A negative ω turns clockwise."""
    angle = omega * (start + dt * np.arange(samples))
    return radius * np.stack([np.cos(angle), np.sin(angle)], axis=1)
