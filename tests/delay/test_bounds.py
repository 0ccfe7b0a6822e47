import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mirrorlake as ml
from mirrorlake.delay import bounds, lower_bounds

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)
ROUNDING = 1e-12
# Each f with its Lipschitz constant, derived analytically.
NODES = [
    ({"f": "tanh"}, 1),
    ({"f": "sin"}, 1),
    ({"f": "cos"}, 1),
    ({"f": "abs"}, 1),
    ({"f": "mackey-glass", "p": 10}, 81 / 40),
    ({"f": lambda x: np.sin(3 * x), "lipschitz": 3}, 3),
]


@st.composite
def draw_cases(draw, max_q):
    """A line, signed weights and two inputs, whose difference is noise, a constant, or of one frequency."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    (f, L), nodes, M = draw(st.sampled_from(NODES)), draw(st.integers(1, 10)), draw(st.integers(1, 80))
    line = ml.DelayLine(
        nodes,
        alpha=draw(st.floats(0, max_q)) / L,
        beta=draw(st.floats(0.01, 2)),
        modified=nodes > 1 and draw(st.booleans()),
        mask=draw(st.sampled_from([None, None, rng.normal(size=3)])),
        bias=draw(st.sampled_from([0, 1.1])),
        **f,
    )
    w = draw(st.sampled_from([rng.normal(size=nodes), np.ones(nodes), (-1.0) ** np.arange(nodes)]))
    v = draw(st.sampled_from([0, 0.3, 5])) * rng.normal(size=M)
    shape = draw(st.sampled_from([rng.normal(size=M), np.ones(M), np.cos(np.pi * np.arange(M))]))
    d = draw(st.sampled_from([1e-4, 1])) * shape
    return line, w, d, line.output(v + d, w) - line.output(v, w)


@seeded
@given(draw_cases(0.99))
def test_gain_bound_holds(case):
    line, w, d, change = case
    assert np.linalg.norm(change) <= line.gain_bound(w) * np.linalg.norm(d) + ROUNDING


@seeded
@given(draw_cases(0.707))
def test_theorem_holds_and_follows_from_the_gain_bound(case):
    line, w, d, change = case
    assert np.linalg.norm(change) <= line.theorem_bound(w, len(d)) * np.linalg.norm(d) + ROUNDING
    assert line.gain_bound(w) <= line.theorem_bound(w, 1)


@seeded
@given(draw_cases(1.05))
def test_instant_bound_holds(case):
    line, w, d, change = case
    assert (np.abs(change) <= line.instant_bound(w, d) * (1 + 1e-9) + ROUNDING).all()


def test_instant_bound_is_the_double_sum():
    line, w, d = ml.DelayLine(2, "sin", 0.5, 0.25), [1, -3], [1, 0, -2, 0, 0]
    assert line.instant_bound(w, d).tolist() == [0.25, 0.75, 0.625, 1.875, 0.3125]


@seeded
@given(st.integers(0, 2**32), st.integers(1, 4), st.floats(0.01, 0.99), st.floats(0.01, 0.99))
def test_lower_bounds_hold(seed, nodes, alpha, beta):
    rng = np.random.default_rng(seed)
    u, v = np.clip(rng.normal(size=(2, 40)) * 2, -1, 1)
    s_u, s_v = ml.DelayLine(nodes, "tanh", alpha, beta).listen_many([u, v])[:, :, 0]
    assert np.linalg.norm(s_u - s_v) >= lower_bounds.compute_window_bound(alpha, beta, 1) * np.linalg.norm(
        u - v
    )
    alpha *= beta / 2
    s_u, s_v = ml.DelayLine(nodes, "tanh", alpha, beta).listen_many([u, v])[:, :, 0]
    is_distant = np.abs(u - v) >= 1
    assert (np.abs(s_u - s_v) >= lower_bounds.compute_instant_bound(alpha, beta, 1) * np.abs(u - v))[
        is_distant
    ].all()


@pytest.mark.parametrize("n", [1, 2, 7, 3000])
def test_peak_response_is_a_tight_upper_bound(n):
    # abs W peaks within a lobe's width of θ, which lies between the points of any FFT.
    k, theta = np.arange(n), 1.2345678
    w = np.cos(k * theta)
    near = np.linspace(0, np.pi, 20001) if n < 100 else theta + np.linspace(-1, 1, 401) / n
    true = np.abs(np.exp(1j * np.outer(near, k)) @ w).max()
    assert true - 1e-15 <= bounds.compute_peak_response(w) <= 1.0025 * true


@pytest.mark.parametrize(
    ("N", "M", "alpha", "C"), [(2, 10, 0.5, 3.536), (9, 100, 0.5, 11.18), (49, 1000, 0.7, 158.9)]
)
def test_the_theorems_constant(N, M, alpha, C):
    line, w = ml.DelayLine(N + 1, "tanh", alpha, 0.5), np.full(N + 1, 1 / (N + 1))
    assert line.theorem_bound(w, M) == pytest.approx(C, rel=3e-4)
    assert line.gain_bound(w) == pytest.approx(0.5 / (1 - alpha))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ml.DelayLine(1, alpha=1).gain_bound([1]), "needs alpha·L < 1, got alpha·L = 1"),
        (lambda: ml.DelayLine(1, "mackey-glass", p=10).gain_bound([1]), "got alpha·L = 1.0125"),
        (lambda: ml.DelayLine(1, alpha=0.5**0.5).theorem_bound([1], 5), "needs alpha·L < 1/√2"),
        (lambda: ml.DelayLine(1, np.sin).instant_bound([1], [1]), "lipschitz must be given"),
        (lambda: ml.DelayLine(3).gain_bound([1, 2]), "w must have one weight for each of 3 nodes, got 2"),
        (lambda: lower_bounds.compute_instant_bound(0.25, 0.5, 1), "needs beta > 2·alpha"),
    ],
)
def test_violated_hypothesis_raises(call, message):
    with pytest.raises(ValueError, match=message):
        call()
