"""Run by `bash .ci/slurm`. pytest does not collect this file unless it is named, as it needs a cluster."""

import subprocess
from contextlib import suppress

import psutil
from project import FIGURE, SmallProject, wait_until

ENSEMBLE = "figures/ensemble.pdf"
# The test's cluster has no accounting database, and can be asked often.
SLURM = [
    *("--profile", "profiles/slurm", "--slurm-status-command", "squeue"),
    *("--slurm-init-seconds-before-status-checks", "3", "--seconds-between-status-checks", "3"),
]


def read_queue(states):
    """Id → (state, CPUs)."""
    command = ["squeue", "--noheader", f"--states={states}", "--format=%i %T %C"]
    lines = subprocess.check_output(command, text=True).splitlines()
    return {job_id: (state, int(cpus)) for job_id, state, cpus in map(str.split, lines)}


def cancel_a_draw(project):
    """Cancel the group that is in the midst of a second draw's `fit`, and return its id."""
    for process in psutil.process_iter(["cmdline", "cwd"]):
        if process.info["cwd"] == str(project.path) and "".join(process.info["cmdline"] or ()).endswith(
            ".fit.py"
        ):
            with suppress(psutil.Error):
                if any("/readout/draw1-" in file.path for file in process.open_files()):
                    subprocess.run(["scancel", job_id := process.environ()["SLURM_JOB_ID"]], check=True)
                    return job_id
    return None


def test_the_ensemble_is_the_same_on_slurm_after_a_cancellation(tmp_path):
    local, cluster, earlier = (
        SmallProject(tmp_path / "local"),
        SmallProject(tmp_path / "cluster"),
        read_queue("all"),
    )
    local.run_snakemake(ENSEMBLE)
    with cluster.start_snakemake(ENSEMBLE, *SLURM) as run:
        cancelled = wait_until(lambda: cancel_a_draw(cluster), run)
        # Jobs read the run's snapshot of the config, even while the file is half typed.
        config = (cluster.path / "config/config.yaml").read_text(encoding="utf-8")
        (cluster.path / "config/config.yaml").write_text("experiments: {circle: [")
        cluster.write_config(defaults={"size": 17})
        assert run.wait(900) == 0, run.read_output()

    jobs = {job_id: job for job_id, job in read_queue("all").items() if job_id not in earlier}
    assert jobs.pop(cancelled) == ("CANCELLED", 1)
    assert set(jobs.values()) == {("COMPLETED", 1)}
    assert len(jobs) < 0.7 * len(local.read_results())
    assert cluster.read_results() == local.read_results()
    assert not cluster.list_temporary_files()
    cluster.write_config()
    (cluster.path / "config/config.yaml").write_text(config, encoding="utf-8")
    assert not cluster.count_rebuilt(ENSEMBLE)


def test_jobs_that_start_after_their_run_has_ended_do_no_harm(tmp_path):
    project, partition = SmallProject(tmp_path), ["scontrol", "update", "PartitionName=main"]
    subprocess.run([*partition, "State=DOWN"], check=True)
    try:
        with project.start_snakemake(FIGURE, *SLURM) as run:
            wait_until(lambda: len(read_queue("pending")) == 3, run)
        project.change_settings(seed=1, t_train=10)
        project.run_snakemake(FIGURE)
    finally:
        subprocess.run([*partition, "State=UP"], check=True)
    before = project.read_results()
    wait_until(lambda: not read_queue("pending,running,completing"))
    logs = [log.read_text() for log in project.path.glob(".snakemake/slurm_logs/**/*.log")]
    assert ["the run that submitted this job has ended" in log for log in logs] == [True] * 3
    assert project.read_results() == before
