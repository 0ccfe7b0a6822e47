"""Experiments through the rules, against the plain reference and against the API."""

import numpy as np
import pytest
import reference
import xarray as xr
from project import FIGURE, Project, SmallProject

import mirrorlake as ml


def test_the_rules_give_the_plain_references_readout(tmp_path):
    project = Project(
        tmp_path,
        experiments={
            "lorenz": {
                "t_listen": 2,
                "t_train": 6,
                "t_predict": 1,
                "alpha": 0.3,
                "signal_seed": None,
                "precision": "double",
            }
        },
    )
    project.run_snakemake("figures/fig1.pdf")
    assert (project.path / "figures/fig1.pdf").read_bytes().startswith(b"%PDF")

    analysis = xr.load_dataset(project.path / "data/lorenz/analysis.nc")
    seed = analysis.draw.item()
    reservoir, u = ml.Reservoir.random(100, 3, 0.1, 0.2, 0.2, 10, seed), ml.trajectory("lorenz", 9, seed=seed)
    signals = [u, -(u + np.array([2, 0, 0]))]
    states = [reference.listen(reservoir, x[:801], 0.01)[200:] for x in signals]
    W_out = reference.solve_ridge(states, [x[200:801] for x in signals], 1e-2, [0.3, 0.7])
    np.testing.assert_allclose(np.hstack([analysis.w_linear[1], analysis.w_square[1]]), W_out, atol=1e-7)
    np.testing.assert_allclose(analysis.future[1], [x[801:] for x in signals], atol=1e-5)


@pytest.mark.slow
@pytest.mark.parametrize(("keep_sums", "precision"), [(True, "double"), (False, "double"), (True, "single")])
def test_the_api_and_the_workflow_agree_to_the_bit_with_input_noise(tmp_path, keep_sums, precision):
    # Large and long enough for `listen` to split the signals, which training must not do.
    settings = {
        "size": 340,
        "density": 0.1,
        "seed": 7,
        "t_listen": 2,
        "t_train": 8,
        "t_predict": 1,
        "rho": 1.25,
        "sigma": 0.1,
        "gamma": 10,
        "input_noise": 0.3,
        "precision": precision,
    }
    signals = [{"system": "lorenz"}, {"system": "lorenz", "shift": ["chi", 0, 0], "mirror": True}]
    sweep = {"signals": signals, "parameters": {"chi": 0}, "sweep": {"chi": [0, 2]}, "keep_sums": keep_sums}
    project = Project(tmp_path, experiments={"pair": settings | sweep})
    project.run_snakemake("data/pair/analysis.nc")

    reservoir, u = (
        ml.Reservoir.random(340, 3, 0.1, 1.25, 0.1, 10, seed=7, precision=precision),
        ml.trajectory("lorenz", 10, seed=7),
    )
    for chi in (0, 2):
        expected = ml.train(reservoir, [u, -(u + np.array([chi, 0, 0]))], t_listen=2, input_noise=0.3, seed=7)
        model = ml.load_model(project.path / "data/pair", chi=chi)
        for name in ("w_linear", "w_square", "last_states"):
            np.testing.assert_array_equal(getattr(model, name), getattr(expected, name))
        assert model.w_square.any() == (chi != 0)
        stored = ml.open_results(project.path / "data/pair", "prediction").u_hat.sel(draw=7, chi=chi)
        np.testing.assert_array_equal(stored, ml.predict(expected, 1, [0, 1]))


@pytest.mark.slow
@pytest.mark.parametrize("keep_sums", [True, False])
def test_the_api_and_the_workflow_agree_to_the_bit_with_the_defaults(tmp_path, keep_sums):
    second = {"system": "lorenz", "shift": ["chi", 0, 0], "mirror": True, "t_train": "30 + 2 * chi"}
    settings = {"size": 50, "density": 0.2, "seed": 7, "t_predict": 1, "keep_sums": keep_sums}
    settings |= {"signals": [{"system": "lorenz"}, second], "parameters": {"chi": 0}}
    project = Project(
        tmp_path, experiments={"pair": settings | {"sweep": {"chi": [0, 2], "t_train": [30, 40]}}}
    )
    assert "mirrorlake: " not in project.run_snakemake("data/pair/analysis.nc")

    u, directory = ml.trajectory("lorenz", 50, seed=7), project.path / "data/pair"
    for chi, t_train, row_counts in ((0, 30, (3301, 3301)), (2, 30, (3301, 3701)), (2, 40, (4341, 3741))):
        signals = [u[: row_counts[0]], -(u + np.array([chi, 0, 0]))[: row_counts[1]]]
        expected = ml.train(ml.Reservoir.random(50, density=0.2, seed=7), signals, seed=7)
        model = ml.load_model(directory, chi=chi, t_train=t_train)
        for name in ("w_linear", "w_square", "bias", "last_states", "t_listen", "input_noise", "beta"):
            np.testing.assert_array_equal(getattr(model, name), getattr(expected, name))
        assert model.w_square.any() == (chi != 0)
        stored = ml.open_results(directory, "prediction").u_hat.sel(draw=7, chi=chi, t_train=t_train)
        for x in (model, expected):
            np.testing.assert_array_equal(stored, ml.predict(x, 1, [0, 1]))


