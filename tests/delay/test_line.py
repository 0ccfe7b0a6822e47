import math

import numpy as np
import pandas as pd
import pytest

import mirrorlake as ml

FUNCTIONS = {
    "tanh": math.tanh,
    "sin": math.sin,
    "cos": math.cos,
    "abs": abs,
    "mackey-glass": lambda x: x / (1 + abs(x) ** 7),
}


def compute_reference_states(u, nodes, f, alpha, beta, modified=False, mask=(1.0,), bias=0.0):
    """Eq. (2.1), node by node."""
    x, states = [0.0] * nodes, []
    for sample in u:
        for m, b in zip(mask, np.broadcast_to(bias, len(mask)), strict=True):
            previous, x = x, [None, *x[:-1]]
            x[0] = f(alpha * (x if modified else previous)[-1] + beta * np.dot(m, sample) + b)
        states.append(x)
    return np.array(states)


def test_states_match_analytic_values():
    u = [2, -4, 6, 1, -6]
    states = ml.DelayLine(3, "abs", 0.5, 0.5).listen(u)
    assert states.tolist() == [[1, 0, 0], [2, 1, 0], [3, 2, 1], [1, 3, 2], [2, 1, 3]]
    assert ml.DelayLine(3, "abs", 0.5, 0.5, modified=True).listen(u)[:, 0].tolist() == [1, 2, 3.5, 1.5, 1.25]


@pytest.mark.parametrize("name", FUNCTIONS)
@pytest.mark.parametrize("compiled", [True, False])
def test_agrees_with_the_definition_around_the_vector_width(name, compiled):
    rng = np.random.default_rng(0)
    for nodes in (1, 2, 3, 7, 8, 9, 16, 17, 50):
        for length in (1, 5, 8, 61):
            u, modified = rng.normal(size=length), nodes > 1 and bool(rng.integers(2))
            line = ml.DelayLine(
                nodes, name if compiled else FUNCTIONS[name], 0.6, 0.9, modified=modified, p=7
            )
            expected = compute_reference_states(u, nodes, FUNCTIONS[name], 0.6, 0.9, modified)
            np.testing.assert_allclose(line.listen(u), expected, rtol=0, atol=1e-12)


@pytest.mark.parametrize("f", ["tanh", np.tanh])
@pytest.mark.parametrize("hold", [1, 3, 11, 12, 30])
def test_mask_and_bias(f, hold):
    rng = np.random.default_rng(hold)
    u, mask = rng.normal(size=(2, 20)), rng.normal(size=hold)
    for bias in (0.3, rng.normal(size=hold)):
        expected = [compute_reference_states(row, 12, math.tanh, 0.8, 0.4, mask=mask, bias=bias) for row in u]
        states = ml.DelayLine(12, f, 0.8, 0.4, mask=mask, bias=bias).listen_many(u)
        np.testing.assert_allclose(states, expected, rtol=0, atol=1e-14)


@pytest.mark.parametrize("f", ["tanh", np.tanh])
@pytest.mark.parametrize("hold", [1, 11, 30])
def test_each_input_variable_has_its_own_mask(f, hold):
    rng = np.random.default_rng(hold)
    u, mask, bias = rng.normal(size=(20, 3)), rng.normal(size=(hold, 3)), rng.normal(size=hold)
    line = ml.DelayLine(12, f, 0.8, 0.4, mask=mask, bias=bias)
    expected = compute_reference_states(u, 12, math.tanh, 0.8, 0.4, mask=mask, bias=bias)
    np.testing.assert_allclose(line.listen(u), expected, rtol=0, atol=1e-14)
    np.testing.assert_array_equal(
        line.listen_many([u[:5], u])[0], line.listen(u * (np.arange(20) < 5)[:, None])
    )
    np.testing.assert_array_equal(line.listen_many(u[None])[0], line.listen(u))


def test_the_bounds_hold_for_several_variables_and_are_attained():
    # Without feedback, y(t) = 3 u₁(t) − 4 u₂(t) for small inputs, whose gain is 5.
    line, d = ml.DelayLine(1, "tanh", 0, 1, mask=[[3, -4]]), 1e-6 * np.array([[0.6, -0.8]])
    assert line.gain_bound([1]) == pytest.approx(5)
    np.testing.assert_allclose([line.output(d, [1]), line.instant_bound([1], d)], 5e-6)
    assert ml.DelayLine(1, "tanh", 0, 1, mask=np.diag([3, 4])).gain_bound([1]) == pytest.approx(4)


