import itertools

import numpy as np
import pytest
import xarray as xr

from mirrorlake.publish import outliers
from mirrorlake.publish.compare import compare_plain


def is_accepted(archived, replicas, dimensions=()):
    variables = ({"x": xr.Variable(dimensions, x)} for x in itertools.chain([archived], replicas))
    return not outliers.find_outliers(next(variables), next(variables), 1e-6, variables)


def repeat_calls(function):
    return (function() for _ in itertools.count())


@pytest.mark.parametrize(
    "draw_value",
    [
        lambda rng: rng.standard_cauchy(),
        lambda rng: rng.normal(1, 0.1) + 50 * (rng.random() < 0.1),  # A rare escape.
        lambda rng: rng.random() < 0.1,
    ],
)
def test_the_false_alarm_rate_is_within_its_bound(monkeypatch, draw_value):
    monkeypatch.setattr(outliers, "MAX_REPLICAS", 12)
    values = repeat_calls(lambda rng=np.random.default_rng(0): draw_value(rng))  # noqa: B008
    assert 0 < np.mean([not is_accepted(next(values), values) for _ in range(500)]) <= 1 / 13


def test_a_value_far_from_chaotic_replicas_is_refused():
    values = repeat_calls(np.random.default_rng(0).standard_normal)
    assert is_accepted(4.0, values)
    assert not is_accepted(12.0, values)


def test_stable_replicas_end_the_test_early():
    values = iter(np.ones(100))
    assert not is_accepted(1.00001, values)
    assert len(list(values)) > 80


def test_the_early_rows_of_a_chaotic_run_are_held_tightly():
    rng = np.random.default_rng(0)
    runs = repeat_calls(lambda: 1 + np.logspace(-12, 0, 50) * rng.normal(size=50))
    assert is_accepted(next(runs), runs, "time")
    assert not is_accepted(next(runs) + 1e-4, runs, "time")


@pytest.mark.parametrize(("archived", "other"), [(np.nan, 1.0), (1.0, np.nan), (2, 3), ("no", "yes")])
def test_nan_integers_and_text_must_occur_in_a_replica(archived, other):
    assert not is_accepted(archived, [other] * 3)
    assert is_accepted(archived, [other, other, archived])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("off by 2.2e-16, gain 0.109,reproduced", True),
        ("off by 0.0e+00, gain 0.110,reproduced", False),
        ("off by 0.0e+00, gain 0.109,refuted", False),
        ("off by 0.0e+00, gain 0.109 0.109,reproduced", False),
    ],
)
def test_a_table_may_differ_only_by_rounding_errors(tmp_path, text, expected):
    (tmp_path / "a.csv").write_text(text)
    (tmp_path / "b.csv").write_text("off by 0.0e+00, gain 0.109,reproduced")
    assert (not compare_plain(tmp_path / "a.csv", tmp_path / "b.csv")) == expected
