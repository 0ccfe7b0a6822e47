import pickle

import numpy as np
import pandas as pd
import pytest
import xarray as xr

import mirrorlake as ml
from mirrorlake.signals.circle import generate_circle

LORENZ, OTHER = (ml.trajectory("lorenz", 100, seed=seed, transient=30) for seed in (0, 1))
CIRCLE = generate_circle(10001, 0.01)
NOISE = np.random.default_rng(0).standard_normal(LORENZ.shape)
UNITS = np.array([1, 1, 100])


def replace_end(u, count, values):
    return np.vstack([u[:-count], np.broadcast_to(values, u[-count:].shape)])


def generate_lorenz_96(size, seed):
    def evaluate_field(_, x):
        return (np.roll(x, -1) - np.roll(x, 2)) * np.roll(x, 1) - x + 8

    return ml.trajectory(evaluate_field, 100, 0.04, np.random.default_rng(seed).normal(size=size), step=0.04)


# Lorenz's shortest periodic orbit lies on the attractor. Its period is 1.5587.
CYCLE = ml.trajectory("lorenz", 1.55, start=[-13.7636106821, -19.5787519425, 27], transient=0)
WRONG = {
    "shuffled": (np.random.default_rng(0).permutation(OTHER), LORENZ, "wrong speed"),
    "reversed": (OTHER[::-1], LORENZ, "wrong direction"),
    "x reversed": (OTHER[::-1, 0], LORENZ[:, 0], "wrong direction"),
    "three times as fast": (OTHER[::3], LORENZ, "wrong speed"),
    "frozen from halfway": (replace_end(OTHER, 5000, OTHER[5000]), LORENZ, "stalled"),
    "frozen in the last 3 %": (replace_end(OTHER, 300, OTHER[-300]), LORENZ, "stalled"),
    "1e6 in the last 70 steps": (replace_end(OTHER, 70, 1e6), LORENZ, "out of range"),
    "late jump to the mirror": (replace_end(OTHER, 1000, -OTHER[-1000:]), LORENZ, "out of range"),
    "fixed point": (np.tile(LORENZ[500], (10000, 1)), LORENZ, "stalled"),
    "cycle": (np.tile(CYCLE, (60, 1)), LORENZ, "periodic"),
    "late cycle": (replace_end(OTHER, 3120, np.tile(CYCLE, (20, 1))), LORENZ, "periodic"),
    "chaos for a cycle": (OTHER, np.tile(CYCLE, (60, 1)), "not periodic"),
    "shifted": (OTHER + np.array([0, 0, 10]), LORENZ, "off attractor"),
    "white noise for x": (8 * NOISE[:, 0], LORENZ[:, 0], "wrong speed"),
    "sine for x": (11 * np.sin(0.05 * np.arange(10001)), LORENZ[:, 0], "periodic"),
    "x and y zero, z in other units": (OTHER * [0, 0, 100], LORENZ * UNITS, "wrong amplitude"),
    "circle turning the wrong way": (generate_circle(10001, 0.01, omega=-1), CIRCLE, "wrong direction"),
    "circle five times as fast": (generate_circle(10001, 0.01, omega=5), CIRCLE, "wrong speed"),
    "circle too slow": (generate_circle(10001, 0.01, omega=0.8), CIRCLE, "wrong speed"),
    "small circle": (0.7 * CIRCLE, CIRCLE, "wrong amplitude"),
}


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_prediction_fails_with_its_reason(name):
    prediction, truth, reason = WRONG[name]
    result = ml.score(prediction, truth)
    assert (result.reconstructed, result.verdict, result.reason) == (False, "failed", reason)


RIGHT = {
    "Lorenz": (OTHER, LORENZ),
    "x alone": (OTHER[:, 0], LORENZ[:, 0]),
    "other units": (OTHER * UNITS * 1e-9 + 3, LORENZ * UNITS * 1e-9 + 3),
    "coarse samples": (OTHER[::10], LORENZ[::10]),
    "noisy truth": (OTHER, LORENZ + 3 * NOISE),
    "noisy prediction": (OTHER + 3 * NOISE, LORENZ),
    "a constant variable": (np.c_[OTHER, 7 + 1e-3 * OTHER[:, 0]], np.c_[LORENZ, np.full(10001, 7)]),
    "a constant signal": (np.full(100, 2.01), np.full(100, 2)),
    "circle": (generate_circle(3000, 0.01, 5.1, 1.02, start=1), CIRCLE),
    "noisy circle": (generate_circle(10001, 0.01, start=1), CIRCLE + NOISE[:, :2]),
}


@pytest.mark.parametrize("name", RIGHT)
def test_another_trajectory_on_the_attractor_passes(name):
    result = ml.score(*RIGHT[name])
    assert (result.reconstructed, result.verdict, result.reason) == (True, "reconstructed", "")


@pytest.mark.parametrize("size", [6, 10])
def test_lorenz_96_passes_against_itself_and_fails_reversed(size):
    u, v = generate_lorenz_96(size, 0), generate_lorenz_96(size, 1)
    assert ml.score(v, u).reconstructed
    assert ml.score(v[::-1], u).reason == "wrong direction"


def test_a_part_of_the_attractor_fails():
    """The amplitude of this quasi-periodic signal varies between 0.2 and 1.8; that of the prediction half as much."""
    t = 0.05 * np.arange(20000)
    u, u_hat = (
        (1 + depth * np.sin(0.0618 * t))[:, None] * generate_circle(20000, 0.05) for depth in (0.8, 0.3)
    )
    assert ml.score(u_hat, u).reason == "partial coverage"


@pytest.mark.parametrize(
    ("prediction", "truth"),
    [(OTHER[:500], LORENZ), (OTHER, LORENZ[:500]), (LORENZ[:3], LORENZ[:3]), (CIRCLE[:700], CIRCLE)],
)
def test_a_short_run_is_neither_a_success_nor_a_failure(prediction, truth):
    result = ml.score(prediction, truth)
    assert (result.reconstructed, result.verdict, result.reason) == (False, "undecided", "too short")


def test_labelled_columns_are_matched_by_name():
    frame = pd.DataFrame(LORENZ, columns=list("xyz"))
    array = xr.DataArray(LORENZ, {"variable": list("xyz")}, ("time", "variable"))
    expected = ml.score(LORENZ, LORENZ)
    assert expected.reconstructed
    assert ml.score(frame[list("zxy")], frame) == ml.score(array[:, [1, 2, 0]], frame) == expected
    assert not ml.score(LORENZ[:, [2, 0, 1]], frame).reconstructed
    with pytest.raises(ValueError, match="prediction must have the columns of truth"):
        ml.score(frame.set_axis(list("yxw"), axis=1), frame)


def test_a_score_is_a_tuple_of_three_that_keeps_its_reason():
    result = pickle.loads(pickle.dumps(ml.score(OTHER[::-1], LORENZ)))
    reconstructed, distance, valid_time = result
    assert result._asdict() == {"reconstructed": False, "distance": distance, "valid_time": valid_time}
    assert reconstructed is False
    assert "reason='wrong direction'" in repr(result)