@pytest.mark.parametrize("f", ["tanh", np.tanh])
@pytest.mark.parametrize("modified", [False, True])
def test_listening_continues_from_a_state(f, modified):
    u, line = np.sin(np.arange(30)), ml.DelayLine(11, f, modified=modified, mask=[1, -2, 3])
    np.testing.assert_array_equal(line.listen(u[20:], start=line.listen(u)[19]), line.listen(u)[20:])
    with pytest.raises(ValueError, match="start must have one value for each of 11 nodes, got 2"):
        line.listen(u, start=[0, 0])


def test_short_inputs_are_extended_by_zeros():
    line = ml.DelayLine(3)
    states = line.listen_many([[1, 2], [3, 4, 5, 6, 7], pd.Series([8.0])])
    for actual, u in zip(states, ([1, 2, 0, 0, 0], [3, 4, 5, 6, 7], [8, 0, 0, 0, 0]), strict=True):
        np.testing.assert_array_equal(actual, line.listen(u))


def test_tanh_is_exactly_odd_and_takes_a_column():
    u, line = np.random.default_rng(0).normal(size=100), ml.DelayLine(9)
    np.testing.assert_array_equal(line.listen(-u), -line.listen(pd.DataFrame({"u": u})))


def test_the_states_are_a_view_of_one_sequence():
    u, w, line = np.sin(np.arange(200)), np.arange(50), ml.DelayLine(50)
    states = line.listen(u)
    assert np.shares_memory(states[100, :1], states[149, 49:])
    np.testing.assert_allclose(line.output(u, w), states.copy() @ w, atol=1e-12)
    with pytest.raises(ValueError, match="read-only"):
        states[0, 0] = 1


def test_mask_is_copied():
    mask = np.ones(2)
    line = ml.DelayLine(2, "abs", mask=mask)
    mask[:] = 5
    assert line.listen([2]).tolist() == [[1, 1]]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"nodes": 0}, "nodes must be at least 1, got 0"),
        ({"nodes": 1, "modified": True}, "nodes must be at least 2"),
        ({"f": "relu"}, "f must be a function or one of tanh.*'relu'"),
        ({"f": np.sum}, "f must return one real number for each"),
        ({"f": lambda x: np.sin(3 * x), "lipschitz": 1}, "lipschitz must be at least f's slope, 2.99"),
        ({"lipschitz": 2}, "lipschitz applies only to a callable"),
        ({"alpha": -0.1}, "alpha must be at least 0, got -0.1"),
        ({"beta": math.nan}, "beta must be a finite number"),
        ({"mask": [1, 2], "bias": [1, 2, 3]}, "bias must have length 1 or that of mask"),
        ({"bias": math.nan}, "bias must be finite"),
    ],
)
def test_invalid_settings_raise(settings, message):
    with pytest.raises(ValueError, match=message):
        ml.DelayLine(**{"nodes": 3, **settings})


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ml.DelayLine(3).listen([1, math.nan]), r"u must be finite, got nan at index \[1\]"),
        (lambda: ml.DelayLine(3).listen([]), "u must not be empty"),
        (lambda: ml.DelayLine(3).listen(np.ones((4, 2))), "listen_many"),
        (lambda: ml.DelayLine(3).listen_many([[1], [2, math.inf]]), r"inputs\[1\] must be finite"),
        (lambda: ml.DelayLine(3, mask=[[1, 2]]).listen([1, 2]), r"u must have 2 variable.*shape \(2,\)"),
        (lambda: ml.DelayLine(3, mask=[[1, 2]]).listen_many(np.ones((4, 2))), "must have 2 variable.*got 1"),
        (lambda: ml.DelayLine(3).listen_many([[1], [[1, 2]]]), r"inputs\[1\] must have the variables"),
        (lambda: ml.DelayLine(3).listen_many([]), "at least one series"),
        (
            lambda: ml.DelayLine(1, "abs", 10).listen(np.ones(400)),
            r"5.56e\+100 at t = 102: the line diverges",
        ),
        (lambda: ml.DelayLine(2, np.sqrt).listen([1, 1, -9]), "nan at t = 3"),
        (lambda: ml.DelayLine(3, mask=np.ones(10**5)).listen(np.ones(10**5)), "at most 1,000,000,000 steps"),
    ],
)
def test_invalid_inputs_raise(call, message):
    with pytest.raises(ValueError, match=message):
        call()
