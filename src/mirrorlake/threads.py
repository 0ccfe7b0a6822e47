"""Thread control. Independent trajectories run in parallel; a single sum never does."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import TypeVar

from threadpoolctl import ThreadpoolController

T = TypeVar("T")
R = TypeVar("R")

_lock = threading.Lock()
_limit = ExitStack()
_active_count = 0


@cache
def _get_controller() -> ThreadpoolController:
    import scipy.linalg  # noqa: F401  (threadpoolctl only detects loaded libraries)

    return ThreadpoolController()


@contextmanager
def limit_blas_threads() -> Iterator[None]:
    """Limit BLAS and LAPACK to one thread: their rounding depends on the thread count, and chaos amplifies it.

    The limit is process-wide, so it is restored only when the last thread exits the context.
    """
    global _active_count
    with _lock:
        if _active_count == 0:
            _limit.enter_context(_get_controller().limit(limits=1, user_api="blas"))
        _active_count += 1
    try:
        yield
    finally:
        with _lock:
            _active_count -= 1
            if _active_count == 0:
                _limit.close()


def get_core_count() -> int:
    """The number of available cores, capped by OMP_NUM_THREADS, which Snakemake sets for each job."""
    available = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    requested = os.environ.get("OMP_NUM_THREADS", "")
    return max(1, min(available, int(requested))) if requested.isdigit() else available


def map_parallel(function: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """[function(item) for item in items], on all cores."""
    if min(len(items), get_core_count()) <= 1:
        return [function(item) for item in items]
    pool = ThreadPoolExecutor(get_core_count())
    try:
        return list(pool.map(function, items))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
