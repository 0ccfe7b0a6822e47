"""Sweeps over log ranges, over names, and over more than two settings."""

import pytest

from mirrorlake.config.batches import DrawBatches
from mirrorlake.config.delay_batches import DelayBatches
from mirrorlake.config.errors import ConfigError
from mirrorlake.config.study import validate_config

CIRCLE, NARMA = {"signals": [{"system": "circle"}]}, {"kind": "delay_narma"}


def validate_experiment(fields, **sweep):
    return validate_config({"experiments": {"x": {**fields, "sweep": sweep}}}).experiments["x"]


def make_log_range(start, stop, count):
    return {"start": start, "stop": stop, "count": count, "log": True}


def test_a_log_range_has_exact_powers_of_ten_and_rounds_integer_settings():
    ranges = {"beta": ("1e-6", 1, 7), "size": (1, 10, 7), "rho": (2, 0.5, 5)}
    sweep = validate_experiment(CIRCLE, **{key: make_log_range(*x) for key, x in ranges.items()}).sweep
    assert sweep["beta"] == [1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 0.1, 1]
    assert sweep["size"] == [1, 2, 3, 5, 7, 10]
    assert sweep["rho"] == pytest.approx([2, 2**0.5, 1, 2**-0.5, 0.5], rel=1e-11)


@pytest.mark.parametrize(
    ("fields", "sweep", "message"),
    [
        (CIRCLE, {"beta": make_log_range(0, 1, 3)}, "sweep.beta: start and stop must be above 0"),
        (CIRCLE, {"beta": make_log_range(1, 2, 3) | {"log": 10}}, "log must be true or false, got 10"),
        (CIRCLE, {"rho": [1, "high"]}, "sweep.rho: must be a finite number, got 'high'"),
        (CIRCLE, {"rho": [True]}, "sweep.rho: must be a finite number, got True"),
        (CIRCLE | {"parameters": {"a": 1}}, {"a": ["nan"]}, "sweep.a: must be a finite number"),
        (CIRCLE, {"kind": ["continuous"]}, "sweep.kind cannot be swept"),
        (CIRCLE | {"show": {"features": ["linear"]}}, {"features": ["square"]}, "show.features"),
        (CIRCLE | {"show": {"rho": ["high"]}}, {"rho": [1]}, "show.rho"),
        ({"signals": [{"file": "u.csv"}]}, {"features": ["square"]}, "needs generated signals"),
        (CIRCLE, {x: [1] for x in ("rho", "beta", "sigma", "gamma", "size", "seed", "dt")}, "up to 6"),
        (NARMA, {"f": ["tanh", "relu"]}, "sweep.f: .*got 'relu'"),
        (NARMA, {"f": ["sin", "sin"]}, "holds sin twice"),
        (NARMA, {"modified": [0, 1]}, "sweep.modified"),
        (NARMA | {"nodes": 1}, {"modified": [False, True]}, "nodes must be at least 2"),
        (NARMA | {"p": 2}, {"f": ["tanh", "sin"]}, "p has no effect"),
    ],
)
def test_an_invalid_sweep_is_refused(fields, sweep, message):
    with pytest.raises(ConfigError, match=message):
        validate_experiment(fields, **sweep)


def test_each_kind_of_features_has_its_own_sums_and_shares_the_rest():
    experiment = validate_experiment(CIRCLE, features=["square", "linear"], rho=[0.5, 1], beta=[0.1, 1])
    draw = DrawBatches("x", experiment, 0)
    assert [draw.get_features(batch) for batch in draw.entries] == ["square", "linear"]
    assert len({*draw.reservoir_batch.values(), *draw.signals_batch.values()}) == 1
    for point, ((batch, index),) in zip(draw.points, map(draw.locations.get, range(8)), strict=True):
        assert draw.entries[batch][index].coordinates | {"beta": point.beta} == point.coordinates


def test_appending_a_name_keeps_the_full_batches_of_a_delay_line():
    def list_entries(readouts):
        experiment = validate_experiment(NARMA, alpha=[0.2, 0.4], f=["tanh", "sin"], readout=readouts)
        return DelayBatches(experiment).entries

    before, after = list_entries(["ridge"]), list_entries(["ridge", "dantzig"])
    assert before["listening"] == after["listening"]
    assert [x.spec.f for x in after["listening"]["0-0-0"]] == ["tanh", "sin"] * 2
    assert after["readout"].pop("0-0-0-1")[0].spec.readout == "dantzig"
    assert before["readout"] == after["readout"]
