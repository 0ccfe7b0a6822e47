"""Which points share a file, and that appending to a sweep leaves the full batches as they were."""

import pytest
import yaml
from project import ROOT

from mirrorlake.config.batches import DrawBatches
from mirrorlake.config.delay_batches import DelayBatches
from mirrorlake.config.study import validate_config

PAIR = {
    "signals": [{"system": "lorenz", "t_train": "10 + k"}, {"system": "lorenz", "shift": "x", "weight": "w"}],
    "parameters": {"x": 0, "k": 0, "w": 1},
}


def validate_experiment(settings):
    return validate_config({"experiments": {"a": settings}}).experiments["a"]


def test_a_signal_that_a_sweep_leaves_alone_is_listened_to_once():
    study = validate_config(yaml.safe_load((ROOT / "config/config.yaml").read_text(encoding="utf-8")))
    draw = DrawBatches("lorenz_shift", study.experiments["lorenz_shift"], 0)
    assert sum(map(len, draw.entries.values())) == 1 + 51


def test_all_training_times_of_fig3_come_from_one_job():
    study = validate_config(yaml.safe_load((ROOT / "config/config.yaml").read_text(encoding="utf-8")))
    draw = DrawBatches("lorenz_imbalance", study.experiments["lorenz_imbalance"], 0)
    assert {batch: len(entries) for batch, entries in draw.entries.items()} == {"draw0-0": 2 * 51}
    for point, addresses in zip(draw.points, draw.locations.values(), strict=True):
        assert tuple(draw.entries[batch][i].t_train for batch, i in addresses) == point.t_train


@pytest.mark.parametrize("key", ["alpha", "beta", "w"])
def test_the_readouts_settings_do_not_reach_the_listening(key):
    first, second = (
        DrawBatches("a", validate_experiment(PAIR | {"sweep": {key: x}}), 0) for x in ([0.1], [0.2, 0.3])
    )
    assert first.entries == second.entries
    assert len(first.entries["draw0-0"]) == 2


@pytest.mark.parametrize("key", ["rho", "x", "k", "t_train", "input_noise", "beta"])
def test_appending_values_keeps_the_full_batches(key):
    def describe_first_batch(count):
        draw = DrawBatches("a", validate_experiment(PAIR | {"sweep": {key: list(range(1, count + 1))}}), 0)
        signals = draw.group_training_signals("draw0-0")
        return signals, draw.entries["draw0-0"], [draw.locations[i] for i in draw.indices["draw0-0"]]

    assert describe_first_batch(8) == describe_first_batch(20) != describe_first_batch(7)


def test_settings_that_are_left_out_depend_on_every_signal():
    explicit = {"sigma": 0.1, "gamma": 10, "input_noise": 0, "t_listen": 1}
    for key, count in ((None, 3), *((key, 4) for key in explicit)):
        settings = PAIR | explicit | ({key: None} if key else {}) | {"sweep": {"k": [0, 1]}}
        assert len(DrawBatches("a", validate_experiment(settings), 0).entries["draw0-0"]) == count


def list_changed_stages(before, after):
    old, new = (
        DelayBatches(validate_experiment({"kind": "delay_narma", **x})).entries for x in (before, after)
    )
    return [
        (stage, batch) for stage in new for batch in new[stage] if old[stage].get(batch) != new[stage][batch]
    ]


@pytest.mark.parametrize(
    ("edit", "stage"),
    [
        ({"ridge": 1}, "readout"),
        ({"readout": "dantzig"}, "readout"),
        ({"beta": 1}, "listening"),
        ({"t_test": 60}, "signals"),
    ],
)
def test_a_setting_of_a_line_belongs_to_one_stage(edit, stage):
    assert list_changed_stages({}, edit) == [(stage, "0")]


def test_appended_values_and_draws_of_a_line_keep_the_full_batches():
    before = {"draws": 10, "sweep": {"alpha": [0.1, 0.2, 0.3, 0.4]}}
    longer = before | {"sweep": {"alpha": [0.1, 0.2, 0.3, 0.4, 0]}}
    assert list_changed_stages(before, longer) == [("listening", "0-1"), ("readout", "0-1")]
    assert list_changed_stages(before, before | {"draws": 11}) == [
        ("signals", "1"),
        ("listening", "1-0"),
        ("readout", "1-0"),
    ]


def test_a_sweep_of_the_ridge_listens_once():
    batches = DelayBatches(validate_experiment({"kind": "delay_narma", "sweep": {"ridge": list(range(9))}}))
    assert [len(entries) for entries in batches.entries["listening"].values()] == [1]
