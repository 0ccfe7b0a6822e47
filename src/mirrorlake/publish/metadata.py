"""An archive's metadata: its README, library versions, CODECHECK manifest and RO-Crate."""

import mimetypes
from importlib.metadata import version
from pathlib import Path
from typing import Any

import yaml
from rocrate.model import ContextEntity
from rocrate.rocrate import ROCrate
from ruamel.yaml import YAML, YAMLError

from mirrorlake import __version__
from mirrorlake.config.study import Study
from mirrorlake.config.targets import list_targets
from mirrorlake.paths import CONFIG_PATH, PROJECT_DIRECTORY
from mirrorlake.publish import captions, checksums, contents, report

FILES = ("README.md", "versions.txt", "codecheck.yml", "ro-crate-metadata.json")
_LIBRARIES = "fonttools llvmlite matplotlib netCDF4 numba numpy pandas pillow scipy seaborn snakemake xarray"
_NAME_KEYS = ("name", "given-names", "name-particle", "family-names", "name-suffix")
_TYPES = mimetypes.MimeTypes()  # Python's own table, and not the system's.
_DESCRIPTIONS = {
    CONFIG_PATH: "The settings of these results",
    "README.md": "How to use this archive",
    report.FILE: "Snakemake's report",
    checksums.FILE: "Checksums of all files",
    "CITATION.cff": "How to cite",
    "codecheck.yml": "The CODECHECK manifest",
    "data/": "The stored results",
    "{prefix}requirements.lock": "The pinned libraries",
    "{prefix}LICENSE": "The licence of mirrorlake's code",
    "{prefix}src/": "The package",
    "{prefix}workflow/": "The rules",
}


def write_metadata(directory: Path, study: Study, user_files: list[str], snakefile: str, prefix: str) -> None:
    """`snakefile` is the main one, and `prefix` leads to the directory's copy of mirrorlake."""
    names = sorted(list_targets(study), key=lambda output: (not output.startswith("figures/"), output))
    results = {x: "Made by the study" if x in user_files else captions.read_title(study, x) for x in names}
    readme = (PROJECT_DIRECTORY / "workflow/report/archive.md").read_text()
    # The author's part. `codechecker` and `report` are for the codechecker to add.
    manifest = [{"file": output, "comment": title} for output, title in results.items()]
    codecheck = {"version": "https://codecheck.org.uk/spec/config/1.0/", "manifest": manifest}
    texts = (
        readme.format(version=__version__, example=names[0], name=contents.NAME, prefix=prefix),
        "".join(f"{name}=={version(name)}\n" for name in _LIBRARIES.split()),
        yaml.safe_dump(codecheck, explicit_start=True, sort_keys=False, allow_unicode=True),
    )
    for name, text in zip(FILES, texts, strict=False):
        (directory / name).write_text(text, encoding="utf-8")
    _write_crate(directory, dict.fromkeys(user_files, "A file of the study") | results, snakefile, prefix)


def _read_citation(path: Path) -> dict[str, Any]:
    try:
        fields = YAML(typ="safe", pure=True).load(path)  # YAML 1.2, in which `No` and `12:30` are strings.
    except YAMLError as error:
        raise ValueError(f"CITATION.cff is not valid YAML: {error}") from None
    authors = fields.get("authors") if isinstance(fields, dict) and fields.get("title") else None
    if not (authors and isinstance(authors, list) and all(isinstance(author, dict) for author in authors)):
        raise ValueError("CITATION.cff needs a `title`, and `authors` such as [{family-names: …}]")
    return fields


def _write_crate(directory: Path, descriptions: dict[str, str], snakefile: str, prefix: str) -> None:
    """A Workflow RO-Crate. Its date is the citation's, so that the day of packing changes no byte."""
    citation, software = (_read_citation(x / "CITATION.cff") for x in (directory, PROJECT_DIRECTORY))
    crate = ROCrate(version="1.1")
    crate.name = str(citation["title"])
    crate.description = f"Results of mirrorlake {__version__}, with the code and settings that made them."
    crate.datePublished = str(citation.get("date-released", software["date-released"]))
    # mirrorlake's own citation licenses the code, and not a study's data. The profile has a value for no licence.
    licence = citation["title"] != "mirrorlake" and (citation.get("license") or citation.get("license-url"))
    crate.license = licence or "notspecified"
    for index, fields in enumerate(citation["authors"], 1):
        name = " ".join(str(fields[key]) for key in _NAME_KEYS if key in fields)
        properties = {"@type": "Organization" if "name" in fields else "Person", "name": name}
        author = crate.add(ContextEntity(crate, fields.get("orcid", f"#author-{index}"), properties))
        crate.root_dataset.append_to("author", author)
    for name, text in ({x.format(prefix=prefix): y for x, y in _DESCRIPTIONS.items()} | descriptions).items():
        add_entity = crate.add_dataset if name.endswith("/") else crate.add_file
        entity = add_entity(dest_path=name, properties={"name": text})
        if media_type := _TYPES.guess_type(name)[0]:
            entity["encodingFormat"] = media_type
    crate.get(f"{prefix}src/")["license"] = "MIT"
    crate.get("README.md").properties().update(about={"@id": "./"}, encodingFormat="text/markdown")
    language = {"lang": "snakemake", "lang_version": version("snakemake")}
    crate.add_workflow(dest_path=snakefile, properties={"name": "The workflow"}, main=True, **language)
    crate.metadata.write(directory)
