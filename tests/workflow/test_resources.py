"""Too little disk or memory."""

import re
import resource
import shutil
import subprocess
from contextlib import suppress

import psutil
import pytest
from project import FIGURE, SmallProject, wait_for_failure

pytestmark = pytest.mark.slow
SIGNALS = "data/small/signals/draw0.nc"


@pytest.fixture
def small_disk_project(tmp_path):
    """The whole project, with .snakemake/, on a disk of 40 MB."""
    mount = ["mount", "-t", "tmpfs", "-o", "size=40m", "tmpfs", tmp_path]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("mounting a tmpfs is not allowed here")
    try:
        yield SmallProject(tmp_path)
    finally:
        subprocess.run(["umount", "--lazy", tmp_path], check=True)


def test_a_disk_that_fills_during_the_run(small_disk_project, reference_project):
    project, filler = small_disk_project, small_disk_project.path / "filler"
    with project.start_snakemake(SIGNALS, PAUSE="1") as run:
        project.wait_for_pause(run)
        with suppress(OSError):
            filler.write_bytes(bytes(50_000_000))
        project.resume_jobs()
        assert f"cannot make {SIGNALS}: No space left on device" in wait_for_failure(run)
    project.run_snakemake(SIGNALS, succeeds=False)
    filler.unlink()
    project.run_snakemake(SIGNALS)
    assert project.read_results() == {SIGNALS: reference_project.read_results()[SIGNALS]}
    assert not project.list_temporary_files()


def test_a_write_that_fails_halfway(project, reference_project):
    """The same without the right to mount."""
    name = "data/small/listening/draw0-0.nc"
    limit = (project.path / name).stat().st_size // 2
    with project.start_snakemake(
        name, "-f", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit,) * 2)
    ) as run:
        assert f"cannot make {name}: File too large" in wait_for_failure(run)
    project.run_snakemake(name)
    assert project.read_results() == reference_project.read_results()


def test_a_run_too_large_for_the_disk_does_not_start(small_disk_project):
    small_disk_project.change_settings(size=1000)  # Nine triangles of 16 MB.
    assert "needs about 14" in small_disk_project.run_snakemake(FIGURE, succeeds=False)
    assert not small_disk_project.read_results()


def test_a_run_too_large_for_the_memory_does_not_start(empty_project):
    empty_project.change_settings(size=20_000)
    with empty_project.start_snakemake(
        FIGURE, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (4 * 10**9,) * 2)
    ) as run:
        assert "GB of memory, and there are" in wait_for_failure(run)
    assert not empty_project.read_results()


def test_a_job_that_needs_most_of_the_memory_reserves_all_cores(empty_project):
    def count_threads(**settings):
        empty_project.change_settings(**settings)
        output = empty_project.run_snakemake("data/small/signals/draw0-0.nc", "-n", "--cores", "2")
        return int([1, *re.findall(r"threads: (\d+)", output)][-1])

    signals = [{"system": "circle"}] * 64
    # The estimate is five times the signals' bytes.
    t_train = 0.01 * psutil.virtual_memory().available / (5 * 8 * 2 * len(signals))
    assert (count_threads(signals=signals), count_threads(signals=signals, t_train=min(t_train, 9e5))) == (
        1,
        2,
    )
