import numpy as np
import pytest
from scipy.integrate import solve_ivp

import mirrorlake as ml
from mirrorlake.signals.systems import SYSTEMS


@pytest.mark.parametrize("name", SYSTEMS)
def test_trajectories_agree_with_scipy_at_a_coarse_sampling_step(name):
    u = ml.trajectory(name, 1, dt=0.25, transient=5)
    exact = solve_ivp(SYSTEMS[name][0], (0, 1), u[0], "DOP853", np.linspace(0, 1, 5), rtol=1e-10, atol=1e-10)
    np.testing.assert_allclose(u, exact.y.T, atol=5e-3)
