import shutil

import pytest

from mirrorlake.pipeline import preflight
from mirrorlake.pipeline.costs import Cost


def test_the_disk_must_hold_all_outputs_less_what_they_replace(tmp_path, monkeypatch):
    usage = shutil.disk_usage(tmp_path)._replace(free=3_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    costs = {str(tmp_path / name): Cost(disk=2e6) for name in ("a.nc", "new/b.nc")}
    with pytest.raises(ValueError, match=r"needs about 4\.0 MB .* 3\.0 MB are free"):
        preflight.check_disk(costs)
    (tmp_path / "a.nc").write_bytes(bytes(1_500_000))
    preflight.check_disk(costs)


def test_memory_limits_of_control_groups_of_both_versions(tmp_path):
    for name, text in {
        "cgroup": "0::/user/job\n4:memory:/old\n3:cpu,cpuacct:/user\n",
        "user/job/memory.max": "max\n",
        "user/memory.max": "2000\n",
        "memory/old/memory.limit_in_bytes": "1000\n",
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert list(preflight.read_cgroup_limits(tmp_path / "cgroup", tmp_path)) == [2000, 1000]
