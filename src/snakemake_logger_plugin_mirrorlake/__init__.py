"""A Snakemake logger plugin: one progress bar, one line for each failure, and the estimate of a dry run.

The default profile enables it. It does not import mirrorlake, as the Snakefile has yet to choose which copy runs.
"""

import json
import logging
import os
import re
import sys
import threading
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent
from tqdm import tqdm

_PREFIX = "mirrorlake: "
_REPORTED_FAILURE = "exit status 73"  # The job has printed the cause itself.
_ROUTINE = re.compile(
    r"Building DAG|Using |Config file |Assuming |host: |Provided |Rules claiming|Conda env|Complete log"
)
_FAILURE_ECHO = re.compile(
    r"Exiting because|WorkflowError:\nAt least one job|--keep-incomplete|Shutting down|Job failed"
)


def cancel_timers(keep_latest: bool) -> None:
    """In Snakemake 9.27 each finished job leaves a timer that wakes the scheduler every second, and no flag turns
    that off. After 1,000 jobs they would occupy a core. The latest timer of each interval does the work of all.
    """
    timers = [x for x in threading.enumerate() if isinstance(x, threading.Timer)]
    timers = [x for x in timers if str(getattr(x.function, "__module__", "")).startswith("snakemake.")]
    for timer in set(timers) - set({x.interval: x for x in timers if keep_latest}.values()):
        timer.cancel()


class LogHandler(LogHandlerBase):
    writes_to_stream, writes_to_file = True, False
    has_filter = has_formatter = needs_rulegraph = False

    def __post_init__(self) -> None:
        self._bar: tqdm | None = None
        self._is_running = False
        self._jobs: dict[int, dict] = {}
        self._causes: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        fields, message = vars(record), record.getMessage()
        event, settings = fields.get("event"), self.common_settings
        if event == LogEvent.JOB_INFO:
            self._jobs[fields["jobid"]] = fields
            if path := os.environ.get("MIRRORLAKE_JOB_LIST"):  # An archive asks which files each job uses.
                with open(path, "a") as file:
                    print(json.dumps([fields["input"], fields["output"]]), file=file)
        elif event == LogEvent.PROGRESS:
            cancel_timers(keep_latest=True)
        if settings.dryrun and message.startswith("This was a dry-run"):
            self._print_estimate()
        if settings.dryrun or settings.verbose or settings.printshellcmds:
            self._print_line(self.format(record))
        elif event == LogEvent.RUN_INFO:
            self._is_running = True
        elif event == LogEvent.PROGRESS:
            interval = 0.1 if sys.stderr.isatty() else 10
            self._bar = self._bar or tqdm(
                total=fields["total"], unit="job", smoothing=0, mininterval=interval
            )
            self._bar.update(fields["done"] - self._bar.n)
        elif event in (LogEvent.JOB_ERROR, LogEvent.GROUP_ERROR):
            for job in fields.get("job_error_info", [fields]):
                self._print_failure(job)
        elif self._is_running and message.startswith("RuleException"):
            self._causes.append(message)
        elif record.levelno >= logging.WARNING:
            if not _FAILURE_ECHO.match(message):
                self._print_line(self.format(record))
        elif not (self._is_running or event or _ROUTINE.match(message) or message.startswith(_PREFIX)):
            self._print_line(self.format(record))

    def close(self) -> None:
        cancel_timers(keep_latest=False)  # Python would wait for them.
        if self._bar is not None:
            self._bar.close()
        super().close()

    def _print_line(self, text: str) -> None:
        if text:
            tqdm.write(text, sys.stdout if self.common_settings.stdout else sys.stderr)

    def _print_failure(self, job: dict) -> None:
        if self._jobs.pop(job["jobid"], None) is None:  # Snakemake repeats each error at the end of the run.
            return
        cause = " ".join(self._causes.pop(0).split()) if self._causes else "see .snakemake/log/"
        if _REPORTED_FAILURE in cause:
            return
        for path in job["log"][:1]:
            with suppress(OSError):  # On a cluster, the job's own line reaches only its log.
                if (line := Path(path).read_text(errors="replace").strip().rpartition("\n")[2]).startswith(
                    _PREFIX
                ):
                    return self._print_line(line)
        if signal := re.search(r"<Signals\.(\w+)|exit status (137)", cause):
            is_kill = signal[1] in ("SIGKILL", None)
            cause = f"its process was ended by {signal[1] or 'SIGKILL'}{', as happens when memory runs out' * is_kill}"
        elif status := re.search(r"exit status \d+", cause):
            cause = f"its command ended with {status[0]}; see {[*job['log'], '.snakemake/log/'][0]}"
        self._print_line(f"{_PREFIX}cannot make {', '.join(job['output']) or job['rule_name']}: {cause}")

    def _print_estimate(self) -> None:
        jobs = [job["resources"] for job in self._jobs.values() if job["resources"].get("core_seconds")]
        if jobs:
            self._print_line(
                f"{_PREFIX}Estimate: {timedelta(seconds=sum(job.core_seconds for job in jobs))} on one core, "
                f"{sum(job.output_kb for job in jobs) / 1e6:,.2f} GB of disk, "
                f"and up to {max(job.mem_mb for job in jobs) / 1e3:,.1f} GB of memory a job."
            )
