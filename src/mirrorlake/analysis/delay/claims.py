"""DiMarco's statements, checked numerically. docs/delay-proofs.md proves the corrected versions."""

import itertools

import numpy as np
import xarray as xr

from mirrorlake.analysis.claim import Claim, Verdict
from mirrorlake.analysis.delay import collisions
from mirrorlake.delay.line import DelayLine

ROUNDING = 1e-12
_EQUAL = f"equal means within {ROUNDING:g}"
_FUNCTIONS = {"tanh": np.tanh, "sin": np.sin, "cos": np.cos, "abs": np.abs}


def check_claims(theory: xr.Dataset) -> list[Claim]:
    """One row for each statement, in the paper's order. `theory` holds the measured gains."""
    return [
        *_check_first_lap(),
        _check_theorem(theory),
        _check_question(),
        _check_lower_bound(),
        _check_injectivity(),
        _check_periodicity(),
        _check_sine(),
    ]


def _make_claim(claim: str, paper: str, measured: str, verdict: Verdict, tolerance: str = _EQUAL) -> Claim:
    return Claim(claim, paper, measured, verdict, tolerance, "DiMarco 2015")


def _judge_bound(value: float, maximum: float = ROUNDING) -> Verdict:
    return "refuted" if value > maximum else "reproduced" if value <= maximum else "undecided"


def _judge_counterexample(description: str, is_valid: object) -> tuple[str, Verdict]:
    """A counterexample that fails is no evidence for the statement."""
    return (description, "refuted") if is_valid else (f"the counterexample fails: {description}", "undecided")


def _check_first_lap() -> list[Claim]:
    """Fact 3.3 and Corollary 3.4, for four f and N from 1 to 12."""
    rng = np.random.default_rng(0)
    start_errors: dict[str, float] = {}
    later_error = corollary = 0.0
    for (name, f), N in itertools.product(_FUNCTIONS.items(), range(1, 13)):
        line, u = DelayLine(N + 1, name, *rng.uniform(0.05, 0.95, 2)), rng.normal(size=2 * N)
        x = np.vstack([np.zeros(N + 1), line.listen(u)])  # Row t is x(t), from t = 0.
        first = f(line.beta * np.append(0, u[:N]))
        start_errors[name] = np.maximum(start_errors.get(name, 0), abs(x[N, N] - first[0]))
        later_error = np.abs(np.r_[x[: N + 1, N], x[N + 1 :, N] - first[1:]]).max(initial=later_error)
        corollary = np.abs(x[1 : N + 1, 0] - first[1:]).max(initial=corollary)
    worst = max(start_errors, key=start_errors.__getitem__)
    return [
        _make_claim(
            "Fact 3.3: the last node is empty, and then repeats the first lap",
            "x_N(t) = 0 and x_N(N + t) = f(βu(t)) for 0 ≤ t ≤ N",
            f"off by {start_errors[worst]:.3g} at t = 0 for f = {worst}; by at most {later_error:.1e} for t ≥ 1",
            _judge_bound(np.maximum(start_errors[worst], later_error)),
        ),
        _make_claim(
            "Corollary 3.4: the first lap has no feedback",
            "x_0(t) = f(βu(t)) for 1 ≤ t ≤ N",
            f"off by at most {corollary:.1e}, for {', '.join(_FUNCTIONS)} and N from 1 to 12",
            _judge_bound(corollary),
        ),
    ]


def _check_theorem(theory: xr.Dataset) -> Claim:
    largest = np.maximum(theory["worst"].values, theory["random_most"].values)
    ratio = (largest / theory["theorem"].values)[theory["theorem"].notnull().values]
    maximum = ratio.max() if ratio.size else np.nan
    return _make_claim(
        "Theorem 3.5: the output is Lipschitz in the input",
        "‖y_u − y_v‖ ≤ C‖u − v‖ if αL < 1/√2",
        f"over {ratio.size} lines the gain reaches {maximum:.3f} of C, "
        f"and {(largest / theory['sharp'].values).max():.4f} of the sharp bound"
        if np.isfinite(maximum)
        else "not computed: the analysis has no gains for αL < 1/√2",
        _judge_bound(maximum, 1),
        "no gain above C",
    )


def _check_question() -> Claim:
    line, w, u, v = DelayLine(2, "tanh", 0.5, 0.5), [0, 1], np.array([1.0, 0]), np.zeros(2)
    change = abs(line.output(u, w) - line.output(v, w))[-1]
    description = f"for tanh, |y_u(2) − y_v(2)| = {change:.6f} while |u(2) − v(2)| = {abs(u - v)[-1]:g}"
    is_valid = bool(change > ROUNDING)
    return _make_claim(
        "Question 3.7: is the output Lipschitz at each instant?",
        "asks for C with |y_u(t) − y_v(t)| ≤ C|u(t) − v(t)|",
        *_judge_counterexample("no: " * is_valid + description, is_valid),
    )


def _check_collision(pair: collisions.Collision, min_distance: float) -> tuple[str, bool]:
    """A description, and whether inputs whose last samples differ by over `min_distance` end in one state."""
    x, d, t = pair.compute_last_states(), abs(pair.u[-1] - pair.v[-1]), len(pair.u)
    gap = abs(x[0] - x[1])
    description = f"for {pair.line.f}, |u({t}) − v({t})| = {d:.4f} while the states differ by {gap:.1e}"
    return description, gap <= ROUNDING and d > min_distance


def _check_lower_bound() -> Claim:
    return _make_claim(
        "(4.4): distant inputs give distant states",
        "hopes for C > 0 with |x_u(t) − x_v(t)| ≥ C|u(t) − v(t)| if |u(t) − v(t)| ≥ 1",
        *_judge_counterexample(*_check_collision(collisions.refute_inequality_4_4(), 1)),
    )


def _check_injectivity() -> Claim:
    return _make_claim(
        "Fact 4.4: an injective f keeps inputs apart",
        "u(t) ≠ v(t) implies x_u(t) ≠ x_v(t)",
        *_judge_counterexample(*_check_collision(collisions.refute_fact_4_4(), 1e-3)),
    )


def _check_periodicity() -> Claim:
    rng, gap = np.random.default_rng(0), 0.0
    for f, nodes in itertools.product(("sin", "cos"), range(1, 13)):
        line, u = DelayLine(nodes, f, *rng.uniform(0.05, 0.95, 2)), rng.normal(size=100)
        gap = np.abs(line.listen(u) - line.listen(u - 2 * np.pi / line.beta)).max(initial=gap)
    return _make_claim(
        "Fact 4.5: a periodic f cannot see a shift by P/β",
        "v = u − P/β at all times implies x_u = x_v",
        f"the states differ by at most {gap:.1e}, for sin, cos and N from 1 to 12",
        _judge_bound(gap),
    )


def _check_sine() -> Claim:
    pair = collisions.refute_remark_4_6()
    description, collides = _check_collision(pair, 1e-3)
    norm = np.linalg.norm([pair.u, pair.v], axis=1).max()
    has_one_past = np.array_equal(pair.u[:-1], pair.v[:-1])
    description += f", with {'one past' if has_one_past else 'two pasts'} and norms of at most {norm:.4f}"
    return _make_claim(
        "Remark 4.6: normalised inputs keep sin injective",
        "‖u‖₂ ≤ 1 avoids collisions",
        *_judge_counterexample(description, collides and has_one_past and norm <= 1),
    )
