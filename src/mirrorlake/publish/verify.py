"""mirrorlake verify: is an archive intact, and does the installed code reproduce its results?"""

import filecmp
import re
import tempfile
from collections import Counter
from pathlib import Path

from mirrorlake.config import targets
from mirrorlake.config.study import validate_config
from mirrorlake.io import formats
from mirrorlake.pipeline import records
from mirrorlake.publish import checksums, contents, metadata
from mirrorlake.publish.compare import DIFFERS, Comparison
from mirrorlake.publish.recompute import prepare_study, recompute_results
from mirrorlake.publish.unpack import DamagedError, unpack_archive

# Exit statuses. 2 is the command's own, for an error that leaves the question open.
AGREES, FAILS, INCOMPLETE = 0, 1, 3
_SKIPPED = "not recomputed"


def verify_archive(archive: Path, keep: Path | None, cores: str) -> int:
    archive.stat()
    if keep:
        if keep.exists():
            raise ValueError(f"--keep needs a new directory, and {keep} exists")
        keep.mkdir(parents=True)
        return _verify_in(keep.absolute(), archive, cores)
    with tempfile.TemporaryDirectory(prefix="mirrorlake-verify-") as directory:
        return _verify_in(Path(directory), archive, cores)


def _verify_in(directory: Path, archive: Path, cores: str) -> int:
    try:
        archived, recomputed = unpack_archive(archive, directory / "archived"), directory / "recomputed"
    except DamagedError as error:
        return _report_status(FAILS, str(error))
    if mismatches := checksums.list_mismatches(archived):
        print(*mismatches, sep="\n")
        return _report_status(FAILS, "the archive does not match its checksums")
    print("Every file matches its checksum.")

    config, refused, inputs = prepare_study(archived, recomputed)
    study = validate_config(config)
    for name in () if refused else targets.list_targets(study):
        if not (archived / name).is_file():
            return _report_status(FAILS, f"the archive lacks {name}, which its config asks for")
    outputs = targets.collect_outputs(study)
    if any(name in refused for names in targets.CLAIM_EXPERIMENTS.values() for name in names):
        outputs -= set(targets.CLAIM_TABLES)
    if (archived / formats.V1_RECORD_DIRECTORY).is_dir():  # Format 1 divides these stages into other files.
        outputs = {name for name in outputs if formats.get_stage(name) not in ("signals", "listening")}
    if re.search("usetex|latex|backend|pgf|__", repr(study.style.rc)):  # These settings can run a program.
        outputs = {name for name in outputs if not name.startswith("figures/")}
    for name, function in refused.items():
        print(f"The experiment {name} calls {function!r}. verify runs no code that an archive names.")

    stored = [name for name in _list_results(archived) if name in outputs or name not in inputs]
    comparison, counts = Comparison(archived, recomputed, _has_same_tools(archived)), Counter[str]()
    if names := [name for name in stored if name in outputs]:
        print(f"Recomputing {len(names)} files in {recomputed}", flush=True)
        recompute_results(recomputed, names, directory / "cache", cores)
    for name in stored:
        outcome, details = comparison.compare_file(name) if name in outputs else (_SKIPPED, [])
        counts[outcome] += 1
        print(f"{outcome:<15}{name}", *(f"{'':<17}{line}" for line in details), sep="\n")

    totals = ", ".join(f"{outcome}: {count}" for outcome, count in counts.most_common())
    if counts[DIFFERS]:
        return _report_status(FAILS, f"results have changed ({totals})")
    if counts[_SKIPPED]:
        return _report_status(INCOMPLETE, f"nothing disagrees, but not all could be recomputed ({totals})")
    return _report_status(AGREES, f"the results agree ({totals})")


def _report_status(status: int, text: str) -> int:
    word = {AGREES: "Verified", FAILS: "FAILED", INCOMPLETE: "Incomplete"}[status]
    print(f"{word}: {text}.")
    return status


def _list_results(directory: Path) -> list[str]:
    paths = (path for top in ("data", "figures") for path in (directory / top).rglob("*") if path.is_file())
    names = (path.relative_to(directory) for path in paths if path.suffix != ".py")
    hidden = {records.DIRECTORY, Path(formats.V1_RECORD_DIRECTORY).name}
    return sorted(name.as_posix() for name in names if hidden.isdisjoint(name.parts))


def _has_same_tools(archived: Path) -> bool:
    """Return whether the archive's code and libraries are the installed ones, and print what differs."""
    code = {name: path for name, path in contents.list_code().items() if name.endswith(".py")}
    changed = [
        x for x in code if not ((archived / x).is_file() and filecmp.cmp(archived / x, code[x], False))
    ]
    if changed:
        print(f"The installed code is not the archive's: {len(changed)} of {len(code)} files differ.")
    versions = (archived / metadata.VERSIONS).read_text(errors="replace").split()
    if libraries := [line for line in metadata.format_versions().split() if line not in versions]:
        print(f"Installed in another version than in {metadata.VERSIONS}: {', '.join(libraries)}")
    return not (changed or libraries)
