import numpy as np
import pandas as pd
import reference

import mirrorlake as ml
from mirrorlake.forecasting.readouts import Readouts
from mirrorlake.forecasting.scaling import Scaling
from mirrorlake.forecasting.series import RawSeries
from mirrorlake.forecasting.settings import Settings
from mirrorlake.forecasting.split import Split

RESERVOIR = ml.Reservoir.random(25, 2, 0.3, rho=0.8, sigma=0.5, gamma=1)
SIGNALS = [np.random.default_rng(length).normal(size=(length, 2)) for length in (1300, 200)]
WEIGHTS, FIRST_ROW, HORIZON, BETA = [0.4, 0.9], 20, 3, 0.1


def solve_readouts():
    splits = [Split(FIRST_ROW, len(u), len(u), HORIZON) for u in SIGNALS]
    series = [
        RawSeries.from_frame(pd.DataFrame(u), split)._replace(weight=weight)
        for u, split, weight in zip(SIGNALS, splits, WEIGHTS, strict=True)
    ]
    identity = Scaling(False, np.zeros(2), np.ones(2), np.ones(2))
    states = ml.listen(RESERVOIR, SIGNALS, 1)
    return Readouts(Settings(), RESERVOIR, identity, series, states).solve_weights(BETA)


def test_the_zero_step_readout_equals_that_of_train():
    model = ml.train(
        RESERVOIR, [u[:-HORIZON] for u in SIGNALS], 1, FIRST_ROW, BETA, WEIGHTS, bias=True, input_noise=0
    )
    expected = np.column_stack([model.w_linear, model.w_square, model.bias])
    np.testing.assert_allclose(solve_readouts()[0], expected, rtol=0, atol=1e-10)


def test_the_direct_readout_is_the_weighted_ridge_solution():
    states = [r[FIRST_ROW:-HORIZON] for r in ml.listen(RESERVOIR, SIGNALS, 1)]
    expected = reference.solve_ridge(
        states, [u[FIRST_ROW + HORIZON :] for u in SIGNALS], BETA, WEIGHTS, bias=True
    )
    np.testing.assert_allclose(solve_readouts()[HORIZON], expected, rtol=0, atol=1e-10)
