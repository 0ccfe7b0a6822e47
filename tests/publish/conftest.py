import hashlib
import os
import shutil
import subprocess
import sys
import tarfile

import pytest
import yaml
from project import ROOT

# Without fused multiply-add, both the kernels and BLAS round differently.
OTHER_PROCESSOR = {"OPENBLAS_CORETYPE": "Sandybridge", "NUMBA_CPU_NAME": "generic"}


@pytest.fixture(scope="session")
def run_process():
    """Run a command as a user would, and return its exit status and all that it printed."""

    def run_process(*command, cwd, **env):
        clean = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
        result = subprocess.run(
            command, cwd=cwd, env=clean | env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        return result.returncode, result.stdout

    return run_process


@pytest.fixture(scope="session")
def mirrorlake(run_process):
    """The command, from this checkout and with its compiled kernels."""
    shared = {
        "PYTHONPATH": str(ROOT / "src"),
        "NUMBA_CACHE_DIR": str(ROOT / "src/mirrorlake/kernels/__pycache__"),
    }

    def run_mirrorlake(*arguments, cwd, **env):
        return run_process(sys.executable, "-m", "mirrorlake", *arguments, cwd=cwd, **shared, **env)

    return run_mirrorlake


@pytest.fixture(scope="session")
def unpack_archive():
    def unpack_archive(archive, directory):
        subprocess.run(["mkdir", "-p", directory], check=True)
        subprocess.run(["tar", "-xzf", archive, "-C", directory], check=True)
        return directory / "mirrorlake-study"

    return unpack_archive


@pytest.fixture(scope="session")
def repack_archive():
    """Pack a directory again, by default with checksums that fit whatever was done to it."""

    def repack_archive(directory, checksums=True):
        if checksums:
            paths = sorted(
                path for path in directory.rglob("*") if path.is_file() and path.name != "SHA256SUMS"
            )
            lines = [
                f"{hashlib.sha256(p.read_bytes()).hexdigest()}  {p.relative_to(directory)}\n" for p in paths
            ]
            (directory / "SHA256SUMS").write_text("".join(lines))
        with tarfile.open(archive := directory.with_suffix(".tar.gz"), "w:gz", compresslevel=1) as tar:
            tar.add(directory, directory.name)
        return archive

    return repack_archive


@pytest.fixture(scope="session")
def study(tmp_path_factory, mirrorlake):
    """The study in study/, archived on another processor, with an `output` and an input outside its directory."""
    tmp = tmp_path_factory.mktemp("archive")
    path = shutil.copytree(ROOT / "tests/publish/study", tmp / "my study")
    for name in ("secret.csv", "config/secret.yaml", "workflow/scripts/secret.py"):
        (path / name).write_text("1\n2\n")
    (tmp / "private").mkdir()
    (tmp / "private/parameters.txt").write_text("")
    config = yaml.safe_load((path / "config/config.yaml").read_text())
    config["experiments"]["own"]["signals"][0]["depends_on"] = [str(tmp / "private/parameters.txt")]
    config["experiments"]["wave"]["signals"][0]["file"] = str(tmp / "results/data/wave.csv")
    (path / "override.yaml").write_text(yaml.safe_dump(config | {"output": str(tmp / "results")}))
    status, text = mirrorlake(
        "run", "archive", "-c1", "--configfile", "override.yaml", cwd=path, **OTHER_PROCESSOR
    )
    assert status == 0, text
    return path


@pytest.fixture(scope="session")
def archive(study):
    (path,) = (study.parent / "results/archive").iterdir()
    return path


@pytest.fixture
def unpacked(archive, unpack_archive, tmp_path):
    return unpack_archive(archive, tmp_path / "some where")
