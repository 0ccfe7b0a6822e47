"""The locations of the package and of its workflow."""

import sys
from pathlib import Path

PACKAGE_DIRECTORY = Path(__file__).resolve().parent
# The directory of the Snakefile: inside the package in a wheel (see pyproject.toml), and else the checkout.
IS_WHEEL = (PACKAGE_DIRECTORY / "project").is_dir()
PROJECT_DIRECTORY = PACKAGE_DIRECTORY / "project" if IS_WHEEL else PACKAGE_DIRECTORY.parents[1]
SNAKEFILE = str(PROJECT_DIRECTORY / "Snakefile")
CONFIG_PATH = "config/config.yaml"


def find_config(snakefile_directory: str, is_configured: bool) -> str | None:
    """Return the config file to load, if any. `is_configured` says that the experiments come from elsewhere."""
    if Path(CONFIG_PATH).exists():
        return CONFIG_PATH
    if Path(snakefile_directory).resolve() == PROJECT_DIRECTORY and (is_configured or not IS_WHEEL):
        return str(PROJECT_DIRECTORY / CONFIG_PATH)
    if not is_configured:
        raise ValueError(
            f"there is no {CONFIG_PATH} here. Go to a study directory, or make one with `mirrorlake init DIR`."
        )
    return None


def build_snakemake_command(*arguments: str, snakefile: str | Path = SNAKEFILE) -> list[str]:
    """Return the command that runs a Snakefile in the working directory."""
    return [sys.executable, "-P", "-m", "snakemake", "--snakefile", str(snakefile), *arguments]
