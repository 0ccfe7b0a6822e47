"""A user's vector field, and the files that it depends on. An audit hook sees what the field imports or opens."""

import os
import sys
import sysconfig
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from importlib.machinery import PathFinder
from pathlib import Path

_INITIAL_PATH = tuple(sys.path)
_read_paths: set[str] = set()
_written_paths: set[str] = set()
_is_tracking = False


def _record_event(event: str, arguments: tuple) -> None:
    if not _is_tracking or event not in ("open", "exec", "import"):
        return
    path = getattr(arguments[0], "co_filename", None) if event == "exec" else arguments[event == "import"]
    if isinstance(path, str | bytes | os.PathLike):
        is_written = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        (_written_paths if is_written else _read_paths).add(os.path.abspath(os.fsdecode(path)))


@cache
def _install_hook() -> None:
    sys.addaudithook(_record_event)
    sys.path.insert(0, os.getcwd())


@contextmanager
def track_field(name: str) -> Iterator[Callable]:
    """Yield the function `module:function`. The files that are read within the block count as its dependencies."""
    global _is_tracking
    _install_hook()
    module, _, function_name = name.partition(":")
    # Python trusts bytecode whose source has the same size and second, and so could miss an edit.
    prefix, sys.pycache_prefix, sys.dont_write_bytecode = sys.pycache_prefix, os.devnull, True
    _is_tracking = True
    try:
        if not callable(function := getattr(import_module(module), function_name, None)):
            raise ValueError(f"the module {module} has no function {function_name}")
        yield function
    except ModuleNotFoundError as error:
        raise ValueError(f"{name}: no module {error.name} is in the working directory or installed") from None
    except TypeError as error:
        raise ValueError(f"{name} must be a function f(t, u) that returns du/dt: {error}") from error
    finally:
        _is_tracking, sys.pycache_prefix = False, prefix


def list_files() -> list[str]:
    """Return the dependencies outside the standard library; those within the working directory as relative paths."""
    paths = (Path(path) for path in sorted(_read_paths - _written_paths) if not path.endswith((".pyc", ">")))
    return [
        str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
        for path in paths
        if not any(map(path.is_relative_to, ("/dev", "/proc", "/sys")))
        and ("site-packages" in path.parts or not path.is_relative_to(sysconfig.get_path("stdlib")))
    ]


def list_modules() -> dict[str, str]:
    """Return the imported top-level modules that the search path resolves. Another path could resolve others."""
    files = {name: getattr(x, "__file__", None) for name, x in sys.modules.items() if "." not in name}
    return {name: x for name, x in files.items() if x in _read_paths and x == find_module_file(name)}


@cache
def find_module_file(name: str) -> str | None:
    """Search where a job would, apart from directories that the field itself adds to sys.path."""
    spec = PathFinder.find_spec(name, [os.getcwd(), *_INITIAL_PATH])
    return spec.origin if spec else None
