"""The state of one Snakemake process: its checked config, its lock, and the jobs that it has found to be stale."""

import argparse
import atexit
import itertools
import json
import os
import pickle
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from logging import Logger
from pathlib import Path

from mirrorlake.config.study import validate_config
from mirrorlake.io import checksums
from mirrorlake.pipeline import lock, preflight
from mirrorlake.pipeline.changes import list_changes
from mirrorlake.pipeline.costs import Cost
from mirrorlake.pipeline.mtimes import MARKER, Marker
from mirrorlake.pipeline.ownership import check_output
from mirrorlake.pipeline.records import read_record, to_json_value

_TOKEN = os.urandom(8).hex()
_indices = itertools.count()
stale_outputs: dict[str, Cost] = {}


@contextmanager
def exit_on_error() -> Iterator[None]:
    """End with one line for a wrong config, a refusal or an unreadable file. Snakemake would print a traceback."""
    try:
        yield
    except (ValueError, OSError) as error:
        print(f"mirrorlake: {error}", file=sys.stderr, flush=True)
        for end_run in Run.exit_handlers:
            end_run()
        os._exit(2)


class Run:
    """In a cluster job, which parses the Snakefile again, `is_remote` is set and nothing is checked."""

    exit_handlers: tuple[Callable[[], None], ...] = ()

    def __init__(self, logger: Logger) -> None:
        self._logger, self._index = logger, next(_indices)
        self._inherited = lock.RunHandle.read_inherited(self._index) if "--target-jobs" in sys.argv else None
        self.is_remote = self._inherited is not None
        self._outputs: dict[str, bool] = {}
        self._missing: dict[str, Cost] = {}
        self._required: set[str] = set()

    @exit_on_error()
    def load_config(self, config: dict[str, object]) -> None:
        """Check `config` and write its snapshot; in a cluster job, replace it by that snapshot."""
        if self._inherited:
            if not self._inherited.snapshot_path.exists():
                raise ValueError("the run that submitted this job has ended.")
            config.clear()
            config.update(pickle.loads(self._inherited.snapshot_path.read_bytes()))
        self.study = validate_config(config)
        if self._inherited:
            return
        self._marker, root = Marker(), self.study.root.absolute()
        self._cache_path = Path(MARKER).with_name("checksums.json").absolute()
        checksums.load_cache(self._cache_path)
        previous_owner = None if lock.is_active(root, owner := lock.read_owner(root)) else owner
        fields = _TOKEN, self._index, os.getcwd(), str(root), self._marker.start_ns, self.configfiles
        self._handle = lock.RunHandle(*fields, previous_owner)
        self._lock = lock.create_lock(root, _TOKEN, timeout=60)
        self._lock.acquire()
        atexit.register(self._end_run)
        Run.exit_handlers += (self._end_run,)
        self._handle.snapshot_path.write_bytes(pickle.dumps(dict(config)))
        os.environ[f"{lock.VARIABLE}{self._index}"] = json.dumps(vars(self._handle))
        # A file never changes once it has its name, and some cluster file systems have no locks.
        os.environ.setdefault("HDF5_USE_FILE_LOCKING", "FALSE")

    @property
    def configfiles(self) -> list[str]:
        """The arguments of --configfile. They are relative to the shell's directory, which --directory has left."""
        parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
        parser.add_argument("--configfile", "--configfiles", nargs="+", default=[])
        parser.add_argument("--directory", "-d")
        arguments = parser.parse_known_args()[0]
        directory = os.environ.get("PWD", "") if arguments.directory else ""
        return [os.path.abspath(os.path.join(directory, path)) for path in arguments.configfile]

    def verify_job(
        self, output: str, benchmark: str, settings: object, inputs: Sequence[str], cost: Cost
    ) -> bool:
        """Return whether the record of `output` is valid, and set the mtimes accordingly."""
        if self.is_remote or output in self._outputs:
            return self._outputs.get(output, True)
        record = read_record(output)
        changes = list(dict.fromkeys(list_changes(record, to_json_value(settings), inputs))) if record else []
        if backup := check_output(self.study.root, output, record):
            self._logger.warning(
                f"mirrorlake: {output} is damaged, or not the file that was made. "
                f"It will be rebuilt, and is kept as {backup}."
            )
        elif changes:
            more = f", and {len(changes) - 3} more" * (len(changes) > 3)
            self._logger.info(f"mirrorlake: {output} is stale: {', '.join(changes[:3])}{more}")
        self._outputs[output] = is_current = bool(record and not backup and not changes)
        if record and is_current:
            self._marker.mark_current((output, benchmark), record, inputs)
            if not os.path.exists(output):
                self._missing[output] = cost
        else:
            self._marker.mark_stale((output, benchmark), inputs)
            stale_outputs[output] = cost
            self._required.update(inputs)
        return is_current

    @exit_on_error()
    def start_jobs(self) -> None:
        """Call from `onstart`. Without that call the first job takes the lock, and nothing is estimated."""
        if not self.is_remote:
            costs = stale_outputs | {x: self._missing[x] for x in self._required & self._missing.keys()}
            self._handle.claim_directory()
            if self.study.check_memory:
                preflight.check_memory(costs)
            preflight.check_disk(costs)

    def cache_checksums(self) -> None:
        """Call from `onsuccess`, so that the next run need not read the new results."""
        for output in self._outputs:
            checksums.compute_checksum(output)

    def _end_run(self) -> None:
        checksums.save_cache(self._cache_path)
        self._handle.snapshot_path.unlink(missing_ok=True)
        if lock.read_owner(root := Path(self._handle.root)) == _TOKEN:
            lock.delete_temporary_files(root)
        Path(self._lock.lock_file).unlink(missing_ok=True)
