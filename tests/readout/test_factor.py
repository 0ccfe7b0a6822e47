from copy import deepcopy

import numpy as np
import pytest

from mirrorlake.io import entries, netcdf
from mirrorlake.readout.blending import Blend
from mirrorlake.readout.factor import FactoredSums, factor_sums
from mirrorlake.readout.ridge import pack_symmetric
from mirrorlake.readout.sums import Sums

WIDTH = 81
PARITY = np.where(np.arange(WIDTH) < 40, -1, 1)


def draw_rows(rank, seed=0):
    """X has this rank and a decaying spectrum. Y is unrelated to it, so most of Y is not fitted."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(300, rank)) * np.geomspace(1, 1e-3, rank) @ rng.normal(size=(rank, WIDTH))
    return X, rng.normal(size=(300, 2))


def factor_rows(X, Y, dtype):
    return factor_sums(Sums(pack_symmetric(X.T @ X), Y.T @ X), dtype)


def solve_parts(parts, weights, beta, dtype):
    blend = Blend(weights)
    for i in reversed(range(len(parts))):
        assert blend.add_part(i, factor_rows(*parts[i], dtype)) == (i == 0)
    return blend.solve_weights(beta)


@pytest.mark.parametrize("rank", [1, 12, 70])
def test_a_factor_has_the_rank_of_the_states_and_replaces_only_larger_sums(rank):
    double, single = (factor_rows(*draw_rows(rank), dtype) for dtype in (np.float64, np.float32))
    assert (single.factor.shape, single.factor.dtype) == ((rank, WIDTH), np.float32)
    assert isinstance(double, Sums) if rank > WIDTH / 2 else double.factor.shape == (rank, WIDTH)


@pytest.mark.parametrize(("dtype", "tolerance"), [(np.float64, 1e-7), (np.float32, 1e-4)])
@pytest.mark.parametrize("ranks", [(12,), (81,), (12, 20), (12, 5, 30), (30, 30, 30), (12, 81), (81, 12)])
def test_the_readout_is_the_least_squares_solution(ranks, dtype, tolerance):
    parts, weights = [draw_rows(rank, i) for i, rank in enumerate(ranks)], [0.7, 1, 3][: len(ranks)]
    X, Y = (np.vstack([w * x[j] for w, x in zip(weights, parts, strict=True)]) for j in (0, 1))
    expected = np.linalg.lstsq(np.vstack([X, 0.1 * np.eye(WIDTH)]), np.vstack([Y, np.zeros((WIDTH, 2))]))[0].T
    assert (
        np.abs(solve_parts(parts, weights, 0.01, dtype) - expected).max() < tolerance * np.abs(expected).max()
    )


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize("ranks", [(12,), (12, 20), (30, 30), (81,)])
def test_even_weights_are_exactly_zero_only_if_each_pair_is_mirrored(ranks, dtype):
    parts = [x for X, Y in map(draw_rows, ranks) for x in ((X, Y), (PARITY * X, -Y))]
    weights = [0.3] * len(parts)
    W = solve_parts(parts, weights, 0.01, dtype)
    assert W[:, PARITY < 0].all()
    assert not W[:, PARITY > 0].any()
    assert solve_parts(parts, [0.301, *weights[1:]], 0.01, dtype)[:, PARITY > 0].all()


def test_singular_sums_without_a_regulariser_are_refused():
    with pytest.raises(ValueError, match="regulariser 0 is too small"):
        solve_parts([draw_rows(12)], [1], 0, np.float64)


def test_a_file_holds_factors_and_sums_side_by_side_and_no_padding(tmp_path):
    parts = [factor_rows(*draw_rows(rank), np.float64) for rank in (35, 81, *[2] * 40)]
    with netcdf.create_file(path := tmp_path / "a.nc", "listening", {"coordinates": ""}) as file:
        for index, part in enumerate(deepcopy(parts)):
            entries.write_entry(file, len(parts), index, part._asdict())
    assert path.stat().st_size < 0.7 * len(parts) * parts[1].XXt.nbytes
    assert isinstance(parts[0], FactoredSums)
    with netcdf.open_file(path, "listening") as file:
        for index, part in enumerate(parts):
            np.testing.assert_equal(entries.read_entry(file, index), part._asdict())
