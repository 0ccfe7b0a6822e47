"""Synthetic analyses on which every claim holds, and for each claim a change that must flip it."""

import numpy as np
import pytest
import xarray as xr

from mirrorlake.analysis.flynn_claims import check_claims
from mirrorlake.analysis.outcome import Outcome

KAPPA = np.array([0, 0.1, 0.2, 0.48, 0.5, 0.9, 1])
RHO = np.array([1.6, 1.7, 1.72, 1.75, 1.78, 2.2])


def make_analysis(key, values, square, passes=True, signal_count=2, **others):
    passes = np.broadcast_to(np.transpose(np.atleast_2d(passes)), (len(values), signal_count)).copy()
    variables = {
        "w_linear_max": (key, np.full(len(values), 10.0)),
        **{name: (key, np.array(square, float)) for name in ("w_square_max", "w_square_median")},
        "reconstructed": ((key, "signal"), passes),
        "outcome": ((key, "signal"), np.where(passes, 0, Outcome.OFF_ATTRACTOR)),
        "distance": ((key, "signal"), np.where(passes, 0.05, 2)),
    }
    return xr.Dataset(variables | others, {key: values})


@pytest.fixture
def analyses():
    """In the order of check_claims's arguments."""
    mirrored = ("shown", "signal", "time"), [[[1.0, 2], [-1, -2]]]
    alone = make_analysis("point", [0], [1], prediction=mirrored).isel(point=0)
    result = {
        "lorenz": make_analysis("chi", [0, 2], [0, 1]),
        "shift": make_analysis("chi", [-3, 0, 1, 2], [3, 0, 1, 2]),
        "imbalance": make_analysis(
            "kappa", KAPPA, [0.085, 0.05, 0.028, 0.001, 0, 0.05, 0.08], KAPPA % 1 > 0,
            multifunctional_range=("end", [0.1, 0.9]),
        ),
        "overlap": make_analysis("chi", [0, 8], [0, 1]),
        "small_rho": make_analysis("point", [0], [0], False).isel(point=0),
        "four": make_analysis("delta", [0, 5], [0, 1], signal_count=4),
        "circle": make_analysis(
            "rho", RHO, 0.01 * (RHO > 1.71), RHO < 2, 1, rho_s=1.72, rho_c=1.78,
            lyapunov=(("rho", "signal", "exponent"), 0.3 * (RHO > 1.77)[:, None, None]),
            asymmetry=(("rho", "signal"), 0.1 * (RHO > 1.71)[:, None]),
        ),
        "linear": alone.copy(deep=True),
        "square": alone.assign(reconstructed=("signal", [True, False])).copy(deep=True),
    }  # fmt: skip
    return {name: x.copy(deep=True) for name, x in result.items()}


def compute_rows(analyses):
    return {row.claim: row for row in check_claims(*(x.expand_dims("draw") for x in analyses.values()))}


def find_row(analyses, text):
    (row,) = (row for claim, row in compute_rows(analyses).items() if text in f"{claim}$")
    return row


