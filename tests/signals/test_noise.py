import numpy as np

from mirrorlake import trajectory
from mirrorlake.signals.noise import draw_input_noise


def test_independent_signals_get_independent_noise_and_mirrors_the_negated_noise():
    u, v = (trajectory("lorenz", 20, seed=seed) for seed in (0, 1))
    noises = draw_input_noise([u, v, -u[:1000], u, -v, -u], 0.3, seed=5)
    np.testing.assert_array_equal(noises[2], -noises[0][:1000])
    np.testing.assert_array_equal(noises[4], -noises[1])
    np.testing.assert_array_equal(noises[5], -noises[3])
    covariance = np.cov([noises[i].ravel() for i in (0, 1, 3)])
    np.testing.assert_allclose(covariance, 0.09 * np.eye(3), atol=0.006)
    np.testing.assert_array_equal(draw_input_noise([-u], 0.3, seed=5)[0], -noises[0])
