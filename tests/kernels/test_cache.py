"""The disk cache of compiled code, with an unmodified copy of compiler.py beside two sample modules."""

import os
import resource
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from mirrorlake.kernels import compiler

KERNEL = """from compiler import compile_kernel
from callee import get_gain
@compile_kernel
def amplify(x): x[0] = get_gain() * x[0]
"""
CALLEE = "from compiler import compile_inline\n@compile_inline\ndef get_gain(): return {}\n"
SCRIPT = """import numba, numpy
from numba.core.event import install_recorder
from amplifier import amplify
{setup}
x = numpy.ones(1, "{dtype}")
with install_recorder("numba:compile") as recorder:
    amplify(x)
{teardown}
print(int(x[0]), int(not recorder.buffer))
"""
COMPILED, CACHED = 0, 1


@pytest.fixture
def directory(tmp_path):
    shutil.copy(compiler.__file__, tmp_path)
    (tmp_path / "amplifier.py").write_text(KERNEL)
    (tmp_path / "callee.py").write_text(CALLEE.format(2))
    return tmp_path


def start_kernel(directory, setup="", teardown="", dtype="f8", preexec_fn=None, **variables):
    environment = os.environ | {
        "PYTHONPATH": str(Path(compiler.__file__).parents[2]),
        "NUMBA_CACHE_DIR": str(directory / "cache"),
        "XDG_CACHE_HOME": str(directory / "user_cache"),
        **variables,
    }
    command = [sys.executable, "-Bc", SCRIPT.format(setup=setup, teardown=teardown, dtype=dtype)]
    return subprocess.Popen(
        command, cwd=directory, env=environment, preexec_fn=preexec_fn, stdout=subprocess.PIPE
    )


def read_result(process):
    """The kernel's result for the input 1, and COMPILED or CACHED."""
    output, _ = process.communicate()
    assert process.returncode == 0
    return tuple(map(int, output.split()))


def run_kernel(directory, **options):
    return read_result(start_kernel(directory, **options))


def test_an_edit_of_a_callee_invalidates_the_entry_even_between_import_and_call(directory):
    edit = f"open('callee.py', 'w').write({CALLEE.format(3)!r})"
    assert run_kernel(directory, setup=edit) == (2, COMPILED)
    assert run_kernel(directory) == (3, COMPILED)
    assert run_kernel(directory) == (3, CACHED)
    (directory / "callee.py").write_text(CALLEE.format(4))
    assert run_kernel(directory) == (4, COMPILED)


def test_a_write_error_or_a_corrupt_entry_costs_only_a_compilation(directory):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    assert run_kernel(directory, preexec_fn=limit_file_size) == (2, COMPILED)
    assert not list(directory.glob("cache/*/*"))
    assert run_kernel(directory) == (2, COMPILED)
    [entry] = directory.glob("cache/*/*")
    content = bytearray(entry.read_bytes())
    content[len(content) // 3] ^= 1
    entry.write_bytes(content)
    assert run_kernel(directory) == (2, COMPILED)
    assert run_kernel(directory) == (2, CACHED)


def test_an_unwritable_cache_directory_costs_only_a_compilation(directory):
    (directory / "cache").touch()  # A regular file blocks the directory even for root.
    assert run_kernel(directory) == (2, COMPILED)
    assert not list(directory.rglob("*.kernel")) + list(directory.rglob("*.nb?"))


def test_a_read_only_installation_uses_the_user_cache_directory(directory):
    (directory / "__pycache__").touch()
    assert run_kernel(directory, NUMBA_CACHE_DIR="") == (2, COMPILED)
    assert run_kernel(directory, NUMBA_CACHE_DIR="") == (2, CACHED)
    assert list(directory.glob("user_cache/mirrorlake/*.kernel"))


def test_processor_types_share_a_cache(directory):
    for expected in (COMPILED, CACHED):
        assert run_kernel(directory) == (2, expected)
        assert run_kernel(directory, NUMBA_CPU_NAME="generic") == (2, expected)


def test_concurrent_processes_keep_their_signatures_apart(directory):
    for expected in (COMPILED, CACHED):
        processes = [start_kernel(directory, dtype=dtype) for dtype in ("f8", "f4", "i8")]
        assert [read_result(process) for process in processes] == [(2, expected)] * 3


def test_the_cache_of_other_numba_functions_is_not_redirected(directory):
    (directory / "other.py").write_text("import numba\n@numba.njit(cache=True)\ndef get_one(): return 1\n")
    run_kernel(directory, teardown="import other; other.get_one()", NUMBA_CACHE_DIR="")
    assert [path.parent.name for path in directory.rglob("*.nbi")] == ["__pycache__"]