@pytest.mark.slow
def test_a_reservoir_that_does_not_forget_is_named_unless_rho_is_swept(tmp_path):
    settings = {"size": 200, "sigma": 1e-3, "t_train": 10, "t_listen": 20, "t_predict": 0}
    settings |= {"signals": [{"system": "circle"}], "keep_sums": False}
    experiments = {"single": settings | {"rho": 4}, "swept": settings | {"sweep": {"rho": [0.5, 4]}}}
    project = Project(tmp_path, experiments=experiments)
    output = project.run_snakemake(*(f"data/{name}/readout/draw0-0.nc" for name in experiments))
    assert (
        output.count("does not forget") == output.count("experiments.single: the reservoir with rho = 4") == 1
    )
    assert ml.open_results(project.path / "data/swept", "readout").forgets_start.values.ravel().tolist() == [
        1,
        0,
    ]


def test_a_wrong_key_gets_one_line_and_nothing_is_written(tmp_path):
    project = Project(tmp_path, experiments={"circle": {"beta": -1}})
    output = project.run_snakemake("figures/fig7.pdf", succeeds=False)
    assert output.splitlines()[-1].startswith("mirrorlake: experiments.circle.beta: ")
    assert not (project.path / "data").exists()


@pytest.mark.slow
def test_sweeps_whose_points_differ_in_shape(tmp_path):
    project = SmallProject(tmp_path)
    project.change_settings(
        sweep={"size": [30, 40], "dt": [0.01, 0.02]}, lyapunov=1, signals=[{"system": "circle"}]
    )
    project.run_snakemake(FIGURE)
    signals, readouts = (
        ml.open_results(project.path / "data/small", stage) for stage in ("signals", "readout")
    )
    for dt in (0.01, 0.02):
        u = signals.u.sel(draw=2, size=30, dt=dt, signal="circle", variable="x").dropna("time")
        np.testing.assert_allclose(u, 5 * np.cos(u.t))
        assert u.t[-1] == pytest.approx(12)
    assert readouts.w_linear.sel(draw=2, dt=0.02, variable="x").count("neuron").values.tolist() == [30, 40]
    model = ml.load_model(project.path / "data/small", size=30, dt=0.02)
    stored = ml.open_results(project.path / "data/small", "prediction").sel(
        draw=2, size=30, dt=0.02, signal="circle"
    )
    np.testing.assert_array_equal(model.predict(4), stored.u_hat.dropna("time"))


@pytest.mark.slow
def test_a_prediction_that_diverges_is_a_result(tmp_path):
    """tanh keeps the state within ±1, so a prediction can move far from its signal but not to infinity."""
    project, lorenz = SmallProject(tmp_path), [{"system": "lorenz", "name": "$\\broken$"}]
    project.change_settings(
        size=200,
        sweep={"beta": [1e-12, 1e-2]},
        rho=0.9,
        t_listen=0,
        t_train=0.5,
        t_predict=10,
        lyapunov=2,
        signals=lorenz,
    )
    project.run_snakemake(FIGURE)
    analysis = xr.load_dataset(project.path / "data/small/analysis.nc")
    assert analysis.distance.min() > 2  # In sizes of the attractor.
    assert not analysis.reconstructed.any()
    for name in ("distance", "valid_time", "lyapunov", "prediction"):
        assert np.isfinite(analysis[name]).all()
    assert analysis.system_lyapunov[0, 0] == pytest.approx(0.906, abs=0.03)
