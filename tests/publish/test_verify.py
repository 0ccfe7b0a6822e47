"""mirrorlake verify, on honest archives and on ones that were changed and given new checksums."""

import json
import re
import shutil
import zlib

import netCDF4
import pandas as pd
import pytest
import yaml
from project import ROOT

from mirrorlake.io import formats
from mirrorlake.publish import outliers
from mirrorlake.publish.datasets import compare_dataset, read_variables

pytestmark = pytest.mark.slow
ANALYSIS, READOUT = "data/pair/analysis.nc", "data/pair/readout/draw0-0.nc"


def list_files(outcome, text):
    return set(re.findall(rf"^{outcome} +(.*)", text, re.M))


@pytest.fixture
def verify_part(mirrorlake, repack_archive):
    """Verify a directory with only `target` in its config, and only the results that match `pattern`."""

    def verify_part(directory, target, pattern, *flags, **env):
        config = yaml.safe_load((directory / "config/config.yaml").read_text())
        (directory / "config/config.yaml").write_text(yaml.safe_dump(config | {"targets": target}))
        for path in (*directory.glob("data/[!.]*/**/*.*"), *directory.glob("[df]*/[!.]*.*")):
            if path.is_file() and not re.search(f"{pattern}|wave.csv", str(path.relative_to(directory))):
                path.unlink()
        return mirrorlake("verify", repack_archive(directory), "-c1", *flags, cwd=directory.parent, **env)

    return verify_part


@pytest.fixture
def plain(unpacked):
    """The archive without the study's rules. data/wave.csv is then an ordinary input."""
    (unpacked / "user-rules.json").unlink()
    return unpacked


@pytest.fixture(scope="module")
def trusted_run(archive, mirrorlake, tmp_path_factory):
    empty_directory, kept = tmp_path_factory.mktemp("home"), tmp_path_factory.mktemp("verify") / "kept"
    env = dict.fromkeys(("HOME", "TMPDIR", "XDG_CACHE_HOME"), str(empty_directory))
    status, text = mirrorlake("verify", archive, "-c1", "--trust", "--keep", kept, cwd=empty_directory, **env)
    assert not list(empty_directory.iterdir())
    return status, text, kept


def test_an_honest_archive_of_another_processor_passes_with_its_rules_and_fields(trusted_run):
    status, text, _ = trusted_run
    assert status == 0, text
    compared = list_files("(?:agrees|identical)", text)
    assert compared >= {
        ANALYSIS,
        "data/circle/analysis.nc",
        "figures/mine.pdf",
        "data/wave.csv",
        "data/own/analysis.nc",
        "data/claims.md",
    }


def test_without_trust_no_code_runs_and_the_status_is_3(unpacked, verify_part, tmp_path):
    (unpacked / "Snakefile").write_text("import os; open(os.environ['CALLED'], 'w')")
    status, text = verify_part(unpacked, "figures/mine.pdf", "mine|own", CALLED=str(tmp_path / "called"))
    assert status == 3, text
    assert list_files("not compared", text) >= {"figures/mine.pdf", "data/wave.csv", "data/own/analysis.nc"}
    assert not (tmp_path / "called").exists()


def test_with_trust_a_changed_output_of_a_users_rule_fails(unpacked, verify_part):
    (unpacked / "frequency.txt").write_text("0.31")
    status, text = verify_part(unpacked, "figures/mine.pdf", "mine", "--trust")
    assert (status, list_files("DIFFERS", text)) == (1, {"figures/mine.pdf", "data/wave.csv"}), text


def test_changed_scores_and_predictions_behind_a_new_attribute_fail(plain, verify_part):
    with netCDF4.Dataset(plain / READOUT, "a") as file:
        file.note = "harmless"
    with netCDF4.Dataset(plain / ANALYSIS, "a") as file:
        for name in ("reconstructed", "multifunctional"):
            file[name][:] = 1 - file[name][:]
        file["lyapunov"][:], file["prediction"][:] = 50, 999
    status, text = verify_part(plain, ANALYSIS, "data/pair")
    assert (status, list_files("DIFFERS", text)) == (1, {READOUT, ANALYSIS}), text


def test_a_reversed_forecast_and_a_replaced_figure_behind_a_changed_version_fail(plain, verify_part):
    versions, table = plain / "versions.txt", plain / "data/wave/forecast.csv"
    versions.write_text(versions.read_text().replace("matplotlib==", "matplotlib==1"))
    frame = pd.read_csv(table, index_col=0, dtype=str)
    frame[::-1].set_axis(frame.index).to_csv(table)
    (plain / "figures/wave.pdf").write_text("no figure")
    status, text = verify_part(plain, "wave", "wave")
    assert (status, list_files("DIFFERS", text)) == (1, {"data/wave/forecast.csv", "figures/wave.pdf"}), text


