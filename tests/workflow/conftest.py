import shutil

import pytest
from project import FIGURE, SmallProject


@pytest.fixture(scope="session")
def reference_project(tmp_path_factory):
    """An undisturbed run, which no test changes."""
    project = SmallProject(tmp_path_factory.mktemp("reference"))
    project.console = project.run_snakemake(FIGURE)
    assert len(project.read_results()) == 11
    return project


@pytest.fixture
def empty_project(tmp_path):
    return SmallProject(tmp_path)


@pytest.fixture
def project(reference_project, empty_project):
    """A copy of the finished run with new dates and no .snakemake/, as after unpacking."""
    for name in ("figures", "data"):
        shutil.copytree(
            reference_project.path / name, empty_project.path / name, copy_function=shutil.copyfile
        )
    (empty_project.path / "gate.py").touch()
    return empty_project
