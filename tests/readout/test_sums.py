import numpy as np

import mirrorlake as ml
from mirrorlake.readout.ridge import pack_symmetric
from mirrorlake.readout.sums import BLOCK_ROWS, Accumulator
from mirrorlake.signals.circle import generate_circle


def test_compression_loses_no_more_than_rounding():
    smooth = ml.Reservoir.random(100, 2, rho=1.5, sigma=0.2, gamma=10).listen(
        generate_circle(30 * BLOCK_ROWS + 7, 0.01)
    )
    rough = np.random.default_rng(0).normal(size=smooth.shape)
    for X in (smooth, rough, smooth + 1e-5 * rough, smooth + 1e-7 * rough, 0 * rough):
        sums, (*blocks, last) = Accumulator(100, 1), np.split(X, range(BLOCK_ROWS, len(X), BLOCK_ROWS))
        for block in blocks:
            sums.add_block(block, block[:, :1])
        exact = X.T.astype(np.longdouble) @ X
        error = sums.finalise_sums(last, last[:, :1]).XXt - pack_symmetric(exact.astype(float))
        assert np.linalg.norm(error) <= 1e-15 * np.sum(X**2)
