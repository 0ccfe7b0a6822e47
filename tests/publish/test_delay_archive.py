"""A regression from files and a memory capacity: rerun on edits, archived and verified."""

import numpy as np
import pandas as pd
import pytest
import yaml

import mirrorlake as ml

pytestmark = pytest.mark.slow
SETTINGS = {"nodes": 12, "seed": 3, "input_lag": 2, "output_feedback": 0.1}


def test_a_regression_follows_its_files_and_is_verified(tmp_path, mirrorlake, unpack_archive):
    (study := tmp_path / "my study").joinpath("config").mkdir(parents=True)
    values = np.random.default_rng(0).normal(size=(300, 2)).round(3)
    u = pd.DataFrame(values, pd.date_range("2020-01-01", periods=300, name="date"), ["rain", "wind"])
    target = pd.DataFrame({r"$\level": u["rain"].cumsum() % 3, "unused": 1.0}).round(3)
    u.to_csv(study / "u.csv")
    target[::-1].set_axis(u.index).to_csv(target_path := tmp_path / "outside.csv")
    files = {"input": {"file": "u.csv"}, "target": {"file": str(target_path), "columns": r"$\level"}}
    experiments = {
        "river": {"kind": "delay_regression", **files, **SETTINGS},
        "capacity": {"kind": "delay_capacity", "nodes": 5, "max_delay": 8, "t_train": 300},
    }
    config = {"targets": ["river", "data/capacity/analysis.nc"], "experiments": experiments}
    (study / "config/config.yaml").write_text(yaml.safe_dump(config))
    status, text = mirrorlake("run", "data/river/signals/0.nc", "-c1", cwd=study)
    assert status == 0, text

    target.to_csv(target_path)
    status, text = mirrorlake("run", "archive", "-c1", cwd=study)
    assert status == 0, text
    expected = ml.train_delay_line(u, target[r"$\level"], **SETTINGS)
    readout = ml.open_results(study / "data/river", "readout").sel(draw=3)
    np.testing.assert_array_equal(readout["w"], expected.w)
    assert readout["test"] == expected.test
    assert ml.open_results(study / "data/river", "signals")["inputs"].values.ravel().tolist() == [
        "rain",
        "wind",
    ]

    target_path.unlink()
    (archive,) = (study / "archive").iterdir()
    unpacked = unpack_archive(archive, tmp_path / "unpacked")
    assert (unpacked / "u.csv").is_file()
    assert (unpacked / "data/capacity/capacity/0.nc").is_file()
    status, text = mirrorlake("verify", archive, "--cores", "1", cwd=tmp_path)
    assert status == 0, text
