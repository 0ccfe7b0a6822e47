"""Snakemake's flags, the console, failing jobs and prune."""

import itertools
import re
import shutil

import pytest
from project import FIGURE, SMALL, run_command

pytestmark = pytest.mark.slow


def test_a_run_prints_one_progress_bar(reference_project):
    lines = reference_project.console.strip().splitlines()
    assert "11/11" in lines[-1]
    assert all("job" in line and "%|" in line for line in lines[1:] if line)  # The first names the profile.


def test_forcing_reruns_what_is_named_and_what_follows(project, reference_project):
    assert project.count_rebuilt(FIGURE, "-f") == {"figure": 1}
    assert project.count_rebuilt(FIGURE, "-R", "prediction") == {"prediction": 2, "analysis": 1, "figure": 1}
    assert project.read_results() == reference_project.read_results()


def test_the_graphs_show_the_stages_and_touch_makes_nothing_current(project):
    project.change_settings(beta=10)
    graph = project.run_snakemake(FIGURE, "--dag", "dot")
    assert (graph.count('style="rounded"'), graph.count('style="rounded,dashed"')) == (6, 5)
    graph = project.run_snakemake(FIGURE, "--rulegraph", "dot")
    names = dict(re.findall(r'(\d+)\[label = "(\w+)"', graph))
    stages = ["signals", "listening", "readout", "prediction", "analysis", "figure"]
    assert {(names[a], names[b]) for a, b in re.findall(r"(\d+) -> (\d+)", graph)} >= set(
        itertools.pairwise(stages)
    )
    project.run_snakemake(FIGURE, "--touch")
    assert project.count_rebuilt(FIGURE) == {"readout": 2, "prediction": 2, "analysis": 1, "figure": 1}


def test_another_output_and_working_directory(project, reference_project, tmp_path):
    output = tmp_path / "else where/out (1)"
    shutil.copytree(project.path / "data", output / "data")
    shutil.copy(project.path / "gate.py", output.parent)
    project.run_snakemake(
        f"out (1)/{FIGURE}", "--directory", str(output.parent), "--config", "output=out (1)"
    )
    assert (output / FIGURE).read_bytes() == reference_project.read_results()[FIGURE]
    assert sorted(path.name for path in output.parent.iterdir()) == [".snakemake", "gate.py", "out (1)"]


def test_a_failing_job_gives_one_line_and_the_others_continue(project):
    (project.path / "mine.py").write_text("def f(t, u):\n    raise ValueError('no such flow')\n")
    project.write_config(
        experiments={"small": SMALL, "broken": SMALL | {"signals": [{"field": "mine:f", "start": [1, 1]}]}}
    )
    (project.path / FIGURE).unlink()
    output = project.run_snakemake(FIGURE, "data/broken/signals/draw0.nc", "--keep-going", succeeds=False)
    lines = [line for line in re.sub(r" *\d+%\|.*?\]", "", output).splitlines()[1:] if line.strip()]
    assert lines == ["mirrorlake: cannot make data/broken/signals/draw0.nc: no such flow"]
    assert "Traceback" in (project.path / "data/logs/data/broken/signals/draw0.nc.log").read_text()
    assert (project.path / FIGURE).exists()


def test_prune_deletes_only_our_obsolete_files(project):
    data = project.path / "data/small"
    mine = {"data/small/readout/notes.nc", "data/small/prediction/draw0-1.nc", "figures/talk.pdf"}
    for name in mine:
        (project.path / name).write_text("mine")
    (temporary := project.path / "figures/.small.pdf.0123abcd.partial").write_text("ours")
    (hidden := project.path / "figures/.talk.pdf.thursday.partial").write_text("mine")
    project.change_settings(sweep={"rho": SMALL["sweep"]["rho"][:8]})
    before = project.read_results().keys()
    assert "Would delete data/small/listening/draw0-1.nc" in project.run_snakemake("prune", "-n")
    assert project.read_results().keys() == before
    project.run_snakemake("prune")
    assert before - project.read_results().keys() == {
        f"data/small/{x}/draw0-1.nc" for x in ("listening", "readout")
    }

    # Without the file that defines the experiment, its results are not known to be obsolete.
    output = run_command(*project.build_command("prune")[:-1], "--config", "output=.", cwd=project.path)
    assert "Keeping small: it was made with --configfile test.yaml" in output
    project.write_config()
    project.run_snakemake("prune")
    assert project.read_results().keys() == mine
    assert (temporary.exists(), hidden.exists(), (data / "listening").exists()) == (False, True, False)
    assert not project.read_log_times()
