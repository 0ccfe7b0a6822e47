"""An edit reruns what it touches, and nothing else."""

import os
import shutil
from importlib.metadata import version

import numpy as np
import pandas as pd
import pytest
import xarray as xr
from project import FIGURE, SMALL, Project

import mirrorlake as ml

pytestmark = pytest.mark.slow

ANALYSIS = "data/small/analysis.nc"
AFTER_LISTENING = {"readout": 2, "prediction": 2, "analysis": 1}


def load_analysis(project):
    return xr.load_dataset(project.path / ANALYSIS)


def test_a_copy_is_current_and_so_is_a_respelt_config(project):
    assert not project.count_rebuilt(FIGURE)
    respelt = dict(reversed(SMALL.items())) | {"size": 40.0, "t_train": "6", "beta": "0.010", "dt": 0.01}
    project.write_config(experiments={"lorenz": {"sigma": 0.5}, "small": respelt})
    for path in ("gate.py", "data/small/signals/draw0-0.nc"):
        (project.path / path).touch()
    os.utime(project.path / "data/small/reservoir/draw0-0.nc", (4e9, 4e9))
    shutil.rmtree(project.path / "data/small/listening")
    assert not project.count_rebuilt(FIGURE)


def test_beta_never_listens_and_gives_the_bytes_of_a_fresh_run(project, reference_project):
    project.change_settings(beta=0.1)
    assert project.count_rebuilt(ANALYSIS) == AFTER_LISTENING
    assert not load_analysis(project).w_linear.equals(load_analysis(reference_project).w_linear)
    assert project.count_rebuilt(FIGURE) == {"figure": 1}
    edited = project.read_results()
    shutil.rmtree(project.path / "data")
    project.run_snakemake(FIGURE)
    assert project.read_results() == edited


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        ({"sigma": 0.25}, {"listening": 2, **AFTER_LISTENING}),
        ({"t_listen": 6, "t_train": 2}, {"signals": 2, "listening": 2, **AFTER_LISTENING}),
        ({"t_predict": 3}, {"signals": 1, "prediction": 2, "analysis": 1}),
        ({"lyapunov": 1}, {"prediction": 2, "analysis": 1}),
        ({"sweep": {"rho": [*SMALL["sweep"]["rho"], 2]}}, dict.fromkeys(["listening", *AFTER_LISTENING], 1)),
    ],
)
def test_an_edit_reruns_from_its_stage(project, edit, expected):
    project.change_settings(**edit)
    assert project.count_rebuilt(ANALYSIS) == expected


def test_an_edit_upstream_of_a_deleted_stage_is_not_missed(project):
    for name in ("small/listening", "logs"):
        shutil.rmtree(project.path / "data" / name)
    for path in project.path.glob("data/small/**/*.nc"):
        os.utime(path, (4e9, 4e9))
    project.change_settings(sigma=0.25)
    assert project.count_rebuilt(ANALYSIS) == {"listening": 2, **AFTER_LISTENING}


def test_code_reruns_the_stages_that_import_it(project):
    project.copy_code()
    project.append_comment("src/mirrorlake/plots/circles.py")
    assert not project.count_rebuilt(FIGURE)
    project.append_comment("src/mirrorlake/plots/style.py")
    assert project.count_rebuilt(FIGURE) == {"figure": 1}
    project.append_comment("workflow/scripts/analysis.py")
    assert project.count_rebuilt(ANALYSIS) == {"analysis": 1}
    project.append_comment("src/mirrorlake/kernels/tanh.py")
    lines = [line for line in project.run_snakemake(ANALYSIS, "-n").splitlines() if " is stale: " in line]
    assert {line.split("/")[2] for line in lines} == {"listening", "prediction"}
    assert all(line.endswith("src/mirrorlake/kernels/tanh.py changed") for line in lines)


def test_a_library_upgrade_reruns_what_used_it(project, tmp_path):
    (metadata := tmp_path / "site/matplotlib-99.0.dist-info").mkdir(parents=True)
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: matplotlib\nVersion: 99.0\n")
    upgraded = {"PYTHONPATH": str(metadata.parent)}
    assert f"matplotlib changed from {version('matplotlib')} to 99.0" in project.run_snakemake(
        FIGURE, "-n", **upgraded
    )
    assert project.count_rebuilt(FIGURE, **upgraded) == {"figure": 1}
    assert not project.count_rebuilt(FIGURE, **upgraded)


