"""Compilation with numba, and a disk cache with one checksummed file for each kernel and signature.

numba's cache ignores edits of callees in other files, has no checksums, and numbers its data files without a
lock, so concurrent processes can index each other's code. It therefore gets a private temporary directory,
which is filled from one cache entry and saved to it atomically. numba's index separates processor types.
"""

import hashlib
import os
import pickle
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numba
import numpy as np

from mirrorlake.io.atomic import replace_atomically

Kernel = Callable[..., None]
# Kernels allocate nothing, so they need no reference counts. Division by zero gives inf, as in NumPy.
_jit = partial(numba.njit, _nrt=False, error_model="numpy", no_cfunc_wrapper=True)
# Decorates a function that only compiled code calls.
compile_inline = _jit(no_cpython_wrapper=True, forceinline=True)


def _read_files(directory: Path, pattern: str) -> dict[str, bytes]:
    return {str(path.relative_to(directory)): path.read_bytes() for path in sorted(directory.glob(pattern))}


_read_sources = partial(_read_files, Path(__file__).parent, "[!.]*.py")
_IMPORTED_SOURCES = _read_sources()
_lock = threading.Lock()


def _get_entry_paths(function: Kernel, signature: tuple[object, ...]) -> list[Path]:
    """Candidate paths of a cache entry: in NUMBA_CACHE_DIR, or else in __pycache__ or the user's cache."""
    settings = numba.__version__, numba.config.OPT, numba.config.BOUNDSCHECK
    digest = hashlib.sha256(repr((_IMPORTED_SOURCES, signature, settings)).encode()).hexdigest()[:24]
    user_cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    defaults = Path(__file__).with_name("__pycache__"), user_cache
    roots = [numba.config.CACHE_DIR] if numba.config.CACHE_DIR else defaults
    return [Path(root, "mirrorlake", f"{function.__name__}.{digest}.kernel") for root in roots]


def _load_entry(paths: list[Path]) -> dict[str, bytes]:
    """numba's files, from the most recently written entry that has a valid checksum."""
    for path in sorted(filter(os.path.isfile, paths), key=os.path.getmtime, reverse=True):
        with suppress(OSError):
            if hashlib.sha256((content := path.read_bytes())[32:]).digest() == content[:32]:
                return pickle.loads(content[32:])
    return {}


def _save_entry(paths: list[Path], files: dict[str, bytes]) -> None:
    content = pickle.dumps(files)
    for path in paths:
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            with replace_atomically(path) as temporary_path:
                temporary_path.write_bytes(hashlib.sha256(content).digest() + content)
            return


@cache
def _compile_signature(function: Kernel, signature: tuple[object, ...]) -> Kernel:
    """Compile through the cache. After an edit of the sources or any OSError, compile without it."""
    with suppress(OSError), TemporaryDirectory(ignore_cleanup_errors=True) as directory:
        if _read_sources() == _IMPORTED_SOURCES and not os.environ.get("NUMBA_CACHE_LOCATOR_CLASSES"):
            paths = _get_entry_paths(function, signature)
            for name, content in (cached_files := _load_entry(paths)).items():
                Path(directory, name).parent.mkdir(exist_ok=True)
                Path(directory, name).write_bytes(content)
            previous_directory, numba.config.CACHE_DIR = numba.config.CACHE_DIR, directory
            try:
                compiled = _jit(signature, nogil=True, cache=True)(function)
            finally:
                if directory == numba.config.CACHE_DIR:  # Unless numba has reread the environment.
                    numba.config.CACHE_DIR = previous_directory
            # Without files, numba has used its default directory, whose code may be stale.
            if files := _read_files(Path(directory), "*/*"):
                if files != cached_files:
                    _save_entry(paths, files)
                return compiled
    return _jit(signature, nogil=True)(function)


def _get_type_key(value: object) -> object:
    """A key that determines numba.typeof(value), and is much faster to compute."""
    if isinstance(value, np.ndarray):
        return value.dtype, value.ndim, value.flags.num
    return tuple(map(_get_type_key, value)) if isinstance(value, tuple) else type(value)


def compile_kernel(function: Kernel) -> Kernel:
    """Compile `function` on its first call with each signature. The compiled code releases the GIL."""
    compiled: dict[object, Kernel] = {}

    def call_kernel(*arguments: object) -> None:
        if (key := _get_type_key(arguments)) not in compiled:
            with _lock:
                compiled[key] = _compile_signature(function, tuple(map(numba.typeof, arguments)))
        compiled[key](*arguments)

    return call_kernel
