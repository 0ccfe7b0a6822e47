import numpy as np
import pytest

from mirrorlake.signals import narma


def test_target_satisfies_the_recurrence():
    u, target, _ = narma.draw_narma(200, seed=0)
    y = np.r_[0, target]  # y[t] goes with u[t]
    for t in range(9, 200):
        expected = 0.3 * y[t] + 0.05 * y[t] * y[t - 9 : t + 1].sum() + 1.5 * u[t] * u[t - 9] + 0.1
        assert y[t + 1] == pytest.approx(expected, rel=1e-14)


def test_zero_input_converges_to_the_fixed_point():
    assert narma.compute_narma10(np.zeros(200))[-1] == pytest.approx(0.7 - np.sqrt(0.29))


def test_divergence_is_an_error():
    with pytest.raises(narma.DivergenceError, match="diverges for this u"):
        narma.compute_narma10(np.full(100, 0.5))


def test_a_diverging_draw_is_counted_and_replaced():
    draws = (narma.draw_narma(20_000, seed) for seed in range(100))
    replaced = next(draw for draw in draws if draw.diverged)
    assert replaced.target.max() < 2
