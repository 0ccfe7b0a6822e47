"""`open_results` and `load_model`, on the stored study of each format version."""

import shutil
import tarfile

import numpy as np
import pytest
import xarray as xr
from project import ROOT
from scipy.linalg import lapack

import mirrorlake as ml
from mirrorlake.io import formats

POINT = {"draw": 4, "chi": 2, "rho": 0.5}
STAGES = {
    "pair": ("signals", "reservoir", "listening", "readout", "prediction", "analysis"),
    "line": ("signals", "listening", "readout", "analysis"),
    "wave": ("prediction", "analysis"),
}
AXES = {
    "pair": {"draw": [3, 4], "chi": [0, 2], "rho": [0.9, 0.5]},
    "line": {"draw": [3, 4], "alpha": [0.5, 0.8]},
    "wave": {"draw": [3], "beta": [0.01, 0.1]},
}


@pytest.fixture(params=range(1, formats.VERSION + 1), ids="v{}".format)
def data(request, tmp_path):
    with tarfile.open(ROOT / f"tests/samples/v{request.param}/study.tar.gz") as tar:
        tar.extractall(tmp_path, filter="data")
    return tmp_path / "data"


@pytest.mark.parametrize("name", STAGES)
def test_every_stage_has_the_grid_and_long_names(data, name):
    for stage in STAGES[name]:
        dataset = ml.open_results(data / name, stage)
        assert {key: dataset.indexes[key].tolist() for key in AXES[name]} == AXES[name], stage
        assert all(variable.attrs["long_name"] for variable in dataset.variables.values())
    assert ml.open_results(data / "wave", "forecast")["variable"].values.tolist() == ["level"]


def test_the_stages_follow_from_each_other_at_one_point(data):
    stage = {name: ml.open_results(data / "pair", name).sel(POINT) for name in STAGES["pair"]}
    u = ml.trajectory("lorenz", 1.7, seed=4, transient=1)
    np.testing.assert_array_equal(stage["signals"].u[0], u)
    assert abs(stage["signals"].u[1] + u + [2, 0, 0]).max() < 0.5  # With its noise of 0.1.
    np.testing.assert_allclose(stage["signals"].time, 0.01 * np.arange(171))

    sums = stage["listening"].sum("signal")
    upper = np.triu(lapack.dtfttr(sums.sizes["feature"], sums.XXt.values)[0])
    W_out = np.linalg.solve(upper + np.triu(upper, 1).T + 0.1 * np.eye(len(upper)), sums.YXt.values.T).T
    np.testing.assert_allclose(
        np.hstack([stage["readout"].w_linear, stage["readout"].w_square]), W_out, atol=1e-7
    )
    assert abs(stage["readout"].w_square).max() == stage["analysis"].w_square_max

    model = ml.load_model(data / "pair", **POINT)
    expected = ml.Reservoir.random(8, 3, 0.5, rho=0.5, seed=4)
    np.testing.assert_allclose(model.reservoir.adjacency.toarray(), expected.adjacency.toarray(), rtol=1e-10)
    np.testing.assert_allclose(ml.predict(model, 0.2, [0, 1]), stage["prediction"].u_hat, rtol=1e-8)
    np.testing.assert_allclose(stage["prediction"].time, 0.01 * np.arange(1, 21))


def test_the_lines_stages_agree_with_their_analysis(data):
    listening, readout, analysis = (
        ml.open_results(data / "line", x) for x in ("listening", "readout", "analysis")
    )
    xr.testing.assert_equal(readout["test"], analysis["test"])
    assert (listening.feedback_gain == listening.alpha).all()


def test_a_model_loads_without_the_stages_that_an_archive_leaves_out(data):
    expected = ml.load_model(data / "pair", **POINT).predict(0.2)
    for stage in ("signals", "listening", "prediction"):
        shutil.rmtree(data / "pair" / stage)
    np.testing.assert_array_equal(ml.load_model(data / "pair", **POINT).predict(0.2), expected)
    # Format 1 then takes ρ, σ and γ from the config, but never from one that has been edited since.
    (config := data.parent / "config/config.yaml").write_text(
        config.read_text().replace("beta: 0.1", "sigma: 0.7")
    )
    if (data / ".receipts").exists():
        with pytest.raises(ValueError, match="format 1"):
            ml.load_model(data / "pair", **POINT)
    else:
        np.testing.assert_array_equal(ml.load_model(data / "pair", **POINT).predict(0.2), expected)


def test_a_stage_opens_before_its_analysis_is_built(data):
    expected = ml.open_results(data / "pair", "readout").w_linear
    for name in STAGES:
        (data / name / "analysis.nc").unlink()
        assert all(ml.open_results(data / name, stage).data_vars for stage in STAGES[name][:-1])
    w_linear = ml.open_results(data / "pair", "readout").w_linear
    np.testing.assert_array_equal(np.sort(w_linear, None), np.sort(expected, None))
    assert (
        ml.load_model(
            data / "pair", rho=0.5, **{"point": 3} if (data / ".receipts").exists() else {"chi": 2}
        ).dt
        == 0.01
    )


def test_a_left_over_batch_is_never_mixed_in(data):
    expected = ml.open_results(data / "pair", "readout")
    shutil.copy(data / "pair/readout/draw0-0-0.nc", data / "pair/readout/draw0-1-0.nc")
    xr.testing.assert_identical(ml.open_results(data / "pair", "readout"), expected)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"rho": 0.5}, "chi is swept"),
        ({"rho": 0.6, "chi": 0}, "rho must be a value of the sweep, got 0.6; the nearest is 0.5"),
        ({"rho": 0.5, "chi": 0, "draw": 0}, "draw must be a seed .* got 0"),
        ({"roh": 0.5}, "got roh=0.5"),
    ],
)
def test_a_wrong_point_is_named(data, settings, message):
    with pytest.raises(ValueError, match=message):
        ml.load_model(data / "pair", **settings)


@pytest.mark.parametrize(
    ("name", "stage"), [("pair", "readouts"), ("absent", "readout"), ("wave", "listening")]
)
def test_a_wrong_stage_or_directory_is_named(data, name, stage):
    with pytest.raises(ValueError, match=f"'{stage}'"):
        ml.open_results(data / name, stage)
