"""Stored samples of each format version, and files that are none. See tests/samples/README.md."""

import gc
import json
import resource
import shutil
from concurrent.futures import ThreadPoolExecutor

import netCDF4
import numpy as np
import pytest
import xarray as xr
from project import ROOT
from scipy.integrate import solve_ivp
from scipy.linalg import lapack
from scipy.sparse import csr_array

import mirrorlake as ml
from mirrorlake.io import formats, netcdf

SAMPLES = ROOT / "tests/samples"


@pytest.fixture
def model(tmp_path):
    return shutil.copy(SAMPLES / "v1/model.nc", tmp_path / "model.nc")


def closed_loop(network, readout, state, settings, samples):
    """Eq. (8) from stored variables, read as docs/formats.md describes them."""
    M = csr_array(tuple(network[f"adjacency_{part}"].values for part in ("data", "indices", "indptr")))

    def compute_output(r):
        return readout.w_linear.values @ r + readout.w_square.values @ r**2 + readout.bias.values

    def compute_slope(_, r):
        drive = network.input_weights.values @ (compute_output(r) + settings["input_shift"])
        return settings["gamma"] * (np.tanh(settings["rho"] * M @ r + settings["sigma"] * drive) - r)

    t = settings["dt"] * np.arange(1, samples + 1)
    return [
        compute_output(r)
        for r in solve_ivp(compute_slope, (0, t[-1]), state, t_eval=t, rtol=1e-10, atol=1e-12).y.T
    ]


@pytest.mark.parametrize("version", range(1, formats.VERSION + 1))
def test_a_stored_model_predicts(version):
    stored = xr.load_dataset(path := SAMPLES / f"v{version}/model.nc")
    assert stored.format_version == version
    predicted = ml.load(path).predict(0.2)
    assert list(predicted.columns) == ["x", "y"]
    assert predicted.index[0] == pytest.approx(3.0)
    expected = closed_loop(stored, stored, stored.last_states.values[0], stored.attrs, 20)
    np.testing.assert_allclose(predicted, expected, atol=1e-4)


def test_single_stage_files_of_format_1_follow_from_each_other():
    stage, version = {}, 1
    for kind in ("signals", "reservoir", "listening", "readout", "prediction", "analysis"):
        with netcdf.open_file(path := SAMPLES / f"v{version}/{kind}.nc", kind) as file:
            assert file.format_version == version
        stage[kind] = xr.load_dataset(path)
    sums, readout = stage["listening"].isel(entry=0), stage["readout"].isel(point=0)
    upper = np.triu(lapack.dtfttr(sums.sizes["feature"], sums.XXt.values)[0])
    beta = json.loads(readout.parameters)["points"][0]["beta"]
    W = np.linalg.solve(upper + np.triu(upper, 1).T + beta * np.eye(len(upper)), sums.YXt.values.T).T
    np.testing.assert_allclose(np.hstack([readout.w_linear, readout.w_square]), W, atol=1e-7)

    settings, u_hat = json.loads(stage["prediction"].parameters)[0], stage["prediction"].u_hat[0, 0]
    expected = closed_loop(stage["reservoir"], readout, readout.last_states.values[0], settings, len(u_hat))
    np.testing.assert_allclose(u_hat, expected, atol=1e-4)
    np.testing.assert_allclose(
        stage["analysis"].future[0, 0], stage["signals"].u[0, -len(u_hat) :], atol=1e-6
    )


@pytest.mark.parametrize(
    ("attribute", "value", "message"),
    [
        ("format_version", formats.VERSION + 1, f"has format version {formats.VERSION + 1}, .* Upgrade"),
        ("format_version", "1.0", "is not a mirrorlake model file"),
        ("mirrorlake_kind", "readout", "is not a mirrorlake model file"),
    ],
)
def test_a_newer_or_foreign_model_is_refused(model, attribute, value, message):
    with netCDF4.Dataset(model, "a") as file:
        file.setncattr(attribute, value)
    with pytest.raises(ValueError, match=f"model.nc {message}"):
        ml.load(model)


def test_a_damaged_model_is_refused(model):
    loaded = ml.load(model)
    loaded.save(model)
    content_before = model.read_bytes()
    flipped = bytearray(content_before)
    flipped[content_before.index(loaded.w_linear.tobytes())] ^= 1
    for content in (b"", content_before[: len(content_before) // 2], flipped):
        model.write_bytes(content)
        with pytest.raises(ValueError, match=r"model\.nc is damaged"):
            ml.load(model)


def test_a_save_that_exceeds_the_disk_keeps_the_old_model(model):
    loaded, content_before, limits = (
        ml.load(model),
        model.read_bytes(),
        resource.getrlimit(resource.RLIMIT_FSIZE),
    )
    resource.setrlimit(resource.RLIMIT_FSIZE, (5000, limits[1]))
    try:
        with pytest.raises(OSError, match=r"File too large: .*/model\.nc"):
            loaded.save(model)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert model.read_bytes() == content_before
    assert list(model.parent.iterdir()) == [model]


def test_models_are_saved_and_loaded_from_several_threads(model):
    gc.collect()  # A file that an earlier test failed to close is closed now, and not beside the threads.

    def copy_model(index):
        ml.load(model).save(path := model.with_stem(f"copy{index}"))
        return ml.load(path).w_linear

    with ThreadPoolExecutor(4) as pool:
        assert all(np.array_equal(x, ml.load(model).w_linear) for x in pool.map(copy_model, range(40)))
