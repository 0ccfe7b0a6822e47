import numpy as np
import pytest
from scipy.optimize import OptimizeResult, linprog

import mirrorlake as ml
from mirrorlake.delay.drawing import draw_line
from mirrorlake.readout.dantzig import compute_max_delta
from mirrorlake.readout.least_squares import solve_least_squares
from mirrorlake.readout.nrmse import compute_nrmse
from mirrorlake.signals import narma

X = np.array([[1, 1, 1], [1, -1, 1], [1, 1, -1], [1, -1, -1]]) / 2
Y = np.array([3.0, 4, 0, 1])


@pytest.mark.parametrize(("a", "b"), [(1, 1), (2, 1), (1e-12, 1), (1, 1e-12), (1e200, 1e15)])
def test_orthonormal_columns_give_a_soft_threshold_in_any_units(a, b):
    np.testing.assert_allclose(ml.dantzig(a * X, b * Y, b) * a / b, [3, 0, 2], atol=1e-9)


@pytest.mark.parametrize("shape", [(30, 8), (8, 30), (60, 220), (300, 150)])
def test_the_selector_solves_the_program_as_the_paper_states_it(shape):
    rng = np.random.default_rng(0)
    A, y = rng.normal(size=shape) * rng.uniform(0.1, 10, shape[1]), rng.normal(size=shape[0])
    B = (A / np.linalg.norm(A, axis=0)).T
    G, delta = np.hstack([B @ A, -B @ A]), 0.2
    expected = linprog(np.ones(2 * shape[1]), np.vstack([G, -G]), np.r_[delta + B @ y, delta - B @ y])
    w = ml.dantzig(A, y, delta)
    assert np.abs(w).sum() == pytest.approx(expected.fun)
    assert np.abs(B @ (A @ w - y)).max() <= delta * (1 + 1e-9)


@pytest.mark.parametrize("fraction", [1e-2, 3e-5, 1e-7, 0])
def test_nearly_collinear_states_meet_the_constraint(fraction):
    u, y, _ = narma.draw_narma(1000, seed=3)
    A = draw_line(nodes=120, alpha=0.7, beta=0.003, bias_spread=0.4, seed=3).listen(u)[200:]
    A, y = A - A.mean(axis=0), y[200:] - y[200:].mean()
    max_delta = compute_max_delta(A, y)
    w = ml.dantzig(A, y, fraction * max_delta)
    assert compute_max_delta(A, A @ w - y) <= (1.01 * fraction + 1e-8) * max_delta


def test_zero_and_maximum_delta():
    assert compute_max_delta(X, Y) == pytest.approx(4)
    assert not ml.dantzig(X, Y, 4.0001).any()
    np.testing.assert_allclose(ml.dantzig(X, Y, 0), [4, -1, 3])
    np.testing.assert_allclose(solve_least_squares(X, Y), [4, -1, 3])


def test_a_column_of_zeros_gets_no_weight():
    wide = np.insert(X, 1, 0, axis=1)
    np.testing.assert_allclose(ml.dantzig(wide, np.c_[Y, -Y], 1).T, [[3, 0, 0, 2], [-3, 0, 0, -2]])
    np.testing.assert_allclose(solve_least_squares(wide, Y), [4, 0, -1, 3], atol=1e-14)
    assert ml.dantzig(0 * X, Y, 1).tolist() == [0, 0, 0]


def test_negative_delta_and_solver_failure_raise(monkeypatch):
    with pytest.raises(ValueError, match="delta must be at least 0, got -1"):
        ml.dantzig(X, Y, -1)
    monkeypatch.setattr("mirrorlake.readout.dantzig.linprog", lambda *_, **__: OptimizeResult(success=False))
    with pytest.raises(ValueError, match="HiGHS found no weights"):
        ml.dantzig(X, Y, 1)


def test_invalid_data_raises():
    with pytest.raises(ValueError, match="y must be finite"):
        ml.dantzig(X, [1, 2, np.nan, 4], 1)
    with pytest.raises(ValueError, match="y must have one row for each row of X"):
        ml.dantzig(X.T, Y, 1)


def test_nrmse():
    assert compute_nrmse([2, 2, 2, 2], Y) == 1
    assert compute_nrmse([1, 5], [0, 4]) == 0.5
    with pytest.raises(ValueError, match="target must vary"):
        compute_nrmse([1, 2, 3], [0.1, 0.1, 0.1])
