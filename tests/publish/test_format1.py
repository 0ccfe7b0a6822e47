import numpy as np
import xarray as xr

from mirrorlake.publish.format1 import convert_variables


def test_scores_take_the_definitions_of_format_1():
    variables = {
        "distance": xr.Variable("signal", [0.1, 0.1, 0.3]),
        "follows_circle": xr.Variable("signal", [1, 0, 1]),
        "lyapunov": xr.Variable(("signal", "exponent"), [[-1e-4, -1], [0.5, -2], [0.5, np.nan]]),
    }
    converted = convert_variables(variables, "analysis")
    assert converted["reconstructed"].values.tolist() == [True, False, False]
    np.testing.assert_array_equal(converted["kaplan_yorke"], [0, 1.25, np.nan])
