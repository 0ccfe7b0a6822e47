"""Users' own rules: docs/extending.md as it stands there, and more."""

import os
import re
import shlex
import shutil
import sys

import numpy as np
import pytest
from project import ROOT, SMALL, SmallProject, run_command

import mirrorlake as ml

pytestmark = pytest.mark.slow
PAGE = (ROOT / "docs/extending.md").read_text(encoding="utf-8")
INCLUDE = "import mirrorlake\ninclude: mirrorlake.SNAKEFILE\n"


def find_blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.S)


def run_mirrorlake(command, cwd, **options):
    return run_command(sys.executable, "-m", *shlex.split(command), cwd=cwd, **options)


def test_the_page_with_include(tmp_path):
    (study := tmp_path / "study/config").mkdir(parents=True)
    study, [config], command = study.parent, find_blocks("yaml"), find_blocks("sh")[0]
    (study / "Snakefile").write_text(find_blocks("python")[0])
    (study / "config/config.yaml").write_text(config)
    run_mirrorlake(command, study)
    assert {path.name for path in study.glob("figures/*.p*")} >= {"pair.pdf", "square.png", "tide.pdf"}
    assert "Nothing to be done" in run_mirrorlake(command, study)

    log = study / "data/logs/data/pair/analysis.nc.log"
    before = log.stat().st_mtime_ns
    (study / "config/config.yaml").write_text(config.replace("period: 12", "period: 9"))
    os.utime(study / "data/tide.csv")  # Newer than its consumers, as in a copy.
    run_mirrorlake(command, study)
    forecast = ml.read_series(study / "data/tide/forecast.csv").iloc[:, 0]
    np.testing.assert_allclose(forecast, np.sin(2 * np.pi * (200 + np.arange(len(forecast))) / 9), atol=0.05)
    assert log.stat().st_mtime_ns == before


def test_the_page_with_a_module_and_no_config_file(tmp_path):
    snakefile, command = find_blocks("python")[1], find_blocks("sh")[1]
    (tmp_path / "Snakefile").write_text(snakefile)
    run_mirrorlake(command, tmp_path)
    assert (tmp_path / "figures/ring.pdf").read_bytes().startswith(b"%PDF")
    assert "Nothing to be done" in run_mirrorlake(command, tmp_path)
    (tmp_path / "Snakefile").write_text(snakefile.replace('"size": 50', '"size": 50, "beta": 1'))
    output = run_mirrorlake(f"{command} -n", tmp_path)
    assert "beta changed from 0.01 to 1.0" in output
    assert "rule ml_readout" in output
    assert "rule ml_listening" not in output


def test_a_snakefile_without_rules_builds_the_configs_targets(tmp_path):
    (tmp_path / "config").mkdir()
    (tmp_path / "config/config.yaml").write_text(find_blocks("yaml")[0] + "targets: pair\n")
    (tmp_path / "Snakefile").write_text(INCLUDE)
    assert "output: figures/pair.pdf" in run_mirrorlake("mirrorlake run -n -c 2", tmp_path)


def test_modules_with_a_prefix_and_without_onstart(tmp_path):
    def write_snakefile(size):
        config = {"experiments": {"a": {"size": size, "density": 0.5, "signals": [{"system": "circle"}]}}}
        modules = (
            f"module {name}:\n    snakefile: mirrorlake.SNAKEFILE\n    config: {config}\n    prefix: '{name}'\n"
            f"use rule * from {name} as {name}_*\n"
            for name in ("first", "second")
        )
        (tmp_path / "Snakefile").write_text("import mirrorlake\n" + "".join(modules))

    command = "mirrorlake run first/data/a/reservoir/draw0-0.nc second/data/a/reservoir/draw0-0.nc"
    for size in (10, 12):
        write_snakefile(size)
        run_mirrorlake(command, tmp_path)
        assert ml.open_results(tmp_path / "second/data/a", "reservoir").sizes["neuron"] == size
        assert "Nothing to be done" in run_mirrorlake(command, tmp_path)


def test_a_rule_that_reads_a_deleted_stage_has_it_rebuilt(project):
    rule = 'rule mine:\n    input: "data/small/prediction/draw0-0.nc"\n    output: "figures/mine.png"\n'
    project.snakefile = project.path / "Snakefile"
    project.snakefile.write_text(f'{INCLUDE}{rule}    shell: "cp {{input}} {{output}}"\n')
    shutil.rmtree(project.path / "data/small/prediction")
    assert project.count_rebuilt("figures/mine.png") == {"prediction": 1}
    assert (project.path / "figures/mine.png").exists()

    project.snakefile.write_text(f'{INCLUDE}{rule}    shell: "exit 5"\n')
    output = project.run_snakemake("figures/mine.png", succeeds=False)
    assert output.count("cannot make figures/mine.png: its command ended with exit status 5") == 1


def test_a_rule_makes_a_file_for_a_field(tmp_path):
    project, target = SmallProject(tmp_path), "data/small/signals/draw0.nc"
    project.snakefile = project.path / "Snakefile"
    rule = 'rule speed:\n    output: "speed.py"\n    params: config["user"]\n    shell: "echo W = {params} > {output}"\n'
    project.snakefile.write_text(INCLUDE + rule)
    (project.path / "mine.py").write_text("from speed import W\ndef f(t, u):\n    return [W]\n")
    signal = {"field": "mine:f", "start": [0], "transient": 0, "depends_on": ["speed.py"]}
    for speed in (2, 3):
        project.write_config(user=speed, experiments={"small": SMALL | {"signals": [signal]}})
        project.run_snakemake(target)
        u = ml.open_results(project.path / "data/small", "signals").u.squeeze()
        np.testing.assert_allclose(u, speed * u.time, atol=1e-9)
