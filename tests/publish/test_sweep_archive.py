"""A sweep over a name, a boolean and a log range: labelled, archived and verified."""

import numpy as np
import pytest
import yaml

import mirrorlake as ml

pytestmark = pytest.mark.slow


def test_each_point_of_three_settings_is_that_of_the_api(tmp_path, mirrorlake):
    (tmp_path / "config").mkdir()
    u, target = np.random.default_rng(0).normal(size=(2, 200))
    np.save(tmp_path / "u.npy", u)
    np.save(tmp_path / "target.npy", target)
    sweep = {"alpha": {"start": 0.1, "stop": 0.4, "count": 3, "log": True}, "f": ["tanh", "sin"]}
    fields = {"kind": "delay_regression", "nodes": 6, "sweep": sweep | {"modified": [True]}}
    fields |= {"input": {"file": "u.npy"}, "target": {"file": "target.npy"}}
    config = {"targets": "data/line/analysis.nc", "experiments": {"line": fields}}
    (tmp_path / "config/config.yaml").write_text(yaml.safe_dump(config))
    status, text = mirrorlake("run", "archive", "-c1", cwd=tmp_path)
    assert status == 0, text

    readouts, analysis = (ml.open_results(tmp_path / "data/line", x) for x in ("readout", "analysis"))
    for point in (
        {"alpha": 0.2, "f": "sin", "modified": True},
        {"alpha": 0.4, "f": "tanh", "modified": True},
    ):
        expected = ml.train_delay_line(u, target, nodes=6, **point)
        np.testing.assert_array_equal(readouts["w"].sel(draw=0, **point), expected.w)
        assert analysis["test"].sel(draw=0, **point) == expected.test
    (archive,) = (tmp_path / "archive").iterdir()
    status, text = mirrorlake("verify", archive, "--cores", "1", cwd=tmp_path)
    assert status == 0, text
