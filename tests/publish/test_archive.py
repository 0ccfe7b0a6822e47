"""The archive of a study with rules of its own: all that should and should not go in."""

import getpass
import json
import os
import re
import socket
import sys
import tarfile
import time

import pytest
import yaml
from project import ROOT

pytestmark = pytest.mark.slow


def test_it_holds_what_its_targets_need_and_nothing_else(unpacked, run_process):
    names = {path.relative_to(unpacked).as_posix() for path in unpacked.rglob("*") if path.is_file()}
    assert names >= {
        *(
            "software/Snakefile",
            "software/requirements.lock",
            "software/src/mirrorlake/cli.py",
            "CITATION.cff",
        ),
        *(
            "Snakefile",
            "workflow/rules/figures.smk",
            "workflow/scripts/figure.py",
            "workflow/scripts/waveform.py",
        ),
        *("frequency.txt", "data/wave.csv", "figures/mine.pdf", "spin.py", "omega.json"),
        *("figures/pair.pdf", "data/claims.csv", "data/wave/forecast.csv", "data/pair/analysis.nc"),
        *("data/pair/readout/draw0-0.nc", "data/pair/reservoir/draw0-0.nc"),
    }
    assert not [
        x for x in names if re.search("secret|/(listening|prediction)/.*nc$|/logs/|__pycache__|override", x)
    ]
    assert all(os.access(unpacked / name, os.X_OK) for name in ("run", "software/run"))
    assert run_process("sha256sum", "--check", "--quiet", "SHA256SUMS", cwd=unpacked) == (0, "")

    config = yaml.safe_load((unpacked / "config/config.yaml").read_text())
    assert config["output"] == "."
    assert config["experiments"].keys() == {"pair", "circle", "wave", "own", "delay_theory"}
    assert config["experiments"]["wave"]["signals"][0]["file"] == "data/wave.csv"
    assert config["experiments"]["own"]["signals"][0]["depends_on"][0] in names

    listed = {item["file"] for item in yaml.safe_load((unpacked / "codecheck.yml").read_text())["manifest"]}
    graph = {x["@id"]: x for x in json.loads((unpacked / "ro-crate-metadata.json").read_text())["@graph"]}
    assert {"figures/pair.pdf", "figures/mine.pdf", "data/claims.md"} <= listed <= names & graph.keys()
    assert all((unpacked / part["@id"]).exists() for part in graph["./"]["hasPart"])


def test_it_names_no_path_user_or_host(archive, study):
    # Short names turn up in any megabyte of numbers.
    names = [name for name in (getpass.getuser(), socket.gethostname()) if len(name) > 8]
    private = [str(study.parent), study.name, sys.prefix, str(ROOT), *names]
    assert archive.read_bytes()[3:8] == bytes(5)  # No name and no time in gzip's header.
    with tarfile.open(archive) as tar:
        assert {(m.gid, m.gname, time.gmtime(m.mtime)[:3]) for m in tar} == {(0, "", (2000, 1, 1))}
        for member in tar:
            assert (member.uid, member.uname) == (0, "")
            data = tar.extractfile(member).read()
            assert not [text for text in private if text.encode() in data], member.name


def test_the_report_has_figures_captions_parameters_claims_and_rules(unpacked):
    page = (unpacked / "report.html").read_text()

    def read_variable(name):
        return json.loads(re.search(rf"\">\n +var {name} = (.*);\n", page)[1])

    figure = read_variable("results")["figures/pair.pdf"]
    assert figure["data_uri"].startswith("data:application/pdf")
    assert "<td>size</td><td>100</td>" in figure["caption"]
    assert "7 * 7 }} &lt;/script&gt; `x`_" in figure["caption"]
    assert "Theorem 3.5" in read_variable("results")["data/claims.csv"]["caption"]
    links = [link for table in read_variable("rulegraph_spec")["data"][1:] for link in table["values"]]
    assert ("listening", "readout") in {(link["sourcerule"], link["targetrule"]) for link in links}
    assert not re.search(r"<(script|link|img)[^>]* (src|href)=\"?http", page)


def test_unpacked_it_rebuilds_packs_the_same_bytes_and_follows_an_edit(archive, unpacked, run_process):
    def run_snakemake(*arguments):
        source = str(unpacked / "software/src")
        return run_process(
            sys.executable, "-m", "snakemake", *arguments, cwd=unpacked, PYTHONPATH=source, TZ="Asia/Tokyo"
        )

    (unpacked / "figures/pair.pdf").unlink()
    status, text = run_snakemake("archive", "-c1")
    assert status == 0, text
    assert [path.name for path in unpacked.glob("data/logs/*/**/*.log")] == ["pair.pdf.log"]
    assert (unpacked / "archive" / archive.name).read_bytes() == archive.read_bytes()
    (unpacked / "archive" / archive.name).write_text("mine")
    assert "was not made by mirrorlake" in run_snakemake("archive", "-c1")[1]
    assert (unpacked / "archive" / archive.name).read_text() == "mine"

    config = yaml.safe_load((unpacked / "config/config.yaml").read_text())
    config["experiments"]["pair"]["t_predict"] = 6
    (unpacked / "config/config.yaml").write_text(yaml.safe_dump(config))
    assert " is not current" in run_snakemake("targets", "--report", "stale.html")[1]
    rules = set(re.findall(r"^ *(?:local)?rule (\w+):", run_snakemake("targets", "-n")[1], re.M))
    assert rules == {"signals", "prediction", "analysis", "figure", "targets"}


def test_a_rule_whose_input_is_outside_the_study_is_refused(mirrorlake, tmp_path):
    (tmp_path / "study/config").mkdir(parents=True)
    (tmp_path / "study/config/config.yaml").write_text("targets: data/copy.txt")
    (tmp_path / "outside.txt").touch()
    rule = 'rule copy:\n    input: "../outside.txt"\n    output: "data/copy.txt"\n    shell: "cp {input} {output}"\n'
    (tmp_path / "study/Snakefile").write_text(f"import mirrorlake\ninclude: mirrorlake.SNAKEFILE\n{rule}")
    status, text = mirrorlake("run", "archive", "-c1", cwd=tmp_path / "study")
    assert status != 0
    assert "a rule needs ../outside.txt" in text
