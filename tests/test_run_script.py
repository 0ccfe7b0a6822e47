"""./run, with pip and venv replaced by mocks."""

import errno
import fcntl
import os
import runpy
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest


@pytest.fixture
def run_script(tmp_path, monkeypatch):
    """Return a function that runs a copy of ./run on a mock of NFS, and lists what it installed and executed."""
    shutil.copy(Path(__file__).parents[1] / "run", tmp_path)
    for name in ("requirements.lock", "pyproject.toml"):
        (tmp_path / name).write_text("first")
    calls = []

    def lock_as_nfs(file, operation):  # See "NFS details" in flock(2).
        if operation & fcntl.LOCK_EX and fcntl.fcntl(file, fcntl.F_GETFL) & os.O_ACCMODE == os.O_RDONLY:
            raise OSError(errno.EBADF, os.strerror(errno.EBADF))

    def create_environment(directory, **options):
        shutil.rmtree(directory, ignore_errors=True)
        (directory / "bin").mkdir(parents=True)
        (directory / "bin/python").touch()

    def run_pip(command, **options):
        calls.append(command[-2])
        return subprocess.CompletedProcess(command, 0)

    monkeypatch.setattr(fcntl, "flock", lock_as_nfs)
    monkeypatch.setattr(venv, "create", create_environment)
    monkeypatch.setattr(subprocess, "run", run_pip)
    monkeypatch.setattr(os, "execvp", lambda name, arguments: calls.append(name))
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(sys, "argv", ["run", "pytest"])

    def list_calls():
        calls.clear()
        runpy.run_path(str(tmp_path / "run"))
        return list(calls)

    return list_calls


def test_each_step_is_installed_once_on_nfs(run_script, tmp_path):
    assert run_script() == ["-r", "-e", "pytest"]
    assert run_script() == ["pytest"]
    (tmp_path / "pyproject.toml").write_text("second")
    assert run_script() == ["-e", "pytest"]
    (tmp_path / "requirements.lock").write_text("second")
    assert run_script() == ["-r", "-e", "pytest"]


def test_an_installed_checkout_is_not_written_to(run_script, tmp_path):
    run_script()
    (tmp_path / ".venv.lock").unlink()
    run_script()
    assert not (tmp_path / ".venv.lock").exists()