def test_changed_claims_behind_a_changed_comment_fail(plain, verify_part):
    with open(plain / "software/src/mirrorlake/paths.py", "a") as file:
        file.write("# Edited.\n")
    pd.read_csv(plain / "data/claims.csv").assign(measured=42).to_csv(plain / "data/claims.csv", index=False)
    (plain / "data/claims.md").write_text("# All is reproduced\n")
    status, text = verify_part(plain, "data/claims.md", "claims|delay_theory")
    assert (status, list_files("DIFFERS", text)) == (1, {"data/claims.csv", "data/claims.md"}), text


def test_a_missing_target_fails(plain, verify_part):
    status, text = verify_part(plain, "pair", "^$")
    assert (status, list_files("DIFFERS", text)) == (1, {"figures/pair.pdf"}), text


@pytest.mark.parametrize(
    ("name", "variable", "index", "change"),
    [
        (ANALYSIS, "distance", (0, 0), lambda x: 1.05 * x),
        (ANALYSIS, "valid_time", (0, 1), lambda x: x + 0.1),
        (ANALYSIS, "lyapunov", (0, 1), lambda x: x + 2),
        (ANALYSIS, "prediction", (0, 0, 5), lambda x: x + 0.01),
        (ANALYSIS, "multifunctional", (0, 0), lambda x: 1 - x),
        (ANALYSIS, "w_linear_max", (0, 0), lambda x: 1.0001 * x),
        (READOUT, "w_linear", (0,), lambda x: 1.01 * x),
        (READOUT, "last_states", (1,), lambda x: -x),
        ("data/wave/forecast.nc", "future", (0, -1), lambda x: x + 0.001),
        ("data/wave/forecast.nc", "verdict", (0,), lambda x: "Perfect."),
    ],
)
def test_one_small_change_is_found(trusted_run, monkeypatch, name, variable, index, change):
    monkeypatch.setattr(outliers, "MAX_REPLICAS", 40)
    kept = trusted_run[2]
    archived = read_variables(kept / "archived/mirrorlake-study" / name)
    archived[variable].values[index] = change(archived[variable].values[index])
    lines = compare_dataset(
        archived, read_variables(kept / "recomputed" / name), kept / "replay" / name, False
    )
    assert any(variable in line for line in lines), lines


@pytest.mark.parametrize("version", range(1, formats.VERSION + 1))
def test_the_stored_archive_of_each_format_is_verified(mirrorlake, tmp_path, version):
    status, text = mirrorlake(
        "verify", ROOT / f"tests/samples/v{version}/archive.tar.gz", "-c1", cwd=tmp_path
    )
    # From format 2 on, a figure that earlier drawing code made is not compared.
    skipped, compared = list_files("not compared", text), list_files("(?:agrees|identical)", text)
    assert status == (3 if skipped else 0), text
    assert all(version > 1 and name.startswith("figures/") for name in skipped), text
    assert {"data/pair/readout/draw1-0-1.nc", "data/wave/forecast.csv"} <= compared
    assert "figures/wave.pdf" in compared | skipped


@pytest.fixture
def format_1(unpack_archive, tmp_path):
    return unpack_archive(ROOT / "tests/samples/v1/archive.tar.gz", tmp_path)


def test_changes_in_format_1_fail_even_with_matching_records(format_1, verify_part):
    names = {"data/line/readout/0-0.nc", "figures/line.pdf"}
    with netCDF4.Dataset(format_1 / "data/line/readout/0-0.nc", "a") as file:
        next(iter(file.groups.values()))["y"][0] *= 1.1
    shutil.copy(format_1 / "figures/pair.pdf", format_1 / "figures/line.pdf")
    for name in names:
        record, content = formats.get_v1_record_path(format_1, name), (format_1 / name).read_bytes()
        record.write_text(f"{record.read_text().split()[0]} {len(content)} {zlib.crc32(content):08x}\n")
    status, text = verify_part(format_1, "line", "line")
    assert status == 1, text
    assert names <= list_files("DIFFERS", text)
    assert "checksum in its record" not in text


def test_code_of_format_1_that_is_not_our_release_never_runs(format_1, verify_part, tmp_path):
    with open(format_1 / "src/mirrorlake/__init__.py", "a") as file:
        file.write(f"open({json.dumps(str(tmp_path / 'called'))}, 'w')\n")
    status, text = verify_part(format_1, "line", "figures/line")
    assert (status, list_files("not compared", text)) == (3, {"figures/line.pdf"}), text
    assert not (tmp_path / "called").exists()
