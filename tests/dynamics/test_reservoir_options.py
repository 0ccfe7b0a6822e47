"""The analyses on reservoirs in single precision, with a held input, or with a user's matrix."""

from dataclasses import replace

import numpy as np
import pytest
import xarray as xr
from project import Project

import mirrorlake as ml

DT = 2 * np.pi / 200
CIRCLE = 5 * np.c_[np.cos(DT * np.arange(4000)), np.sin(DT * np.arange(4000))]
RESERVOIR = ml.Reservoir.random(60, 2, 0.2, rho=1.25, sigma=0.2, gamma=2)


def test_single_precision_finds_the_same_attractors_and_orbit():
    model = ml.train(RESERVOIR, [CIRCLE, CIRCLE[:, ::-1]], DT, t_listen=30, input_noise=1)
    models = model, replace(model, reservoir=model.reservoir.replace(precision="single"))
    starts = np.random.default_rng(0).uniform(-1, 1, (24, 60))
    expected, actual = (ml.find_attractors(x, starts, 200) for x in models)
    assert expected.sizes["attractor"] > 1
    for name in ("kind", "attractor_index"):
        xr.testing.assert_equal(actual[name], expected[name])
    np.testing.assert_allclose(*(x.predict_states(1) for x in models), atol=1e-5)


def test_the_driven_orbit_is_that_of_the_held_input():
    held = RESERVOIR.replace(input_interpolation="hold", precision="single")
    orbit = ml.find_periodic_orbit(held, signal=CIRCLE[:200], dt=DT)
    assert np.abs(orbit.state - held.listen(CIRCLE, DT)[3800]).max() < 1e-5
    assert np.abs(orbit.state - RESERVOIR.listen(CIRCLE, DT)[3800]).max() > 1e-3


@pytest.mark.slow
def test_the_figures_of_a_sweep_over_names_with_a_users_matrix(tmp_path):
    experiment = {
        "adjacency": str(tmp_path / "m.npy"),
        "input_weights": str(tmp_path / "w.npy"),
        "size": 60,
        "signals": [{"system": "circle"}],
        "sweep": {"input_interpolation": ["cubic", "hold"]},
        "basins": {"grid": 3, "duration": 50},
        "floquet": {"map": "half period"},
        **{"precision": "single", "sigma": 0.2, "gamma": 2, "dt": 0.05, "t_train": 40, "t_predict": 0},
    }
    np.save(tmp_path / "m.npy", RESERVOIR.adjacency.toarray())
    np.save(tmp_path / "w.npy", RESERVOIR.input_weights)
    project = Project(tmp_path, experiments={"mine": experiment})
    project.run_snakemake("figures/mine.basins.pdf", "figures/mine.floquet.pdf")
    orbit = ml.find_periodic_orbit(RESERVOIR, signal=CIRCLE[:200], dt=DT, half_period=True)
    stored = ml.open_results(project.path / "data/mine", "floquet").sel(input_interpolation="cubic").squeeze()
    magnitudes = np.hypot(stored.multiplier_real, stored.multiplier_imag)
    np.testing.assert_allclose(magnitudes[0], abs(orbit.multipliers[0]), rtol=1e-3)
