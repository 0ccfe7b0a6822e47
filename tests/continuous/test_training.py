import numpy as np
import pytest
import reference

import mirrorlake as ml
from mirrorlake.continuous.listening import TrainingJob, accumulate_sums
from mirrorlake.readout.features import Features
from mirrorlake.readout.sums import BLOCK_ROWS

pytestmark = pytest.mark.filterwarnings("ignore:.*(does not forget|fewer than the)")

LORENZ = ml.trajectory("lorenz", 12, transient=5)
RESERVOIR = ml.Reservoir.random(61, 3, 0.2, rho=0.8, sigma=0.1, gamma=10)


@pytest.mark.parametrize(
    ("features", "bias", "t_listen"), [("square", False, 1), ("linear", True, 0), ("square", True, 0.075)]
)
def test_the_readout_is_the_ridge_solution(features, bias, t_listen):
    signals, weights, first = [LORENZ, 2 - LORENZ[:777]], [0.3, 0.9], int(np.ceil(t_listen / 0.01))
    model = ml.train(RESERVOIR, signals, 0.01, t_listen, 1e-2, weights, features, bias, input_noise=0)
    states = [reference.listen(RESERVOIR, u, 0.01) for u in signals]
    expected = reference.solve_ridge(
        [r[first:] for r in states], [u[first:] for u in signals], 1e-2, weights, features == "square", bias
    )
    actual = np.hstack(
        [model.w_linear] + [model.w_square] * (features == "square") + [model.bias[:, None]] * bias
    )
    np.testing.assert_allclose(actual, expected, rtol=0, atol=1e-7)
    np.testing.assert_allclose(model.last_states, [r[-1] for r in states], rtol=0, atol=1e-13)


@pytest.mark.parametrize("weights", [None, [0.3, 0.3]])
def test_w_square_is_zero_for_a_mirrored_pair_and_nonzero_with_a_shift(weights):
    assert not ml.train(RESERVOIR, [LORENZ, -LORENZ], t_listen=1, weights=weights).w_square.any()
    assert (
        np.abs(ml.train(RESERVOIR, [LORENZ, -LORENZ - 2], t_listen=1, weights=weights).w_square).max() > 0.1
    )


def test_batched_sweep_point_equals_a_single_run():
    sweep = [RESERVOIR.replace(rho=rho) for rho in np.linspace(0, 3, 11)]
    models = ml.train(sweep, [LORENZ, 1 - LORENZ[:500]], t_listen=1)
    batched = zip(models, ml.predict(models, 3, 1), ml.lyapunov(models, 1, 1, count=2), strict=True)
    for res, (model, u_hat, exponents) in list(zip(sweep, batched, strict=True))[::5]:
        single = ml.train(res, [LORENZ, 1 - LORENZ[:500]], t_listen=1)
        np.testing.assert_array_equal(model.w_square, single.w_square)
        np.testing.assert_array_equal(u_hat, single.predict(3, 1))
        np.testing.assert_array_equal(exponents, single.lyapunov(1, 1, count=2))


def test_the_sums_of_a_prefix_equal_those_of_a_shorter_run():
    def compute_sums(last_rows):
        actual = {}
        job = TrainingJob(RESERVOIR, LORENZ, LORENZ, 0.01, 100, last_rows, Features())
        accumulate_sums([job], lambda _, last, x: actual.update({last: (*x.sums, x.last_state)}))
        return actual

    for last, shared in compute_sums([100, 99 + BLOCK_ROWS, 100 + BLOCK_ROWS, 500, 501, 1200]).items():
        for a, b in zip(shared, compute_sums([last])[last], strict=True):
            np.testing.assert_array_equal(a, b)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"beta": -1}, "beta must be at least 0, got -1"),
        ({"t_listen": 13}, r"t_listen = 13 leaves nothing to fit of signals\[0\]"),
        ({"weights": [1, 1]}, "weights must be 1 numbers"),
        ({"features": "cubic"}, "features must be .* got 'cubic'"),
        ({"signals": [LORENZ.T]}, r"signals\[0\] must have shape \(time, 3\)"),
        (
            {"signals": [np.where(LORENZ > 30, np.nan, LORENZ)]},
            r"signals\[0\] must be finite, got nan at index",
        ),
        ({"signals": []}, "signals must be"),
        ({"dt": 1e4}, "steps for each sample"),
        ({"beta": 0, "t_listen": 11.9, "input_noise": 0}, "regulariser 0 is too small"),
    ],
)
def test_invalid_arguments_raise(arguments, message):
    with pytest.raises(ValueError, match=message):
        ml.train(RESERVOIR, **{"signals": [LORENZ], "t_listen": 1, **arguments})


def test_input_noise_changes_the_readout_and_preserves_mirror_symmetry():
    clean, noisy = (ml.train(RESERVOIR, [LORENZ, -LORENZ], t_listen=1, input_noise=size) for size in (0, 0.3))
    assert np.abs(noisy.w_linear - clean.w_linear).max() > 0.1
    assert not noisy.w_square.any()
