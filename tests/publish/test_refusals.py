"""What verify turns down before it computes anything."""

import io
import json
import tarfile

import pytest
import yaml

from mirrorlake.cli import main
from mirrorlake.publish.recompute import prepare_study


@pytest.fixture
def directory(tmp_path):
    (tmp_path / "study/config").mkdir(parents=True)
    (tmp_path / "study/config/config.yaml").write_text("experiments: {}")
    (tmp_path / "study/README.md").write_text("text")
    return tmp_path / "study"


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda directory: (directory / "README.md").write_text("other"), "altered: README.md"),
        (lambda directory: (directory / "README.md").unlink(), "missing: README.md"),
        (lambda directory: (directory / "more").touch(), "added: more"),
        (lambda directory: (directory / "SHA256SUMS").unlink(), "missing: SHA256SUMS"),
    ],
)
def test_a_file_that_does_not_match_is_named(directory, repack_archive, capsys, change, expected):
    repack_archive(directory)
    change(directory)
    assert main(["verify", str(repack_archive(directory, checksums=False))]) == 1
    assert expected in capsys.readouterr().out


@pytest.mark.parametrize("damage", [lambda data: data[:-5], lambda data: data[:100], lambda data: b"text"])
def test_a_damaged_archive_fails(directory, repack_archive, capsys, damage):
    archive = repack_archive(directory)
    archive.write_bytes(damage(archive.read_bytes()))
    assert main(["verify", str(archive)]) == 1
    assert "damaged" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("../../outside", tarfile.REGTYPE),
        ("{tmp}/outside", tarfile.REGTYPE),
        ("study/link", tarfile.SYMTYPE),
        ("study/link", tarfile.LNKTYPE),
        ("study/first", tarfile.REGTYPE),
    ],
)
def test_only_plain_files_inside_the_directory_are_unpacked(tmp_path, capsys, name, kind):
    with tarfile.open(tmp_path / "odd.tar.gz", "w:gz") as tar:
        tar.addfile(tarfile.TarInfo("study/first"), io.BytesIO())
        member = tarfile.TarInfo(name.format(tmp=tmp_path))
        member.type, member.linkname = kind, str(tmp_path)
        tar.addfile(member, io.BytesIO())
    assert main(["verify", str(tmp_path / "odd.tar.gz"), "--keep", str(tmp_path / "work")]) == 1
    assert member.name in capsys.readouterr().out
    assert {path.name for path in tmp_path.rglob("*")} == {"odd.tar.gz", "work", "archived", "study", "first"}


def test_keep_takes_no_directory_that_exists(directory, repack_archive, capsys):
    assert main(["verify", str(repack_archive(directory)), "--keep", str(directory)]) == 2
    assert "needs a new directory" in capsys.readouterr().err


def prepare_config(directory, **config):
    (directory / "config/config.yaml").write_text(json.dumps(config))
    return prepare_study(directory, directory.parent / "work", trust=False)


def test_the_config_chooses_no_function_no_output_and_no_path_for_a_file(directory):
    config, refused, _ = prepare_config(
        directory,
        output=str(directory.parent / "elsewhere"),
        experiments={
            "code": {"signals": [{"field": "math:hypot", "start": [1]}]},
            "data": {"signals": [{"file": "README.md", "name": "a:b"}]},
        },
    )
    assert refused == {"code"}
    assert config["output"] == "."
    assert list(config["experiments"]) == ["data"]
    assert config["experiments"]["data"]["signals"][0]["file"].startswith("inputs/")


@pytest.mark.parametrize("path", ["../private.csv", "{tmp}/private.csv"])
def test_the_config_reads_no_file_outside_the_archive(directory, path):
    (directory.parent / "private.csv").write_text("1\n2\n")
    with pytest.raises(ValueError, match="not in the archive"):
        prepare_config(
            directory, experiments={"a": {"signals": [{"file": path.format(tmp=directory.parent)}]}}
        )


def write_template(directory, marker):
    """Write a config that creates the file `marker` if Snakemake evaluates it."""
    template = {"__use_yte__": True, "experiments": {}, "user": f"?open({str(marker)!r}, 'w').close()"}
    (directory / "config/config.yaml").write_text(yaml.safe_dump(template))


@pytest.mark.parametrize("flags", [[], ["--trust"]])
def test_a_config_that_is_a_template_is_refused(directory, repack_archive, mirrorlake, tmp_path, flags):
    write_template(directory, tmp_path / "called")
    status, text = mirrorlake("verify", repack_archive(directory), *flags, cwd=tmp_path)
    assert status == 2
    assert "__use_yte__" in text
    assert not (tmp_path / "called").exists()


def test_snakemake_itself_evaluates_that_template(directory, mirrorlake, tmp_path):
    write_template(directory, tmp_path / "called")
    mirrorlake("run", "-n", cwd=directory)
    assert (tmp_path / "called").exists()