def test_a_dry_run_names_the_setting_and_changes_nothing(project):
    project.change_settings(sigma=1)
    output = project.run_snakemake("-n", FIGURE)
    assert "data/small/listening/draw0-0.nc is stale: sigma changed from its default to 1.0" in output
    assert "of memory a job" in output
    project.change_settings()
    assert not project.count_rebuilt(FIGURE)


def test_more_draws_compute_only_the_new_ones_and_need_no_sums(project, reference_project):
    sweep = {"rho": [1.8, 0.4]}
    project.change_settings(draws=2, keep_sums=False, sweep=sweep)
    assert "listening" not in project.count_rebuilt(ANALYSIS, "--cores", "1")
    project.change_settings(draws=3, keep_sums=False, sweep=sweep)
    assert project.count_rebuilt(ANALYSIS) == {
        "signals": 2,
        "reservoir": 1,
        "readout": 1,
        "prediction": 1,
        "analysis": 2,
    }
    # A point depends neither on its batch nor on the cores. The files of the longer sweep are still there.
    expected = ml.open_results(reference_project.path / "data/small", "prediction").sel(sweep)
    xr.testing.assert_equal(
        ml.open_results(project.path / "data/small", "prediction").isel(draw=[0]), expected
    )


def test_a_chained_experiment_follows_its_source(tmp_path):
    quick = {"size": 20, "density": 0.5, "rho": 0.9, "sigma": 0.5, "gamma": 1}
    a = {"signals": [{"file": "a.csv"}], "t_predict": 40, **quick}
    b = {"signals": [{"file": "./data/a/forecast.csv", "columns": ["level"]}], **quick}
    project = Project(tmp_path, experiments={"a": a, "b": b})
    for level in (10, 50):
        pd.DataFrame({"year": 1600 + np.arange(400), "level": level + np.sin(0.5 * np.arange(400))}).to_csv(
            project.path / "a.csv", index=False
        )
        os.utime(project.path / "a.csv", (4e9, 4e9))  # As from a machine whose clock is ahead.
        project.run_snakemake("data/b/forecast.csv")
        assert abs(ml.read_series(project.path / "data/b/forecast.csv").iloc[:, 0] - level).max() < 4
    (project.path / "a.csv").touch()
    assert not project.count_rebuilt("data/b/forecast.csv")


FIELD = """\
import json, sys
sys.path.append("lib")
from commented import (  # a bracket ) in a comment
    A,
)
from marked import B
from on_sys_path import D
from on_pythonpath import E

def f(t, u):
    with open("params.json") as file:
        return [A + B + json.load(file) + D + E]
"""


def test_a_field_reruns_after_an_edit_of_anything_that_it_reads(tmp_path):
    signal = {"field": "mine:f", "start": [0], "transient": 0}
    experiment = {"signals": [signal], "t_listen": 0, "t_train": 0.1, "t_predict": 0}
    project, target = Project(tmp_path, experiments={"own": experiment}), "data/own/signals/draw0.nc"
    files = {
        "commented.py": "A = {}",
        "marked.py": "\ufeffB = {}",
        "params.json": "{}",
        "lib/on_sys_path.py": "D = {}",
        "../first/on_pythonpath.py": "E = {}",
    }

    def write_file(name, text):
        (project.path / name).parent.mkdir(exist_ok=True)
        (project.path / name).write_text(text, encoding="utf-8")

    def measure_slope(directory="first"):
        project.run_snakemake(target, PYTHONPATH=str(tmp_path / directory))
        return xr.load_dataset(project.path / target).u[0, 0, -1].item() / 0.1

    for name, text in {"mine.py": FIELD, "../second/on_pythonpath.py": "E = 10"}.items():
        write_file(name, text)
    for name, template in files.items():
        write_file(name, template.format(0))
    assert measure_slope() == 0
    for count, (name, template) in enumerate(files.items(), 1):
        write_file(name, template.format(1))
        assert measure_slope() == pytest.approx(count)
    assert not project.count_rebuilt(target, PYTHONPATH=str(tmp_path / "first"))
    assert measure_slope("second") == pytest.approx(14)
