import pytest
import yaml
from project import ROOT

from mirrorlake.config import targets
from mirrorlake.config.batches import DrawBatches
from mirrorlake.config.dynamics_jobs import build_settings
from mirrorlake.config.errors import ConfigError
from mirrorlake.config.study import validate_config

CIRCLE = {"signals": [{"system": "circle"}], "sweep": {"rho": [1, 2]}}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"basins": {"gird": 3}}, "basins.gird: is not a known key"),
        ({"basins": True}, "basins: must hold keys and values"),
        ({"basins": {"variables": ["x", "z"]}}, r"basins: variables must be two of x, y, got \['x', 'z'\]"),
        ({"basins": {"duration": 0.5}}, "basins: duration must be 100 to .* got 0.5"),
        ({"basins": {"grid": 256, "duration": 1e4}}, "basins: 65,536 starts .* the limit is"),
        ({"basins": {}, "signals": [{"file": "a.csv"}]}, "basins: does not apply"),
        ({"continuation": {}, "sweep": {}}, "continuation: along must be one of the swept"),
        (
            {"continuation": {}, "sweep": {"rho": [1], "beta": [1]}},
            "continuation: along must be one of the swept",
        ),
        ({"continuation": {}, "sweep": {"size": [9, 10]}}, "continuation: along must .* got 'size'"),
        ({"continuation": {"origin": 3}}, "continuation: origin must be from 1 to 2, got 3"),
        (
            {"floquet": {"map": "driven"}, "signals": [{"system": "lorenz"}]},
            "floquet: map: driven needs circles",
        ),
        ({"floquet": {"until_unstable": True}}, "floquet: until_unstable needs a driven map"),
        ({"floquet": {"count": 9}, "size": 8}, "floquet: count must be at most the size, 8, got 9"),
    ],
)
def test_a_wrong_analysis_is_named(settings, message):
    with pytest.raises(ConfigError, match=rf"^experiments\.mine\.{message}"):
        validate_config({"experiments": {"mine": CIRCLE | settings}})


def test_an_analysis_adds_its_figure_to_its_experiment():
    study = validate_config({"experiments": {"mine": CIRCLE | {"floquet": {}, "basins": None}}})
    assert targets.list_targets(study) == ["figures/mine.pdf", "figures/mine.floquet.pdf"]
    assert targets.list_experiments(study, "figures/mine.floquet.pdf") == ["mine"]


def test_the_default_targets_need_no_analysis_of_the_dynamics():
    study = validate_config(yaml.safe_load((ROOT / "config/config.yaml").read_text(encoding="utf-8")))
    names = {x for path in targets.list_targets(study) for x in targets.list_experiments(study, path)}
    assert "circle" in names
    assert not any(targets.list_stages(study.experiments[name]) for name in names)


def test_defaults_that_do_not_suit_a_figure_on_request_are_refused_only_for_its_jobs():
    config = yaml.safe_load((ROOT / "config/config.yaml").read_text(encoding="utf-8"))
    experiment = validate_config(config | {"defaults": {"dt": 1}}).experiments["lorenz_basins"]
    with pytest.raises(ConfigError, match="basins: duration must be 100"):
        build_settings("lorenz_basins", "basins", DrawBatches("lorenz_basins", experiment, 0))


def test_a_figure_names_the_stage_that_its_experiment_lacks():
    study = validate_config({"experiments": {"mine": CIRCLE}, "figures": {"bifurcation": ["mine"]}})
    with pytest.raises(ConfigError, match=r"figures\.bifurcation: .* the stage continuation"):
        targets.list_figure_inputs(study, "bifurcation")
