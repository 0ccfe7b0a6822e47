import json
import shutil

import pytest
import yaml
from project import ROOT

from mirrorlake.config.study import validate_config
from mirrorlake.publish import contents, metadata

CIRCLE = {"signals": [{"system": "circle"}]}
CITATION = "title: 12:30\nauthors: [{given-names: On, family-names: No}]\n"


def test_the_order_of_the_config_changes_no_byte(tmp_path):
    shutil.copy(ROOT / "CITATION.cff", tmp_path)
    texts = []
    for names in ("ab", "ba"):
        config = {"experiments": dict.fromkeys(names, CIRCLE), "targets": "default"}
        metadata.write_metadata(tmp_path, validate_config(config), [], "Snakefile", "")
        texts.append(
            [contents.format_config(config), *((tmp_path / name).read_text() for name in metadata.FILES)]
        )
    assert texts[0] == texts[1]
    assert yaml.safe_load(texts[0][0]) == config


def read_crate(directory, citation):
    (directory / "CITATION.cff").write_text(citation)
    metadata.write_metadata(directory, validate_config({"experiments": {"a": CIRCLE}}), [], "Snakefile", "")
    return {x["@id"]: x for x in json.loads((directory / "ro-crate-metadata.json").read_text())["@graph"]}


@pytest.mark.parametrize("text", ["title: [", "title: A study", "{title: A study, authors: A group}"])
def test_a_citation_that_cannot_be_used_is_named(tmp_path, text):
    with pytest.raises(ValueError, match=r"CITATION\.cff"):
        read_crate(tmp_path, text)


@pytest.mark.parametrize(
    ("citation", "expected"),
    [
        (CITATION, "notspecified"),
        ((ROOT / "CITATION.cff").read_text(), "notspecified"),
        (CITATION + "license: CC-BY-4.0", "CC-BY-4.0"),
        (CITATION + "license: [MIT, Apache-2.0]", ["MIT", "Apache-2.0"]),
        (CITATION + "license-url: https://example.org/terms", "https://example.org/terms"),
    ],
    ids=["none", "the software's", "one", "two", "url"],
)
def test_the_data_have_only_the_licence_that_the_study_gives(tmp_path, citation, expected):
    assert read_crate(tmp_path, citation)["./"]["license"] == expected


def test_the_citation_is_yaml_1_2(tmp_path):
    crate = read_crate(tmp_path, CITATION + "date-released: 2026-05-04")
    assert (crate["./"]["name"], crate["./"]["datePublished"]) == ("12:30", "2026-05-04")
    assert crate["#author-1"]["name"] == "On No"
    assert crate["./"]["mainEntity"] == {"@id": "Snakefile"}


def test_every_figure_of_the_papers_has_a_caption():
    figures = yaml.safe_load((ROOT / "config/config.yaml").read_text())["figures"]
    assert {path.stem for path in (ROOT / "workflow/report").iterdir()} >= figures.keys()
