import numpy as np
import pytest
from scipy.linalg import solve_discrete_lyapunov

import mirrorlake as ml
from mirrorlake.delay.capacity import compute_linear_capacity


@pytest.mark.parametrize(("nodes", "alpha"), [(1, 0.9), (5, 0.0), (12, 0.7)])
@pytest.mark.parametrize("f", [lambda x: x, "tanh"])
def test_a_linear_line_has_the_closed_form(f, nodes, alpha):
    expected = np.repeat([(1 - alpha**2) * alpha ** (2 * lap) for lap in range(30)], nodes)
    actual = ml.compute_memory_capacity(ml.DelayLine(nodes, f, alpha, 0.01), len(expected) - 1)
    np.testing.assert_allclose(actual, expected, atol=0.02)
    assert actual.sum() == pytest.approx(nodes, rel=0.03)
    np.testing.assert_allclose(compute_linear_capacity(nodes, alpha, len(expected) - 1), expected)


def test_a_masked_linear_line_agrees_with_its_controllability_gramian():
    # For x(t) = A x(t − 1) + b u(t), MC(k) = (Aᵏb)ᵀ G⁻¹ Aᵏb, where G = AGAᵀ + bbᵀ.
    mask, step = [1.0, -0.4, 0.7], np.eye(4, k=-1) + 0.8 * np.eye(4, k=3)
    A = np.linalg.matrix_power(step, 3)
    b = sum(m * np.linalg.matrix_power(step, 2 - k)[:, 0] for k, m in enumerate(mask))
    responses = np.array([np.linalg.matrix_power(A, k) @ b for k in range(16)])
    expected = np.vecdot(
        responses, np.linalg.solve(solve_discrete_lyapunov(A, np.outer(b, b)), responses.T).T
    )
    line = ml.DelayLine(4, lambda x: x, 0.8, 1e-3, mask=mask, bias=5)
    np.testing.assert_allclose(ml.compute_memory_capacity(line, 15), expected, atol=0.02)


def test_a_line_without_linear_memory_scores_zero_on_held_out_data():
    # abs is even, so no state correlates with u. On the fitted samples, each delay would score 50/200.
    assert ml.compute_memory_capacity(ml.DelayLine(50, "abs", 0), 20, t_train=200).max() < 1e-3
    assert ml.compute_memory_capacity(ml.DelayLine(3, mask=[0]), 2).tolist() == [0, 0, 0]


def test_the_seed_changes_the_values_and_max_delay_does_not():
    line = ml.DelayLine(6)
    short, long = (ml.compute_memory_capacity(line, max_delay) for max_delay in (0, 40))
    np.testing.assert_allclose(short, long[:1], rtol=1e-9)
    assert short != pytest.approx(ml.compute_memory_capacity(line, 0, seed=1), rel=1e-6)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"line": 5}, "line must be a DelayLine, got 5"),
        ({"line": ml.DelayLine(5, mask=[[1, 2]])}, "line must have one input variable"),
        ({"max_delay": -1}, "max_delay must be at least 0, got -1"),
        ({"max_delay": 2.5}, "max_delay must be an integer, got 2.5"),
        ({"max_delay": 10**9}, "at most 200,000,000.*max_delay = 1000000000"),
        ({"t_train": 9}, "t_train must be at least 2 × nodes = 10, got 9"),
        ({"t_test": 1}, "t_test must be at least 10, got 1"),
    ],
)
def test_invalid_arguments_raise(arguments, message):
    with pytest.raises(ValueError, match=message):
        ml.compute_memory_capacity(**{"line": ml.DelayLine(5), "max_delay": 3, **arguments})
