import sys

import pytest
from project import ROOT

from mirrorlake import __version__
from mirrorlake.cli import main


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [(["--version"], __version__), (["--help"], "verify"), (["run", "--help"], "Snakemake's flags")],
)
def test_help_and_version_load_no_library(run_process, tmp_path, arguments, expected):
    command = (sys.executable, "-X", "importtime", "-m", "mirrorlake", *arguments)
    status, text = run_process(*command, cwd=tmp_path, PYTHONPATH=str(ROOT / "src"))
    assert status == 0
    assert expected in text
    imported = {line.split("|")[-1].strip() for line in text.splitlines() if line.startswith("import time")}
    assert "argparse" in imported
    assert not imported & {"numpy", "snakemake", "pydantic", "yaml"}


def test_init_fills_in_what_is_missing_and_overwrites_nothing(tmp_path, capsys):
    config = tmp_path / "a study/config"
    config.mkdir(parents=True)
    (config / "config.yaml").write_text("mine")
    assert main(["init", str(config.parent)]) == 0
    assert (config / "config.yaml").read_text() == "mine"
    assert (config / "quick.yaml").read_bytes() == (ROOT / "config/quick.yaml").read_bytes()
    assert f"Kept {config / 'config.yaml'}" in capsys.readouterr().out


def test_init_names_a_file_that_is_in_the_way(tmp_path, capsys):
    (tmp_path / "notes").write_text("mine")
    assert main(["init", str(tmp_path / "notes")]) == 2
    assert "Not a directory" in capsys.readouterr().err


def test_a_study_directorys_config_replaces_ours(mirrorlake, tmp_path):
    (tmp_path / "config").mkdir()
    (tmp_path / "config/config.yaml").write_text("experiments: {mine: {signals: [{system: circle}]}}")
    status, text = mirrorlake("run", "-n", "--cores", "1", cwd=tmp_path)
    assert status == 0, text
    assert "figures/mine.pdf" in text
    assert "lorenz" not in text


def test_the_citation_is_of_this_version():
    assert f"\nversion: {__version__}\n" in (ROOT / "CITATION.cff").read_text()
