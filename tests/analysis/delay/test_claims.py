import numpy as np
import pytest

import mirrorlake as ml
from mirrorlake.analysis.delay import collisions
from mirrorlake.analysis.delay.claims import check_claims
from mirrorlake.analysis.delay.gains import compute_gain, find_worst_pair, measure_gains


@pytest.fixture(scope="module")
def theory():
    return measure_gains(
        length=60, nodes=3, alpha=0.5, beta=0.5, lengths=[1, 10], sizes=[1], alphas=[0, 0.9], pairs=3, seed=0
    )


def get_verdicts(theory):
    return {row.claim.partition(":")[0]: row.verdict for row in check_claims(theory)}


def test_each_statement_has_its_verdict(theory):
    assert get_verdicts(theory) == {
        **dict.fromkeys(["Corollary 3.4", "Theorem 3.5", "Fact 4.5"], "reproduced"),
        **dict.fromkeys(["Fact 3.3", "Question 3.7", "(4.4)", "Fact 4.4", "Remark 4.6"], "refuted"),
    }


def find_row(theory, name):
    return next(row for row in check_claims(theory) if row.claim.startswith(name))


@pytest.mark.parametrize(("factor", "expected"), [(1.01, "refuted"), (np.nan, "undecided")])
def test_theorem_3_5_depends_on_the_gains(theory, factor, expected):
    assert get_verdicts(theory.assign(worst=factor * theory["theorem"]))["Theorem 3.5"] == expected


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("Fact 4.4", "refute_fact_4_4"),
        ("(4.4)", "refute_inequality_4_4"),
        ("Remark 4.6", "refute_remark_4_6"),
    ],
)
def test_a_failed_counterexample_decides_nothing(theory, monkeypatch, name, function):
    line, u, v = getattr(collisions, function)()
    monkeypatch.setattr(collisions, function, lambda: collisions.Collision(line, u, v + 1e-6))
    row = find_row(theory, name)
    assert row.verdict == "undecided"
    assert row.measured.startswith("the counterexample fails")
    assert "one past" not in row.measured


def test_question_3_7_is_not_answered_by_an_output_without_memory(theory, monkeypatch):
    monkeypatch.setattr(ml.DelayLine, "output", lambda self, u, w: np.tanh(u))
    row = find_row(theory, "Question 3.7")
    assert row.verdict == "undecided"
    assert "no:" not in row.measured


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda x, u: x + 1e-6 * u[:, None], {"Corollary 3.4": "refuted", "Fact 4.5": "refuted"}),
        (lambda x, u: x * np.nan, dict.fromkeys(["Fact 3.3", "Corollary 3.4", "Fact 4.5"], "undecided")),
    ],
    ids=["leaking input", "NaN"],
)
def test_identities_depend_on_the_states(theory, monkeypatch, change, expected):
    listen = ml.DelayLine.listen
    monkeypatch.setattr(ml.DelayLine, "listen", lambda self, u: change(listen(self, u), u))
    assert get_verdicts(theory).items() >= expected.items()


def test_fact_3_3_holds_for_functions_that_are_zero_at_zero(theory, monkeypatch):
    monkeypatch.setattr("mirrorlake.analysis.delay.claims._FUNCTIONS", {"tanh": np.tanh, "sin": np.sin})
    assert get_verdicts(theory)["Fact 3.3"] == "reproduced"


def test_counterexamples_match_analytic_values():
    assert collisions.refute_fact_4_4().compute_last_states() == pytest.approx(
        [np.tanh(np.tanh(0.5) / 2)] * 2
    )
    assert collisions.refute_inequality_4_4().compute_last_states() == pytest.approx([0, 0], abs=1e-15)
    assert collisions.refute_remark_4_6().compute_last_states() == pytest.approx([0.9995678] * 2, abs=1e-7)


@pytest.mark.parametrize(("nodes", "M", "alpha"), [(3, 10, 0.5), (10, 100, 0.5), (4, 50, 0.9)])
def test_the_worst_pair_reaches_the_top_singular_value(nodes, M, alpha):
    line, w = ml.DelayLine(nodes, "tanh", alpha, 0.5), np.full(nodes, 1 / nodes)
    T = sum(weight * np.eye(M, k=-k) for k, weight in enumerate(w))
    expected = 0.5 * np.linalg.norm(T @ np.linalg.inv(np.eye(M) - alpha * np.eye(M, k=-nodes)), 2)
    assert compute_gain(line, w, *find_worst_pair(line, w, M, np.random.default_rng(0))) == pytest.approx(
        expected, rel=1e-4
    )


def test_abs_with_signed_weights_exceeds_the_linear_gain_and_approaches_the_bound():
    line, w = ml.DelayLine(3, "abs", 0.5, 1), np.array([1.0, -1, 1])
    z = np.exp(1j * np.linspace(0, np.pi, 2001))
    linear = np.abs((1 - z + z**2) / (1 - 0.5 * z**3)).max()
    actual = compute_gain(line, w, *find_worst_pair(line, w, 300, np.random.default_rng(0)))
    assert linear < 4.1 < 5.9 < actual <= line.gain_bound(w) == 6


def test_scans_respect_the_proven_bounds():
    data = collisions.compute_collisions(21)
    assert not (data["instant_found"] < data["instant_bound"]).any()
    assert (data["window_found"] >= data["window_bound"]).all()
    assert (data["sine_reach"] <= data["sine_alpha"] + data["sine_beta"] + 1e-15).all()
    assert data["shift_gap"].sel(shift=1).values == pytest.approx([0, 1.6], abs=0.02)
