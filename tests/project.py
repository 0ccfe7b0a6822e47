"""A temporary study for integration tests, in a path with a space."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import yaml

ROOT = Path(__file__).resolve().parents[1]
FIGURE = "figures/small.pdf"
# A circle. With PAUSE set, a job that samples it stops in the midst of its output until the file `resume` exists.
FIELD = """\
import os, time

if os.environ.get("PAUSE"):
    open(f"paused-{os.getpid()}", "w").close()
    while not os.path.exists("resume"):
        time.sleep(0.02)

def f(t, u):
    return -u[1], u[0]
"""
SMALL = {
    "size": 40,
    "t_listen": 2,
    "t_train": 6,
    "t_predict": 4,
    "signals": [{"field": "gate:f", "start": [5, 0], "transient": 0}],
    "sweep": {"rho": [0.2, 0.4, 0.6, 0.8, 1.0, 1.2, 1.4, 1.6, 1.8]},
}


def run_command(*command, cwd, succeeds=True, **env):
    """Return what the command printed."""
    result = subprocess.run(
        command,
        cwd=cwd,
        env=build_environment(env),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert (result.returncode == 0) == succeeds, result.stdout
    return result.stdout


def build_environment(variables):
    inherited = {
        key: value
        for key, value in os.environ.items()
        if key not in ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE")
    }
    return inherited | variables


def wait_until(condition, process=None):
    deadline = time.monotonic() + 240
    while not (value := condition()):
        assert time.monotonic() < deadline
        assert process is None or process.poll() is None, process.read_output()
        time.sleep(0.01)
    return value


class Project:
    def __init__(self, tmp_path, **config):
        """`config` overrides config/quick.yaml, apart from `output`, which is the project's directory."""
        self.path, self.snakefile = tmp_path / "my study", ROOT / "Snakefile"
        for name in ("config", "profiles"):
            shutil.copytree(ROOT / name, self.path / name)
        self.write_config(**config)

    def copy_code(self):
        """Run a copy of the code from now on, so that it can be edited."""
        for name in ("src", "workflow"):
            shutil.copytree(ROOT / name, self.path / name, copy_function=shutil.copyfile)
        self.snakefile = shutil.copy(ROOT / "Snakefile", self.path)

    def append_comment(self, name):
        with open(self.path / name, "a") as file:
            file.write("# Edited.\n")

    def write_config(self, **config):
        (self.path / "test.yaml").write_text(yaml.safe_dump({"output": ".", **config}, sort_keys=False))

    def build_command(self, *arguments):
        configfiles = [self.path / "config/quick.yaml", self.path / "test.yaml"]
        return [
            sys.executable,
            "-m",
            "snakemake",
            "-s",
            self.snakefile,
            *arguments,
            "--configfile",
            *configfiles,
        ]

    def run_snakemake(self, *arguments, succeeds=True, **env):
        """Return what Snakemake printed."""
        return run_command(*self.build_command(*arguments), cwd=self.path, succeeds=succeeds, **env)

    def read_results(self):
        paths = (path for name in ("data", "figures") for path in (self.path / name).rglob("*"))
        results = (path for path in paths if path.suffix in (".nc", ".pdf", ".csv"))
        return {path.relative_to(self.path).as_posix(): path.read_bytes() for path in results}

    def read_log_times(self):
        """Each job writes a log. Unlike an output's time, a log's changes only when its job runs."""
        logs = self.path / "data/logs"
        return {
            path.relative_to(logs).with_suffix(""): path.stat().st_mtime_ns
            for path in logs.glob("*/**/*.log")
        }

    def count_rebuilt(self, *arguments, **env):
        """Run Snakemake, and count its jobs by stage."""
        before = self.read_log_times()
        self.run_snakemake(*arguments, **env)
        outputs = (path for path, mtime in self.read_log_times().items() if before.get(path) != mtime)
        return Counter("figure" if x.parts[0] == "figures" else Path(x.parts[:3][-1]).stem for x in outputs)

    def list_temporary_files(self):
        return [*self.path.glob("[df]*/**/*.partial"), *self.path.glob("data/.runs/*.pickle")]

    @contextmanager
    def start_snakemake(self, *arguments, preexec_fn=None, **env):
        """Start Snakemake in a process group of its own, as a shell does. None of it outlives the block."""
        options = {"cwd": self.path, "env": build_environment(env), "start_new_session": True}
        options["preexec_fn"] = preexec_fn or (lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        with (
            tempfile.NamedTemporaryFile() as console,
            subprocess.Popen(
                self.build_command(*arguments), stdout=console, stderr=console, **options
            ) as process,
        ):
            process.read_output = Path(console.name).read_text
            try:
                yield process
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)


class SmallProject(Project):
    """Eleven short jobs."""

    def __init__(self, tmp_path):
        super().__init__(tmp_path)
        (self.path / "gate.py").write_text(FIELD)
        self.change_settings()

    def change_settings(self, **settings):
        fixed = {key: value for key, value in SMALL.items() if key not in settings.get("sweep", ())}
        self.write_config(experiments={"small": fixed | settings})

    def wait_for_pause(self, process):
        """Return the process of the job that has paused."""
        [path, *_] = wait_until(lambda: list(self.path.glob("paused-*")), process)
        return psutil.Process(int(path.name.removeprefix("paused-")))

    def resume_jobs(self):
        (self.path / "resume").touch()


def wait_for_failure(process):
    """Return what the run printed."""
    assert process.wait(240) != 0, process.read_output()
    return process.read_output()


def has_ended(job):
    try:
        return job.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
