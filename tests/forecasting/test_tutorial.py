"""The code of docs/tutorial.md, as it stands there."""

import re
import shlex
import sys

import numpy as np
import pytest
from project import ROOT, Project

import mirrorlake as ml

TEXT = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")


def find_blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", TEXT, re.S)


def check_continuation(path):
    """Against the formula that the tutorial's data come from."""
    found, t = ml.read_series(path), np.arange(360, 384)
    assert (str(found.index[0].date()), found.index.name, list(found)) == (
        "2025-01-01",
        "month",
        ["level (m)", "level (m) lower 90%", "level (m) upper 90%"],
    )
    truth = 412 + 0.8 * np.sin(2 * np.pi * t / 12) + 0.4 * np.sin(2 * np.pi * t / 43)
    assert np.std(found["level (m)"] - truth) < 0.25 * truth.std()


def test_python(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names = {}
    for code in find_blocks("python"):
        exec(code, names)
    check_continuation("lake-forecast.csv")
    assert capsys.readouterr().out.startswith("No better than the autoregression over 24 steps")
    assert (tmp_path / "lake.pdf").read_bytes().startswith(b"%PDF")
    assert (names["prediction"].shape, str(names["prediction"].index[0].date())) == ((12, 1), "2025-01-01")


@pytest.mark.slow
def test_config(tmp_path, monkeypatch):
    project = Project(tmp_path)
    monkeypatch.chdir(project.path)
    exec(find_blocks("python")[0], {})
    (command,) = find_blocks("sh")
    arguments = [sys.executable, "-m", *shlex.split(command)[1:], "-s", project.snakefile]
    monkeypatch.setattr(project, "build_command", lambda: arguments)
    shortest, study = find_blocks("yaml")
    (project.path / "lake.yaml").write_text(shortest)
    project.run_snakemake()
    check_continuation("data/lake/forecast.csv")
    (project.path / "lake.yaml").write_text(study)
    assert project.count_rebuilt()["prediction"] == 3
    assert (project.path / "figures/lake.pdf").exists()
