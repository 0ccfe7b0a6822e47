import numpy as np
import pytest
import reference

import mirrorlake as ml


@pytest.mark.parametrize(
    ("size", "density", "seeds"), [(1000, 0.04, 2), (300, 0.04, 12), (400, 0.004, 6), (5, 1, 3)]
)
def test_spectral_radius_matches_dense_eigenvalues(size, density, seeds):
    for seed in range(seeds):
        M = ml.Reservoir.random(size, density=density, rho=1.7, seed=seed).adjacency
        assert np.abs(np.linalg.eigvals(M.toarray())).max() == pytest.approx(1.7, rel=1e-9)


def test_the_matrices_follow_the_appendix():
    reservoir = ml.Reservoir.random(1000, 3, 0.04, seed=4)
    assert reservoir.adjacency.nnz == pytest.approx(40_000, abs=4 * 196)
    values = reservoir.adjacency.data / np.abs(reservoir.adjacency.data).max()
    assert (values.mean(), values.var()) == pytest.approx((0, 1 / 3), abs=0.015)
    assert (np.count_nonzero(reservoir.input_weights, axis=1) == 1).all()
    assert np.count_nonzero(reservoir.input_weights, axis=0).min() > 280
    assert 0.99 < np.abs(reservoir.input_weights).max() < 1


def test_the_adjacency_depends_only_on_size_density_and_seed():
    first, second = (ml.Reservoir.random(300, inputs, rho=1, sigma=inputs, seed=7) for inputs in (2, 3))
    assert (first.adjacency != second.adjacency).nnz == 0
    assert (first.adjacency != ml.Reservoir.random(300, rho=1, seed=8).adjacency).nnz > 0


def test_from_matrices():
    reservoir = ml.Reservoir.from_matrices([[0, 2], [-8, 0]], [[1], [2]], sigma=1, gamma=1)
    assert reservoir.rho == pytest.approx(4)
    np.testing.assert_allclose(reservoir.adjacency.toarray(), [[0, 2], [-8, 0]])


@pytest.mark.parametrize("size", [201, 300])
def test_the_radius_of_a_ring_is_the_geometric_mean_of_its_weights(size):
    weights = np.random.default_rng(0).uniform(0.5, 1.5, size)
    reservoir = ml.Reservoir.from_matrices(np.roll(np.diag(weights), 1, axis=0), np.ones((size, 1)))
    assert reservoir.rho**size == pytest.approx(weights.prod(), rel=1e-9)


def test_the_radius_of_an_orthogonal_matrix():
    Q = np.linalg.qr(np.random.default_rng(0).standard_normal((210, 210)))[0]
    assert ml.Reservoir.from_matrices(0.7 * Q, np.ones((210, 1))).rho == pytest.approx(0.7)


@pytest.mark.parametrize("M", [0.9 * np.eye(20, k=-1), np.zeros((20, 20))])
def test_an_acyclic_network_listens_trains_and_loads(M, tmp_path):
    reservoir = ml.Reservoir.from_matrices(M, np.linspace(-1, 1, 20)[:, None], sigma=1, gamma=10)
    u = np.sin(0.1 * np.arange(400))[:, None]
    np.testing.assert_allclose(reservoir.listen(u), reference.listen(reservoir, u, 0.01), rtol=0, atol=1e-13)
    ml.train(reservoir, u, t_listen=3).save(tmp_path / "model.nc")
    np.testing.assert_allclose(ml.load(tmp_path / "model.nc").reservoir.adjacency.toarray(), M)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"size": 3, "density": 1e-6}, "spectral radius is 0"),
        ({"size": 0}, "size must be at least 1, got 0"),
        ({"size": 10**6}, "connections"),
        ({"density": 1.5}, "density must be at most 1, got 1.5"),
        ({"rho": float("nan")}, "rho must be a finite number, got nan"),
        ({"sigma": [1, 2]}, r"sigma must be a number or 3 numbers.* got \[1.0, 2.0\]"),
        ({"gamma": 0}, "gamma must be above 0"),
        ({"seed": "a"}, "seed must be a finite number, got 'a'"),
    ],
)
def test_invalid_arguments_raise(arguments, message):
    with pytest.raises(ValueError, match=message):
        ml.Reservoir.random(**{"size": 50, "density": 0.2, **arguments})
