"""Whether a run fits in memory and on disk, from the estimated costs of its stale jobs."""

import os
import resource
import shutil
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from mirrorlake.pipeline.costs import Cost


def format_size(byte_count: float) -> str:
    unit, name = (1e12, "TB") if byte_count >= 1e12 else (1e9, "GB") if byte_count >= 1e9 else (1e6, "MB")
    return f"{byte_count / unit:,.1f} {name}"


def read_cgroup_limits(
    membership: Path = Path("/proc/self/cgroup"), mount: Path = Path("/sys/fs/cgroup")
) -> Iterator[int]:
    """Yield the memory limits of this process's control groups, as containers and schedulers set them."""
    for line in membership.read_text().splitlines() if membership.exists() else ():
        _, controllers, group = line.split(":", 2)
        if controllers in ("", "memory"):
            name = "memory.limit_in_bytes" if controllers else "memory.max"
            for ancestor in (Path(group), *Path(group).parents):
                path = mount / controllers / ancestor.relative_to("/") / name
                if path.exists() and (limit := path.read_text().strip()).isdigit():
                    yield int(limit)


@cache
def measure_memory() -> tuple[int, int]:
    """Return the bytes that one job can have at most, and the bytes that are free for all jobs."""
    import psutil

    machine, limits = psutil.virtual_memory(), list(read_cgroup_limits())
    address_limit = resource.getrlimit(resource.RLIMIT_AS)[0]
    maximum = min(machine.total, *limits, address_limit if address_limit > 0 else machine.total)
    return maximum, min([machine.available, *limits])


def check_memory(costs: Mapping[str, Cost]) -> None:
    for output, cost in costs.items():
        if cost.memory > (maximum := measure_memory()[0]):
            raise ValueError(
                f"{output} needs about {format_size(cost.memory)} of memory, and there are {format_size(maximum)}. "
                "Choose a smaller size or shorter times, or set `check_memory: false`."
            )


def check_disk(costs: Mapping[str, Cost]) -> None:
    """A directory can be a link to another disk. A file that is replaced frees its space first."""
    growth: dict[Path, float] = defaultdict(float)
    for output, cost in costs.items():
        growth[Path(output).parent] += cost.disk - (os.path.getsize(output) if os.path.exists(output) else 0)
    devices: dict[int, float] = defaultdict(float)
    directories: dict[int, Path] = {}
    for directory, byte_count in growth.items():
        existing = next(path for path in (directory, *directory.parents) if path.exists())
        directories.setdefault(device := existing.stat().st_dev, existing)
        devices[device] += byte_count
    for device, byte_count in devices.items():
        if byte_count > (free := shutil.disk_usage(directories[device]).free):
            raise ValueError(
                f"this run needs about {format_size(byte_count)} on the disk of {directories[device]}, and "
                f"{format_size(free)} are free. Run `snakemake prune`, choose another `output`, or set "
                "`keep_sums: false`."
            )
