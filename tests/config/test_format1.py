from mirrorlake.config.batches import DrawBatches
from mirrorlake.config.format1 import restore_format_1_defaults
from mirrorlake.config.specs import InputNoise, ReservoirSpec
from mirrorlake.config.study import validate_config


def test_a_config_of_format_1_gets_the_defaults_of_that_time():
    experiments = {
        "system": {"signals": [{"system": "lorenz"}], "beta": 3, "sweep": {"rho": [0.5], "sigma": None}},
        "series": {"signals": [{"file": "series.csv"}]},
        "line": {"kind": "delay_narma"},
    }
    study = validate_config(restore_format_1_defaults({"defaults": {"gamma": 4}, "experiments": experiments}))
    [point] = DrawBatches("system", study.experiments["system"], 0).points
    assert (point.reservoir, point.noise) == (
        ReservoirSpec(0.5, 0.1, 4, 0, "double"),
        InputNoise(0.3, 0, "source"),
    )
    assert (point.beta, point.t_listen, point.t_train) == (3, 20, (300,))
    series = study.experiments["series"]
    assert [key for key in ("rho", "sigma", "gamma", "t_train") if series.is_specified(key)] == ["gamma"]
    assert (series.autoregression, series.nonnegative) == (False, False)
    assert "sigma" not in experiments["system"]
