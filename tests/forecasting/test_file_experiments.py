"""Experiments on files, through Snakemake."""

import json

import numpy as np
import pandas as pd
import pytest
import xarray as xr
from project import Project

import mirrorlake as ml
from mirrorlake.forecasting.export import drop_bounds

pytestmark = pytest.mark.slow
QUICK = {"size": 40, "density": 0.25, "rho": 0.9, "sigma": 0.5, "gamma": 1, "seed": 0}


def generate_wave(rows, first=1800):
    t = np.arange(rows)
    return pd.DataFrame({"Höhe": 50 + 9 * np.sin(2 * np.pi * t / 11)}, pd.Index(first + t, name="year"))


def read_values(path):
    return drop_bounds(ml.read_series(path))


def read_chosen(path):
    return json.loads(xr.load_dataset(path).chosen)


def test_appended_values_and_draws_keep_what_is_finished(tmp_path):
    rhos = [k / 10 for k in range(1, 10)]
    experiment = {"signals": [{"file": "a.csv"}], "size": 40, "gamma": 0.7, "bias": False, "seed": 0}
    project = Project(tmp_path, experiments={"a": experiment | {"sweep": {"rho": rhos[:8]}}})
    generate_wave(100).to_csv(project.path / "a.csv")
    project.run_snakemake("data/a/analysis.nc")
    chosen = read_chosen(project.path / "data/a/settings.nc")
    assert (chosen["gamma"], chosen["bias"], chosen["autoregression"]) == (0.7, False, False)
    project.write_config(experiments={"a": experiment | {"sweep": {"rho": rhos}, "draws": 2}})
    assert project.count_rebuilt("data/a/analysis.nc") == {"prediction": 3, "analysis": 1}


def test_the_choice_reads_no_row_that_a_sweep_point_holds_out(tmp_path):
    experiment = {
        "signals": [{"file": "a.csv"}],
        "size": 40,
        "sweep": {"t_train": [160, 80], "t_listen": [10, 5]},
    }
    project = Project(
        tmp_path, experiments={"a": experiment, "b": experiment | {"signals": [{"file": "b.csv"}]}}
    )
    (series := generate_wave(200)).to_csv(project.path / "a.csv")
    series.iloc[86:, 0] = np.random.default_rng(0).normal(size=114)
    series.to_csv(project.path / "b.csv")
    project.run_snakemake(*(paths := ["data/a/settings.nc", "data/b/settings.nc"]))
    assert read_chosen(project.path / paths[0]) == read_chosen(project.path / paths[1])


def test_api_and_workflow_agree_to_the_bit_and_a_chain_ignores_the_bounds(tmp_path):
    experiments = {
        "a": {"signals": [{"file": "a.csv"}], "t_predict": 40, **QUICK},
        "b": {"signals": [{"file": "data/a/forecast.csv"}], **QUICK},
        "c": {
            "signals": [{"file": "c.csv", "scale": 2, "shift": -30, "mirror": True}],
            "t_predict": 9,
            **QUICK,
        },
    }
    project = Project(tmp_path, experiments=experiments)
    flow = ml.trajectory("lorenz", 60, 0.05)
    pd.DataFrame(flow, columns=[*"xyz"]).rename_axis("step").to_csv(project.path / "a.csv")
    (generate_wave(100) * 0 + np.arange(102.0, 2, -1)[:, None]).to_csv(project.path / "c.csv")
    project.run_snakemake(*(f"data/{name}/forecast.csv" for name in experiments))
    result = ml.forecast(project.path / "a.csv", 40, **QUICK)
    assert any(result.settings["reservoir_weights"])
    assert (project.path / "data/a/forecast.csv").read_text() == result.format_csv()
    assert pd.read_csv(project.path / "data/b/forecast.csv").shape[1] == 1 + 3 * 3
    # The limit of zero applies in the units of the file.
    stock = pd.read_csv(project.path / "data/c/forecast.csv").iloc[:, 1]
    np.testing.assert_allclose(stock, [2, 1, 0, 0, 0, 0, 0, 0, 0], atol=0.01)
    assert not np.signbit(stock).any()


