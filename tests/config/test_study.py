"""The config's checks, its reference, and the files that follow from it."""

import math
import re
import runpy

import pytest
import yaml
from project import ROOT
from snakemake.utils import update_config

from mirrorlake.config.errors import ConfigError
from mirrorlake.config.formula import evaluate_formula
from mirrorlake.config.points import resolve_point
from mirrorlake.config.study import validate_config
from mirrorlake.config.targets import list_targets


def load_study(override):
    config = {}
    update_config(config, yaml.safe_load((ROOT / "config/config.yaml").read_text(encoding="utf-8")))
    update_config(config, override)
    return validate_config(config)


@pytest.mark.parametrize(
    ("settings", "key"),
    [
        ({"betta": 1}, "betta"),
        ({"beta": -0.1}, "beta"),
        ({"beta": math.nan}, "beta"),
        ({"sigma": "strong"}, "sigma"),
        ({"gamma": True}, "gamma"),
        ({"size": 0}, "size"),
        ({"size": 10.5}, "size"),
        ({"size": 10**7}, "size"),
        ({"density": 2}, "density"),
        ({"rho": 2}, "rho"),
        ({"t_train": 1e12}, "t_train"),
        ({"sweep": {"rho": [1, 1]}}, "sweep.rho"),
        ({"sweep": {"beta": [1, -1]}}, "sweep.beta"),
        ({"sweep": {"features": [1]}}, "sweep.features"),
        ({"signals": [{"system": "circle", "shift": "__import__('os')"}]}, "signals.0.shift"),
        ({"signals": [{"system": "circle"}, {"system": "lorenz"}]}, "signals"),
    ],
)
def test_a_wrong_setting_is_named_in_one_line(settings, key):
    with pytest.raises(ConfigError, match=rf"^experiments\.circle\b.*{re.escape(key)}[^\n]*$"):
        load_study({"experiments": {"circle": settings}})


def test_an_experiments_own_key_wins_over_the_defaults():
    study = load_study({"defaults": {"size": 50, "beta": 3}, "experiments": {"circle": {"size": "6e1"}}})
    assert [
        (study.experiments[name].size, study.experiments[name].beta) for name in ("circle", "lorenz")
    ] == [
        (60, 0.01),
        (50, 0.01),
    ]


def test_the_papers_figures_share_one_draw_and_have_no_noise():
    study = load_study({})
    experiments = {name: study.experiments[name] for n in range(1, 9) for name in study.figures[f"fig{n}"]}
    points = [resolve_point(name, x, next(x.iterate_grid()), 0) for name, x in experiments.items()]
    assert len({point.network.seed for point in points}) == 1
    assert not any(point.noise or signal.noise for point in points for signal in point.signals)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"kind": "delay"}, "needs either `file` or `sinusoids`"),
        ({"kind": "delay_narma", "delta": 0.1}, "delta has no effect without `readout: dantzig`"),
        ({"kind": "delay_narma", "nodes": 1, "modified": True}, "nodes must be at least 2"),
        ({"kind": "delay_narma", "mask_mean": 0, "mask_spread": 0}, "the line has no input"),
        ({"kind": "delay", "sinusoids": {"periods": [7, 7]}}, "periods must differ"),
        ({"kind": "delay_capacity", "sweep": {"max_delay": [1, 2]}}, "max_delay cannot be swept"),
        ({"kind": "delay_capacity", "sweep": {"nodes": [5, 9000]}}, "at most 200,000,000.*nodes = 9000"),
        ({"kind": "delay_regression", "input": {"file": "u.csv"}}, "target: is missing"),
        ({"kind": "delay_regression", "input": {"file": "u.csv", "noise": 1}}, "input: noise does not apply"),
        ({"kind": "delay_theory", "draws": 2}, "no sweep and no draws"),
        (
            {"signals": [{"file": "data/mine/forecast.csv"}]},
            "its input data/mine/forecast.csv would be overwritten",
        ),
        ({"signals": [{"file": "./data/../data/other/forecast.csv"}]}, "forecast.csv would be overwritten"),
    ],
)
def test_a_wrong_experiment_is_named(settings, message):
    other = {"signals": [{"file": "data/mine/forecast.csv"}]}
    with pytest.raises(ConfigError, match=message):
        validate_config({"experiments": {"mine": settings, "other": other}})


def test_a_file_beside_an_experiments_results_is_an_ordinary_input():
    study = validate_config({"experiments": {"wind": {"signals": [{"file": "./data/wind/measured.csv"}]}}})
    assert study.list_input_files("wind") == ["data/wind/measured.csv"]


@pytest.mark.parametrize(
    "formula", ["x.real", "abs(x)", "x ** 2", "'a'", "True", "1 +", "", "x / 0", "y", "1e999", "'a' + 1"]
)
def test_a_formula_is_arithmetic_on_parameters(formula):
    assert evaluate_formula(" -200 * (1 - x) / 2", {"x": 0.7}) == -30
    with pytest.raises(ValueError, match=r"formula|number|zero"):
        evaluate_formula(formula, {"x": 1.0})


@pytest.mark.parametrize(
    "path", sorted((ROOT / "config/examples").glob("*.yaml")), ids=lambda path: path.stem
)
def test_each_example_has_a_figure(path, monkeypatch):
    monkeypatch.chdir(ROOT)
    example = yaml.safe_load(path.read_text(encoding="utf-8"))
    assert any(target.endswith(".pdf") for target in list_targets(load_study(example)))


def test_the_reference_is_that_of_the_models():
    page = runpy.run_path(str(ROOT / "tools/config_reference.py"))["format_reference"]()
    assert (ROOT / "config/README.md").read_text(encoding="utf-8") == page, "run tools/config_reference.py"
