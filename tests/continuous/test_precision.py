import numpy as np
import pytest
import reference

import mirrorlake as ml
from mirrorlake.config.study import validate_config
from mirrorlake.continuous import lanes, segments

pytestmark = pytest.mark.filterwarnings("ignore:.*does not forget")

LORENZ = ml.trajectory("lorenz", 12, transient=5)
DOUBLE = ml.Reservoir.random(61, 3, 0.2, rho=0.8, sigma=0.1, gamma=10)
SINGLE = DOUBLE.replace(precision="single")
SETTINGS = {"t_listen": 1, "input_noise": 0}


def test_the_states_are_float32_values_near_the_plain_reference():
    states = SINGLE.listen(LORENZ)
    assert states.dtype == np.float64
    np.testing.assert_array_equal(states, states.astype(np.float32))
    assert 1e-9 < np.abs(states - reference.listen(DOUBLE, LORENZ, 0.01)).max() < 1e-6


def test_segments_join_in_single_precision():
    reservoir = ml.Reservoir.random(340, 3, 0.1, rho=0.8, sigma=0.1, gamma=10, precision="single")
    assert segments.should_split_signal([reservoir], [LORENZ], 0.01)
    assert np.abs(reservoir.listen(LORENZ) - reference.listen(reservoir, LORENZ, 0.01)).max() < 1e-5


def test_the_readout_prediction_and_exponents_agree_with_double_precision():
    a, b = (ml.train(x, [LORENZ, 2 - LORENZ], **SETTINGS) for x in (DOUBLE, SINGLE))
    assert 0 < np.abs(a.w_square - b.w_square).max() < 1e-3 * np.abs(a.w_square).max()
    np.testing.assert_allclose(b.predict(1), a.predict(1), atol=1e-2)
    np.testing.assert_allclose(b.lyapunov(2, count=3), a.lyapunov(2, count=3), atol=1e-2)


@pytest.mark.parametrize(("scale", "offset"), [(1e60, 0), (1e-60, 0), (1, 1e9)])
def test_the_signals_units_may_be_beyond_float32(scale, offset):
    reservoirs = [ml.Reservoir.random(61, 3, 0.2, precision=x) for x in ("double", "single")]
    expected, actual = ml.predict(ml.train(reservoirs, scale * LORENZ + offset), 0.5)
    np.testing.assert_allclose(actual, expected, rtol=0, atol=1e-2 * scale, equal_nan=False)


def test_results_do_not_depend_on_the_lanes_or_the_cores(monkeypatch):
    def compute_results(reservoirs):
        models = ml.train(reservoirs, LORENZ[:400], **SETTINGS)
        return [x.w_square for x in models], ml.predict(models, 1), ml.lyapunov(models, 1)

    sweep = [SINGLE.replace(rho=rho) for rho in np.linspace(0.5, 3, 16)]
    alone = compute_results([sweep[-1]])
    mixed = compute_results([DOUBLE, *sweep])
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    monkeypatch.setattr(lanes, "get_register_bytes", lambda: 64)
    for one, many, sixteen in zip(alone, mixed, compute_results(sweep), strict=True):
        np.testing.assert_array_equal(many[1:], sixteen)
        np.testing.assert_array_equal(one[0], sixteen[-1])


def test_a_saved_model_keeps_its_precision(tmp_path):
    (model := ml.train(SINGLE, LORENZ, **SETTINGS)).save(tmp_path / "model.nc")
    np.testing.assert_array_equal(ml.load(tmp_path / "model.nc").predict(1), model.predict(1))
    assert "precision='single'" in repr(model)


def test_the_smallest_beta_that_is_accepted_gives_the_right_readout():
    with pytest.raises(
        ValueError, match=r"beta = 1e-09 is too small .* Raise beta to 7e-08, or set precision"
    ):
        ml.train(SINGLE, LORENZ, beta=1e-9, **SETTINGS)
    a, b = (ml.train(x, LORENZ, beta=7e-8, **SETTINGS).w_linear for x in (DOUBLE, SINGLE))
    assert np.abs(a - b).max() < 0.02 * np.abs(a).max()


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"beta": 1e-9}, "beta = 1e-09 is too small for precision 'single'"),
        ({"sweep": {"beta": [1, 0]}}, "beta = 0 is too small"),
        ({"signals": [{"file": "a.csv"}]}, "precision must be 'double' with a file"),
        ({"precision": "half"}, "precision"),
    ],
)
def test_the_config_refuses_what_single_precision_cannot_do(fields, message):
    experiment = {"signals": [{"system": "lorenz"}], "precision": "single"}
    validate_config({"experiments": {"mine": experiment}})
    with pytest.raises(ValueError, match=message):
        validate_config({"experiments": {"mine": experiment | fields}})


def test_an_unknown_precision_is_named():
    with pytest.raises(ValueError, match="precision must be 'double' or 'single', got 'half'"):
        DOUBLE.replace(precision="half")