def test_results_reruns_and_refusals(tmp_path):
    blend = [{"file": "a.csv", "scale": 2, "shift": -30, "mirror": True}, {"file": "b.csv", "noise": "n"}]
    experiments = {
        "one": {"signals": [{"file": "a.csv"}], **QUICK},
        "timed": {"signals": [{"file": "b.csv"}], "t_listen": 20, "t_train": 60, "t_predict": 7, **QUICK},
        "blend": {"signals": blend, "parameters": {"n": 0}, "sweep": {"n": [0, 3]}, "draws": 2, **QUICK},
    }
    project = Project(tmp_path, experiments=experiments)
    project.copy_code()
    data, targets = project.path / "data", [f"figures/{name}.pdf" for name in experiments]
    generate_wave(200).to_csv(project.path / "a.csv", sep=";", decimal=",", encoding="utf-16")
    generate_wave(400, 1).to_csv(project.path / "b.csv")
    project.run_snakemake(*targets)

    by_api = ml.forecast(project.path / "a.csv", **QUICK).future
    pd.testing.assert_frame_equal(read_values(data / "one/forecast.csv"), by_api, check_exact=True)
    for name, truth in (("forecast", generate_wave(213)[200:]), ("forecast-2", generate_wave(413, 1)[400:])):
        pd.testing.assert_frame_equal(read_values(data / f"blend/{name}.csv"), truth, atol=0.5, rtol=0)
    split = json.loads(xr.load_dataset(data / "timed/forecast.nc").split.item())
    assert (split["first_learnt"], split["first_held_out"], split["horizon"]) == (20, 81, 7)
    assert list(read_values(data / "timed/forecast.csv").index) == list(range(401, 408))
    error = xr.load_dataset(data / "blend/analysis.nc").error.sel(forecaster="reservoir").isel(signal=1)
    assert (error.sel(n=0) < 0.1).all()
    # Noise of 3 on a wave of amplitude 9 leaves 3 / √(9 + 40.5) = 0.43 that nothing can forecast.
    assert ((error.sel(n=3) > 0.3) & (error.sel(n=3) < 0.8)).all()
    assert error.sel(n=3, draw=0) != error.sel(n=3, draw=1)

    (project.path / "a.csv").touch()
    project.append_comment("src/mirrorlake/plots/forecast.py")
    assert project.count_rebuilt(*targets[:2]) == {"figure": 2}
    (1 + generate_wave(200)).to_csv(project.path / "a.csv")
    assert project.count_rebuilt(*targets[:2]) == {"settings": 1, "forecast": 2, "figure": 1}
    np.testing.assert_allclose(read_values(data / "one/forecast.csv"), 1 + by_api, atol=1e-3)

    for series, message in (
        (generate_wave(20), "a.csv: the series is too short"),
        (generate_wave(99).drop(1850), "a.csv, line 52"),
    ):
        series.to_csv(project.path / "a.csv")
        output = project.run_snakemake(targets[0], succeeds=False)
        assert message in output
        assert "Traceback" not in output


def test_a_file_beside_a_system_has_the_exponent_of_a_cycle(tmp_path):
    signals = [{"file": "a.npy"}, {"system": "circle", "radius": 3, "weight": 0}]
    experiment = {"signals": signals, "dt": 0.25, "lyapunov": 2, "input_noise": 0.01, "beta": 1e-3, **QUICK}
    project = Project(tmp_path, experiments={"a": experiment})
    t = 0.25 * np.arange(600)
    np.save(project.path / "a.npy", 3 * np.column_stack([np.cos(t), np.sin(t)]))
    project.run_snakemake("figures/a.pdf")
    found = xr.load_dataset(project.path / "data/a/forecast.nc")
    assert (
        found.error.sel(forecaster="reservoir").max() < 0.1
    )  # The circle is not learnt, but is the file's cycle.
    assert abs(found.lyapunov[:, 0]).max() < 2e-3 < -found.lyapunov[:, 1].max()


def test_all_points_of_a_sweep_share_one_horizon(tmp_path):
    experiment = {"signals": [{"file": "a.csv"}], "sweep": {"t_train": [250, 50]}, **QUICK}
    project = Project(tmp_path, experiments={"a": experiment})
    generate_wave(400).to_csv(project.path / "a.csv")
    project.run_snakemake("data/a/forecast.csv")
    assert len(ml.read_series(project.path / "data/a/forecast.csv")) == 5  # A tenth of the shorter training.


def test_filled_rows_are_not_scored_in_the_workflow(tmp_path):
    project = Project(
        tmp_path, experiments={"a": {"signals": [{"file": "a.csv", "fill": "linear"}], **QUICK}}
    )
    series = generate_wave(200)
    series.iloc[170:175] = np.nan
    series.to_csv(project.path / "a.csv")
    project.run_snakemake("data/a/forecast.nc")
    stored = xr.load_dataset(project.path / "data/a/forecast.nc")
    result = ml.forecast(ml.read_series(project.path / "a.csv", fill="linear"), **QUICK)
    assert stored.filled_count.item() == result.filled_count == 5
    np.testing.assert_array_equal(stored.error, result.to_dataset().error)
