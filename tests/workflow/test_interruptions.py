"""Signals and concurrent runs. MIRRORLAKE_KILLS=30 tries that many random moments."""

import os
import random
import signal
import time

import pytest
from project import FIGURE, has_ended, wait_for_failure, wait_until

pytestmark = pytest.mark.slow
SIGNALS = "data/small/signals/draw0.nc"


def check_resumption(project, reference_project):
    """The same command keeps the finished jobs, and ends with the bytes of an undisturbed run."""
    finished_count = len(project.read_results())
    # A job that had renamed its output, but was not yet reported to Snakemake, runs again: at most one a core.
    assert project.count_rebuilt(FIGURE).total() <= 11 - finished_count + os.cpu_count()
    assert project.read_results() == reference_project.read_results()
    assert not project.list_temporary_files()


@pytest.mark.parametrize("seed", range(int(os.environ.get("MIRRORLAKE_KILLS", 2))))
def test_sigkill_at_a_random_moment(empty_project, reference_project, seed):
    # Counting results first spreads the moments over the whole run, on a machine of any speed.
    rng = random.Random(seed)
    result_count, delay = rng.randrange(11), rng.choice([0.01, 0.5, 1]) * rng.random()
    with empty_project.start_snakemake(FIGURE) as run:
        wait_until(
            lambda: len(list(empty_project.path.glob("data/small/*/*.nc"))) >= min(result_count, 9), run
        )
        time.sleep(delay)
    check_resumption(empty_project, reference_project)


def test_ctrl_c(empty_project):
    with empty_project.start_snakemake(SIGNALS, PAUSE="1") as run:
        empty_project.wait_for_pause(run)
        assert empty_project.list_temporary_files()
        os.killpg(run.pid, signal.SIGINT)
        wait_for_failure(run)
    assert not empty_project.read_results()
    assert not empty_project.list_temporary_files()
    assert empty_project.count_rebuilt(SIGNALS) == {"signals": 1}


def test_a_killed_job_is_named_and_a_second_run_is_refused(empty_project):
    with empty_project.start_snakemake(SIGNALS, PAUSE="1") as run:
        job = empty_project.wait_for_pause(run)
        for target in (FIGURE, "prune"):
            assert "another run is active in data" in empty_project.run_snakemake(target, succeeds=False)
        assert SIGNALS in empty_project.run_snakemake(FIGURE, "-n")
        job.kill()
        assert f"cannot make {SIGNALS}: its process was ended by SIGKILL" in wait_for_failure(run)
    assert empty_project.count_rebuilt(SIGNALS) == {"signals": 1}


@pytest.mark.parametrize("has_successor", [False, True])
def test_an_orphan_writes_its_result_unless_another_run_has_followed(
    empty_project, reference_project, has_successor
):
    expected = {SIGNALS: reference_project.read_results()[SIGNALS]}
    with empty_project.start_snakemake(SIGNALS, PAUSE="1") as run:
        orphan = empty_project.wait_for_pause(run)
        run.kill()
        run.wait()
        if has_successor:
            empty_project.change_settings(t_train=5)
            empty_project.run_snakemake(SIGNALS)
            assert empty_project.read_results() != expected
            expected = empty_project.read_results()
        empty_project.resume_jobs()
        wait_until(lambda: has_ended(orphan))
    assert empty_project.read_results() == expected
    assert not has_successor or not empty_project.count_rebuilt(SIGNALS)


@pytest.mark.parametrize("name", ["src/mirrorlake/signals/flow.py", "gate.py"])
def test_code_that_is_edited_during_a_run_yields_nothing(empty_project, name):
    empty_project.copy_code()
    with empty_project.start_snakemake(SIGNALS, PAUSE="1") as run:
        empty_project.wait_for_pause(run)
        empty_project.append_comment(name)
        empty_project.resume_jobs()
        assert f"cannot make {SIGNALS}: {name} was edited during the run" in wait_for_failure(run)
    assert not empty_project.read_results()
