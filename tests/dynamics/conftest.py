import pytest

import mirrorlake as ml
from mirrorlake.signals.circle import generate_circle


@pytest.fixture(scope="session")
def circle_model():
    """It has a square readout, a bias, and a σ and a shift for each variable."""
    u = generate_circle(3000, 0.02) * [1, 0.5] + [2, -1]
    return ml.train(ml.Reservoir.random(50, 2, 0.2, seed=1), u, dt=0.02, bias=True)


@pytest.fixture(scope="session")
def lorenz_pair():
    u = ml.trajectory("lorenz", duration=150, dt=0.01)
    return ml.train(ml.Reservoir.random(200, 3, 0.05), [u, -u]), [u, -u]
