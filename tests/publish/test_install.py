"""The package, installed outside any checkout. Its dependencies are those of the running environment."""

import shutil
import site
import sys
import venv

import pytest
from project import ROOT

pytestmark = pytest.mark.slow

STUDY = """\
experiments:
  mine: {size: 30, density: 0.3, t_listen: 5, t_train: 20, t_predict: 50, lyapunov: 1, signals: [{system: lorenz}]}
"""
CITATION = "{cff-version: 1.2.0, message: Cite it., title: A study, authors: [{name: A group}]}"


@pytest.fixture
def install_package(tmp_path, run_process):
    def check_process(*command, cwd=tmp_path):
        status, text = run_process(*command, cwd=cwd)
        assert status == 0, text
        return text

    def install_package(kind):
        source, env = tmp_path / "source", tmp_path / "my env"
        ignored = shutil.ignore_patterns(".*", "__pycache__", "data", "figures", "quick", "archive", "dist")
        shutil.copytree(ROOT, source, ignore=ignored)
        if kind == "wheel":
            check_process(sys.executable, "-m", "hatchling", "build", "-t", "wheel", cwd=source)
            (package,) = source.glob("dist/*.whl")
        else:
            for step in ("init", "add .", "-c user.name=test -c user.email=test@example.org commit -m test"):
                check_process("git", *step.split(), cwd=source)
            package = f"git+{source.as_uri()}"
        venv.create(env, symlinks=True, with_pip=True)
        (packages,) = env.glob("lib/python*/site-packages")
        (packages / "dependencies.pth").write_text("\n".join(site.getsitepackages()))
        flags = ("--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed")
        check_process(env / "bin/python", "-m", "pip", "install", *flags, package)
        shutil.rmtree(source)
        check_process(env / "bin/mirrorlake", "init", "my study")
        return lambda *arguments, cwd=tmp_path / "my study", **more: run_process(
            env / "bin/mirrorlake", *arguments, cwd=cwd, **more
        )

    return install_package


def test_from_a_git_url(install_package, tmp_path):
    mirrorlake = install_package("git")
    status, text = mirrorlake("run", "quick/figures/delay_fig1.pdf", "--configfile", "config/quick.yaml")
    assert status == 0, text
    assert (tmp_path / "my study/quick/figures/delay_fig1.pdf").read_bytes().startswith(b"%PDF")

    status, text = mirrorlake("run", cwd=tmp_path)
    assert status == 2
    assert "mirrorlake init" in text


def test_from_a_wheel_to_a_verified_archive(install_package, tmp_path, unpack_archive, run_process):
    mirrorlake, study = install_package("wheel"), tmp_path / "my study"
    (study / "mine.yaml").write_text(STUDY)
    (study / "CITATION.cff").write_text(CITATION)
    status, text = mirrorlake(
        "run", "archive", "-c1", "--configfile", "mine.yaml", "--config", "targets=mine"
    )
    assert status == 0, text
    assert [path.name for path in study.glob("figures/[!.]*")] == ["mine.pdf"]

    (archive,) = (study / "archive").iterdir()
    directory = unpack_archive(archive, tmp_path / "unpacked")
    assert "A group" in (directory / "ro-crate-metadata.json").read_text()
    # It is a checkout again: current by its own code, and fit to be installed.
    assert "Nothing to be result" in run_process(sys.executable, "-m", "snakemake", "-n", cwd=directory)[1]
    assert run_process(sys.executable, "-m", "hatchling", "build", "-t", "wheel", cwd=directory)[0] == 0

    # A processor without fused multiply-add rounds otherwise, and on x86-64 the generic one has none.
    status, text = mirrorlake("verify", archive, "-c1", NUMBA_CPU_NAME="generic")
    assert status == 0, text
    assert "Verified" in text