# A part of the claim's text, whose end is $, then the analysis, variable, index and value that contradict it.
FLIPS = [
    ("the mirror of a prediction", "linear", "prediction", (0, 1, 1), -2.001),
    ("also has its mirror", "linear", "reconstructed", 1, False),
    ("destroy that mirror", "square", "reconstructed", 1, True),
    ("destroy that mirror", "square", "reconstructed", 0, False),
    *(
        flip
        for figure, name in (("Fig 1", "lorenz"), ("Fig 5", "overlap"), ("Fig 6", "four"))
        for flip in (
            (f"{figure}(a)", name, "reconstructed", (0, -1), False),
            (f"{figure}(b)", name, "w_square_max", 0, 1e-4),
            (f"{figure}(c)", name, "reconstructed", (1, 0), False),
            (f"{figure}(d)", name, "w_square_max", 1, 0.005),
        )
    ),
    ("= 0 at χ = 0", "shift", "w_square_max", 1, 1e-4),
    ("grows with", "shift", "w_square_median", 0, 0.5),
    ("grows with", "shift", "w_square_median", ..., 0),
    ("and only there", "imbalance", "w_square_max", 3, 0),
    ("and only there", "imbalance", "w_square_max", 4, 1),
    ("range of κ", "imbalance", "multifunctional_range", 0, 0.2),
    ("range of κ", "imbalance", "multifunctional_range", ..., np.nan),
    ("Fig 4: median abs W⁽²⁾ at κ = 0.2", "imbalance", "w_square_median", 2, 0.04),
    ("the factor", "imbalance", "w_square_median", 2, 0),
    ("at κ = 0.48", "imbalance", "w_square_median", 3, 0.0021),
    ("Fig 4: median abs W⁽²⁾ at κ = 0$", "imbalance", "w_square_median", 0, 0.101),
    ("Section IV B", "small_rho", "reconstructed", ..., True),
    ("Section IV B", "overlap", "reconstructed", 0, False),
    ("Section IV B", "lorenz", "reconstructed", 0, False),
    ("for ρ < 1.715", "circle", "w_square_max", 1, 1e-3),
    ("for ρ < 1.715", "circle", "lyapunov", 1, -0.02),
    ("ρ_s, where", "circle", "rho_s", ..., 1.7),
    ("ρ_c, where", "circle", "rho_c", ..., np.nan),
    ("before chaos", "circle", "rho_s", ..., 1.78),
    ("Eq. (29)", "circle", "asymmetry", 1, 0.01),
    ("Eq. (29)", "circle", "asymmetry", ..., 0),
    ("at ρ = 1.6", "circle", "reconstructed", 0, False),
    ("at ρ = 1.75", "circle", "w_square_max", 3, 0),
    ("at ρ = 2.2", "circle", "lyapunov", 5, 0),
    ("at ρ = 2.2", "circle", "reconstructed", 5, True),
]


def test_every_claim_holds_on_the_papers_values_and_has_a_flip(analyses):
    rows = compute_rows(analyses)
    assert [row.verdict for row in rows.values()] == ["reproduced"] * 32
    assert {find_row(analyses, text).claim for text in {flip[0] for flip in FLIPS}} == rows.keys()


@pytest.mark.parametrize(("text", "name", "variable", "index", "value"), FLIPS)
def test_contradicting_data_flip_the_verdict_and_change_the_text(
    analyses, text, name, variable, index, value
):
    before = find_row(analyses, text)
    analyses[name][variable].values[index] = value
    after = find_row(analyses, text)
    assert after.verdict == "differs"
    assert after.measured != before.measured


@pytest.mark.parametrize(
    "remove", [lambda x: x.drop_vars(list(x)), lambda x: x * np.nan], ids=["absent", "NaN"]
)
def test_claims_without_their_variables_stay_as_undecided_rows(analyses, remove):
    analyses = {name: remove(x).assign(unrelated=0) for name, x in analyses.items()}
    rows = compute_rows(analyses).values()
    assert [row.verdict for row in rows] == ["undecided"] * 32
    assert find_row(analyses, "Fig 1(b)").measured == "not computed: the analysis has no w_square_max"


@pytest.mark.parametrize(
    ("text", "name", "indices", "missing"),
    [
        ("Fig 1(a)", "lorenz", {"chi": [1]}, "chi = 0"),
        ("Fig 6(d)", "four", {"delta": [0]}, "delta other than 0"),
        ("and only there", "imbalance", {"kappa": [4]}, "kappa other than 0.5"),
        ("range of κ", "imbalance", {"kappa": [2, 4]}, "sweep of kappa that spans 0.1 to 0.9"),
        ("ρ_c, where", "circle", {"rho": [0, 1]}, "sweep of rho that spans 1.77 to 1.79"),
    ],
)
def test_a_missing_sweep_point_is_named(analyses, text, name, indices, missing):
    row = find_row(analyses | {name: analyses[name].isel(indices)}, text)
    assert (row.verdict, row.measured) == ("undecided", f"not computed: the analysis has no {missing}")


@pytest.mark.parametrize(
    ("text", "name", "index"),
    [
        ("destroy that mirror", "square", 1),
        ("Fig 1(a)", "lorenz", 0),
        ("range of κ", "imbalance", 0),
        ("Section IV B", "small_rho", ...),
        ("at ρ = 2.2", "circle", 5),
    ],
)
def test_a_short_run_is_no_evidence_of_failure(analyses, text, name, index):
    analyses[name]["reconstructed"].values[index] = False
    analyses[name]["outcome"].values[index] = Outcome.TOO_SHORT
    row = find_row(analyses, text)
    assert row.verdict == "undecided"
    assert "too short to judge" in row.measured
