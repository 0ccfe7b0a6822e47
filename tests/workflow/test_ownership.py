"""Files at our output paths that are not what a job wrote. None is ever lost."""

import shutil
import sys
import tarfile

import netCDF4
import pytest
from project import FIGURE, ROOT, run_command

from mirrorlake.io import formats
from mirrorlake.pipeline.records import get_record_path

pytestmark = pytest.mark.slow


def flip_bit(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)


@pytest.mark.parametrize("name", [FIGURE, "data/small/analysis.nc"])
@pytest.mark.parametrize("flag", ["--forceall", "--delete-all-output"])
def test_a_foreign_file_is_named_and_kept(empty_project, name, flag):
    (path := empty_project.path / name).parent.mkdir(parents=True)
    path.write_text("mine")
    assert f"{name} was not made by mirrorlake" in empty_project.run_snakemake(FIGURE, flag, succeeds=False)
    assert empty_project.read_results() == {name: b"mine"}


def test_a_figure_that_the_user_has_replaced_is_kept(project):
    (project.path / FIGURE).write_text("%PDF mine")
    assert f"{FIGURE} was changed or replaced" in project.run_snakemake(
        FIGURE, "--delete-all-output", succeeds=False
    )
    assert len(project.read_results()) == 11
    (project.path / FIGURE).unlink()
    project.run_snakemake(FIGURE, "--delete-all-output")
    assert not project.read_results()


def test_damaged_files_are_named_kept_and_rebuilt(project, reference_project):
    data = project.path / "data/small"
    (project.path / FIGURE).write_bytes((project.path / FIGURE).read_bytes()[:5000])
    (data / "analysis.nc").write_text("no netCDF")
    shutil.copy(data / "readout/draw0-1.nc", data / "readout/draw0-0.nc")
    flip_bit(data / "listening/draw0-0.nc")
    get_record_path(data / "prediction/draw0-1.nc").write_bytes(b"\xff\0")

    output = project.run_snakemake(FIGURE)
    assert output.count("is damaged, or not the file that was made") == 4
    assert "data/small/listening/draw0-0.nc is damaged" in output
    assert project.read_results() == reference_project.read_results()
    assert [path.read_text() for path in data.glob("analysis.nc.*.bak")] == ["no netCDF"]


def test_a_newer_format_is_refused_and_kept(project):
    with netCDF4.Dataset(project.path / "data/small/analysis.nc", "a") as file:
        file.format_version = formats.VERSION + 1
    before = project.read_results()
    assert f"analysis.nc has format version {formats.VERSION + 1}" in project.run_snakemake(
        FIGURE, succeeds=False
    )
    assert project.read_results() == before


def test_results_of_format_1_are_rebuilt_and_pruned(tmp_path):
    with tarfile.open(ROOT / "tests/samples/v1/study.tar.gz") as tar:
        tar.extractall(tmp_path, filter="data")
    command = sys.executable, "-m", "mirrorlake", "run"
    (tmp_path / "figures/pair.pdf").write_text("mine")
    assert "figures/pair.pdf was not made" in run_command(*command, "-n", cwd=tmp_path, succeeds=False)
    run_command(*command, "figures/line.pdf", cwd=tmp_path)
    with netCDF4.Dataset(tmp_path / "data/line/analysis.nc") as file:
        assert file.format_version == formats.VERSION
    assert not list(tmp_path.rglob("*.bak"))

    (tmp_path / "config/config.yaml").write_text("experiments: {}")
    run_command(*command, "prune", cwd=tmp_path)
    assert [path.name for path in tmp_path.glob("[df]*/**/*") if path.suffix in (".nc", ".pdf", ".csv")] == [
        "pair.pdf"
    ]
