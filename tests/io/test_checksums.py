import os
import time

from mirrorlake.io.checksums import compute_checksum


def test_one_flipped_bit_is_seen_behind_the_same_size_and_mtime(tmp_path, monkeypatch):
    (path := tmp_path / "x.nc").write_bytes(bytes(8_000_000))
    stat, later_ns = path.stat(), time.time_ns() + 10**10
    monkeypatch.setattr(time, "time_ns", lambda: later_ns)  # The file is old enough to be cached.
    before = compute_checksum(path)
    time.sleep(0.05)
    with open(path, "r+b") as file:
        file.seek(4_000_001)
        file.write(b"\1")
    os.utime(path, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    assert compute_checksum(path) not in (before, None)
