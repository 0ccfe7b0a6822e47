"""The `mirrorlake` command. It imports nothing heavy until a subcommand needs it."""

import argparse
import os
import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from mirrorlake import __version__
from mirrorlake.paths import CONFIG_PATH, PROJECT_DIRECTORY, SNAKEFILE, build_snakemake_command

# The default profile is part of the workflow and stays with it, so that an upgrade reaches every study.
_TEMPLATE_PATTERNS = ("config/**/*", "profiles/slurm/**/*")


def _run_workflow(arguments: list[str]) -> None:
    """Use the study's own Snakefile if it has one, and our default profile unless it has its own."""
    snakefile = next(filter(os.path.isfile, ("Snakefile", "workflow/Snakefile", SNAKEFILE)))
    # An included rule cannot be the default, so a Snakefile that only includes ours would build nothing.
    if not re.search(rb"\brule\s+[\w*]", re.sub(rb"#.*", b"", Path(snakefile).read_bytes())):
        arguments = ["targets"] * all(re.fullmatch(r"-.*|\d+", x) for x in arguments) + arguments
    if not os.path.isdir("profiles/default"):
        arguments = [f"--workflow-profile={PROJECT_DIRECTORY}/profiles/default", *arguments]
    os.execv(sys.executable, build_snakemake_command(*arguments, snakefile=snakefile))


def create_study(directory: Path) -> None:
    for source in sorted(path for pattern in _TEMPLATE_PATTERNS for path in PROJECT_DIRECTORY.glob(pattern)):
        if source.is_dir() or "__pycache__" in source.parts:
            continue
        path = directory / source.relative_to(PROJECT_DIRECTORY)
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with open(path, "xb") as file:
                file.write(source.read_bytes())
        except FileExistsError:
            print(f"Kept {path}, which was there already.")
    print(f"The study's settings are in {directory / CONFIG_PATH}. To see that all works:")
    print(f"  cd {shlex.quote(str(directory))} && mirrorlake run --configfile config/quick.yaml")


def _build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="mirrorlake", description="Reservoir-computing studies, from signals to a publication archive."
    )
    parser.add_argument("--version", action="version", version=f"mirrorlake {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)

    def add_command(name: str, text: str, usage: str | None = None) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=text, description=text, usage=usage, allow_abbrev=False)

    init = add_command("init", "Make a study directory with the config files. No file is overwritten.")
    init.add_argument("directory", type=Path, metavar="DIR")
    add_command(
        "run",
        "Build targets in a study directory, such as figures/fig7.pdf or archive; without one, the config's. "
        "Flags such as -n, --cores and --configfile go to Snakemake; `snakemake --help` lists them.",
        "mirrorlake run [TARGET ...] [Snakemake's flags]",
    )
    verify = add_command("verify", "Check an archive's checksums, recompute its results and compare them.")
    verify.add_argument("archive", type=Path, metavar="ARCHIVE")
    verify.add_argument("--cores", "-c", default="all", metavar="N", help="cores to use (default: all)")
    verify.add_argument("--keep", type=Path, metavar="DIR", help="work in this new directory, and keep it")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else list(argv)
    if argv[:1] == ["run"] and not {"-h", "--help"} & set(argv):
        _run_workflow(argv[1:])
    options = _build_parser().parse_args(argv)
    try:
        if options.command == "init":
            create_study(options.directory)
            return 0
        from mirrorlake.publish.verify import verify_archive

        return verify_archive(options.archive, options.keep, options.cores)
    except (OSError, ValueError) as error:
        print(f"mirrorlake: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
