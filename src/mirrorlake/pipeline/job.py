"""The frame of every script: the log, the checks of its inputs, the provenance record and the atomic output."""

import itertools
import json
import logging
import os
import signal
import sys
import time
import traceback
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from mirrorlake.io import formats, netcdf
from mirrorlake.io.atomic import get_temporary_path
from mirrorlake.io.checksums import compute_checksum
from mirrorlake.paths import PACKAGE_DIRECTORY
from mirrorlake.pipeline import records
from mirrorlake.pipeline.lock import RunHandle
from mirrorlake.pipeline.mtimes import MARKER
from mirrorlake.pipeline.ownership import read_ends
from mirrorlake.signals import fields

if TYPE_CHECKING:
    from snakemake.iocontainers import Snakemake

# The exit status of a job that has printed why it failed. The logger plugin then prints nothing more.
REPORTED_FAILURE = 73
# These modules reach a result only through its settings.
_UNTRACKED = tuple(f"mirrorlake.{name}" for name in ("pipeline", "config", "publish", "paths"))


class Job:
    """The script writes to `path`, which is renamed to the rule's output if the script succeeds."""

    def __init__(self, snakemake: "Snakemake") -> None:
        self._output = Path(snakemake.output[0])
        self.path = get_temporary_path(self._output)
        self._settings = records.to_json_value(snakemake.params.get("settings"))
        self._inputs = [(path, _verify_input(path)) for path in snakemake.input if path != MARKER]

    def create_file(self, attributes: netcdf.Attributes | None = None) -> AbstractContextManager[netcdf.File]:
        """Open the output as a netCDF file that holds its settings and the checksums of the stage files it read."""
        inputs = {self._get_relative(x): checksum for x, checksum in self._inputs if records.read_record(x)}
        provenance = {"parameters": json.dumps(self._settings), "inputs": json.dumps(inputs)}
        stage = formats.get_stage(self._output)
        return netcdf.create_file(self.path, stage, {**(attributes or {}), **provenance})

    def write_file(self, variables: netcdf.Variables, attributes: netcdf.Attributes | None = None) -> None:
        with self.create_file(attributes) as file:
            netcdf.write_variables(file, variables)

    def commit_output(self, handles: list[RunHandle], start_ns: int) -> None:
        sources = {name: records.get_source_path(name) for name in _list_sources()}
        edited = [path for path, checksum in self._inputs if compute_checksum(path) != checksum]
        edited += _list_edited(sources, min([start_ns, *(handle.start_ns for handle in handles)]))
        if edited := edited + _list_edited({path: Path(path) for path in fields.list_files()}, start_ns):
            raise ValueError(f"{edited[0]} was edited during the run. Run again.")
        record = records.Record(
            rule=Path(str(sys.modules["__main__"].__file__)).stem,
            settings=self._settings,
            inputs=[(self._get_relative(path), checksum) for path, checksum in self._inputs],
            sources={name: compute_checksum(path) for name, path in sources.items()},
            libraries={
                name: records.get_library_version(name)
                for module, name in records.LIBRARIES.items()
                if module in sys.modules
            },
            field_files={path: compute_checksum(path) for path in fields.list_files()},
            field_modules={name: compute_checksum(path) for name, path in fields.list_modules().items()},
            configfiles=[self._get_relative(path) for handle in handles[:1] for path in handle.configfiles],
            checksum=str(compute_checksum(self.path)),
            size=self.path.stat().st_size,
            ends=read_ends(self.path),
        )
        record_path, temporary_path = records.get_record_path(self._output), get_temporary_path(self._output)
        record_path.parent.mkdir(parents=True, exist_ok=True)
        # Beside the record, since a stage's directory may be a link to another disk.
        directory = next(path.parent for path in record_path.parents if path.name == records.DIRECTORY)
        temporary_path = directory / temporary_path.name
        temporary_path.write_text(record.to_json())
        for handle in handles:
            handle.claim_directory()
        temporary_path.replace(record_path)
        self.path.replace(self._output)

    def _get_relative(self, path: str) -> str:
        return os.path.relpath(path, self._output.parent)


@contextmanager
def run_job(snakemake: "Snakemake") -> Iterator[Job]:
    """Yield the job of a rule with one output, and end the process when the block ends."""
    with report_failure(snakemake, f"cannot make {snakemake.output[0]}") as handles:
        start_ns, job = time.time_ns(), Job(snakemake)
        try:
            yield job
            job.commit_output(handles, start_ns)
        except OSError as error:
            raise OSError(error.errno, error.strerror) if job.path.name in str(error) else error from error
        finally:
            job.path.unlink(missing_ok=True)


@contextmanager
def report_failure(snakemake: "Snakemake", prefix: str) -> Iterator[list[RunHandle]]:
    """Hold the run's lock. An exception gives one line on the console, and its traceback in the log."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ends the job at once, even in compiled code.
    handles = list(itertools.takewhile(bool, map(RunHandle.read_inherited, itertools.count())))
    try:
        for handle in filter(None, handles):
            handle.claim_directory()
        log_handlers = [logging.StreamHandler(), logging.FileHandler(snakemake.log[0], "w", "utf-8")]
        logging.basicConfig(format="%(message)s", handlers=log_handlers)  # type: ignore[arg-type]
        logging.captureWarnings(True)
        yield list(filter(None, handles))
    except (Exception, SystemExit) as error:
        if any(handle and not handle.snapshot_path.exists() for handle in handles):
            _exit_process(0)  # The run has ended. After a failure, Snakemake would delete a later run's file.
        message = f"mirrorlake: {prefix}: {_describe_error(error)}"
        with suppress(OSError), open(snakemake.log[0], "a", encoding="utf-8") as log:
            print(traceback.format_exc(), message, sep="\n", file=log)
        print("\r\033[K" * sys.stderr.isatty() + message, file=sys.stderr)
        _exit_process(REPORTED_FAILURE)
    _exit_process(0)


def _exit_process(status: int) -> NoReturn:
    """All files are closed, and finalising the modules would add a tenth of a second to each job."""
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)


def _describe_error(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return f"out of memory. {error}"
    if isinstance(error, OSError) and error.strerror:
        return ": ".join(map(str, filter(None, [error.strerror, error.filename])))
    return str(error) if isinstance(error, ValueError | OSError) else repr(error)


def _verify_input(path: str) -> str:
    """Return the checksum of an input. It is read anew, as a fault of the disk leaves a file's status unchanged."""
    checksum, record = compute_checksum(path), records.read_record(path)
    if checksum is None:
        raise ValueError(f"cannot read {path}: it is not a file")
    if record and record.checksum != checksum:
        os.utime(path)  # Invalidates the cached checksum.
        raise ValueError(f"{path} is damaged. Run again to rebuild it.")
    return checksum


def _list_sources() -> Iterator[str]:
    """Yield the script and our modules that it has imported, by their paths in a checkout."""
    yield f"workflow/scripts/{Path(str(sys.modules['__main__'].__file__)).name}"
    for name in sorted(sys.modules):
        if name.startswith("mirrorlake.") and not name.startswith(_UNTRACKED):
            path = Path(str(sys.modules[name].__file__)).resolve()
            yield f"src/{path.relative_to(PACKAGE_DIRECTORY.parent).as_posix()}"


def _list_edited(paths: Mapping[str, Path], start_ns: int) -> list[str]:
    now_ns = time.time_ns()
    return [name for name, x in paths.items() if x.exists() and start_ns < x.stat().st_mtime_ns <= now_ns]
