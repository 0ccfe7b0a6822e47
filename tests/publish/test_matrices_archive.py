"""A user's own matrices in the workflow, with a held input and valid times: rerun on edits, archived and verified."""

import numpy as np
import pytest
import yaml

import mirrorlake as ml

pytestmark = pytest.mark.slow


def test_own_matrices_are_followed_archived_and_verified(tmp_path, mirrorlake):
    (study := tmp_path / "my study").joinpath("config").mkdir(parents=True)
    ring, W_in = np.roll(np.eye(20), 1, axis=0), np.random.default_rng(0).normal(size=(20, 2))
    np.savez(path := tmp_path / "outside.npz", adjacency=0.3 * ring, input_weights=W_in)
    fields = {"adjacency": str(path), "input_weights": str(path), "signals": [{"system": "circle"}]}
    fields |= {"sigma": 0.1, "gamma": 5, "input_noise": 0, "t_listen": 3, "t_train": 7, "t_predict": 2}
    fields |= {"input_interpolation": "hold", "valid_time": {"starts": 3, "spacing": 1, "duration": 30}}
    config = {"targets": ["data/ring/analysis.nc"], "defaults": {"size": 50}, "experiments": {"ring": fields}}
    (study / "config/config.yaml").write_text(yaml.safe_dump(config))
    status, text = mirrorlake("run", "data/ring/reservoir/draw0-0.nc", "-c1", cwd=study)
    assert status == 0, text

    np.savez(path, adjacency=0.6 * ring, input_weights=W_in)
    status, text = mirrorlake("run", "archive", "-c1", cwd=study)
    assert status == 0, text
    u = ml.open_results(study / "data/ring", "signals").u.values.reshape(-1, 2)
    reservoir = ml.Reservoir.from_matrices(0.6 * ring, W_in, sigma=0.1, gamma=5, input_interpolation="hold")
    expected, model = (
        ml.train(reservoir, u[:1001], t_listen=3, input_noise=0),
        ml.load_model(study / "data/ring"),
    )
    assert model.reservoir.input_interpolation == "hold"
    assert model.reservoir.rho == reservoir.rho == pytest.approx(0.6)
    np.testing.assert_array_equal(model.w_linear, expected.w_linear)
    u_hat = ml.open_results(study / "data/ring", "prediction").u_hat
    np.testing.assert_array_equal(u_hat.squeeze(), expected.predict(2))
    times = ml.open_results(study / "data/ring", "valid_time")
    expected_times = ml.compute_valid_times(expected, u[1001 : 1001 + 300 + 200 + 3001], 30, 3)
    np.testing.assert_array_equal(times.valid_time.squeeze(), expected_times)
    assert times.valid_lyapunov_times.isnull().all()

    path.unlink()
    (archive,) = (study / "archive").iterdir()
    status, text = mirrorlake("verify", archive, "--cores", "1", cwd=tmp_path)
    assert status == 0, text
