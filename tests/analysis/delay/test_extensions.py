"""The delayed input and output feedback."""

import numpy as np
import pytest
import yaml
from project import ROOT

import mirrorlake as ml
from mirrorlake.analysis.delay.driving import DrivenLine
from mirrorlake.analysis.delay.tasks import build_narma_problem
from mirrorlake.analysis.delay.training import train_regression
from mirrorlake.config.delay import Narma
from mirrorlake.config.delay_batches import DelayBatches
from mirrorlake.delay.states import view_states

U = np.random.default_rng(0).normal(size=(320, 2))
Y = np.column_stack([np.convolve(U[:, 0], 0.8 ** np.arange(30))[:320], 5 + U[:, 1] * np.roll(U[:, 0], 3)])
TRAIN = slice(30, 180)  # Of the first 300 rows.


def run_reference_loop(model, lag, gain, forced_row_count):
    """The extended line step by step, with the target as feedback after each of the first rows."""
    u, line = (U - U[TRAIN].mean(axis=0)) / U[TRAIN].std(axis=0), model.line
    s, outputs, y = [0.0] * line.nodes, [], Y[TRAIN].mean(axis=0)
    for t in range(len(u)):
        sample = [*u[t], *(u[t - lag] if t >= lag else [0, 0])]
        if gain:
            sample += list(gain * (y - Y[TRAIN].mean(axis=0)) / Y[TRAIN].std(axis=0))
        for mask, bias in zip(line.mask, line.bias, strict=True):
            s.append(np.tanh(line.alpha * s[-line.nodes] + line.beta * mask @ sample + bias))
        outputs.append(s[: -line.nodes - 1 : -1] @ model.w + model.c)
        y = Y[t] if t < forced_row_count else outputs[-1]
    return np.array(outputs)


@pytest.mark.parametrize(("gain", "hold"), [(0, 0), (0.5, 0), (0.5, 4), (0.5, 31)])
def test_the_outputs_are_those_of_a_plain_loop(gain, hold):
    model = ml.train_delay_line(
        U[:300], Y[:300], nodes=15, hold=hold, ridge=0.01, input_lag=3, output_feedback=gain
    )
    np.testing.assert_allclose(model.y, run_reference_loop(model, 3, gain, 180)[240:300], atol=1e-10)
    forced = run_reference_loop(model, 3, gain, 300)
    np.testing.assert_allclose(model.predict(U[300:]), forced[300:], atol=1e-10)
    # The fit has a free constant, so its residuals sum to 0 if training saw these same states.
    np.testing.assert_allclose((forced - Y)[TRAIN].mean(axis=0), 0, atol=1e-10)


def test_output_feedback_reads_no_target_after_the_training():
    other = np.vstack([Y[:180], -Y[180:300]])
    a, b = (
        ml.train_delay_line(U[:300], y, nodes=15, ridge=0.01, output_feedback=1) for y in (Y[:300], other)
    )
    np.testing.assert_array_equal(a.y, b.y)
    assert a.test < b.test


def test_a_lag_beyond_the_series_raises():
    with pytest.raises(ValueError, match="input_lag must be less than the 320 samples, got 320"):
        ml.train_delay_line(U, Y, input_lag=320)


def test_output_feedback_reaches_a_median_narma_error_of_six_hundredths():
    example = yaml.safe_load((ROOT / "config/examples/narma_extensions.yaml").read_text(encoding="utf-8"))
    stages, errors = (
        DelayBatches(narma := Narma(**example["experiments"]["narma_feedback"], seed=2)).entries,
        [],
    )
    for signals, line in zip(stages["signals"]["0"], stages["listening"]["0"], strict=True):
        driven = DrivenLine(problem := build_narma_problem(**vars(signals.spec)), line.spec)
        x = view_states(driven.compute_sequences(), 400, driven.line.hold)
        errors.append(
            train_regression(problem, x, "ridge", narma.ridge, run_loop=driven.predict_held_out)["test"]
        )
    assert (len(errors), driven.line.nodes) == (10, 400)
    assert np.median(errors) <= 0.06
