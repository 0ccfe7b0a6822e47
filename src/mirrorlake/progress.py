"""A progress bar for long-running calls, in a terminal or a notebook."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

ProgressCallback = Callable[[int], object]


def ignore_progress(_: int) -> None:
    """The default ProgressCallback, which does nothing."""


@contextmanager
def show_progress(description: str, sample_count: int) -> Iterator[ProgressCallback]:
    """Yield a callback that takes the number of newly processed samples. The bar appears after two seconds."""
    if "ipykernel" not in sys.modules and not (sys.stderr and sys.stderr.isatty()):
        yield ignore_progress
        return
    from tqdm import tqdm

    with tqdm(
        desc=description, total=sample_count, unit=" samples", unit_scale=True, delay=2, leave=False
    ) as bar:
        yield bar.update
