import io

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import mirrorlake as ml

NAMES = ["cost in $, $\\x", "_y", "z"]
U = pd.DataFrame(ml.trajectory("lorenz", 8, transient=1), columns=NAMES)


@pytest.fixture(scope="module")
def model():
    yield ml.train(ml.Reservoir.random(50, density=0.1), U[:600], t_listen=1)
    plt.close("all")


def test_plots_use_the_data_and_column_names(model):
    u_hat = model.predict(2)
    series = ml.plot_prediction(u_hat, U[600:])
    np.testing.assert_array_equal(
        [line.get_ydata() for line in series.axes[2].lines], [U.z[600:800], u_hat.z]
    )
    space = ml.plot_attractors(u_hat, U)
    np.testing.assert_array_equal(space.axes[0].lines[-1].get_data_3d(), u_hat.T)
    assert series.axes[2].get_ylabel() == space.axes[0].get_zlabel() == "z"
    colours = ml.plot_weights(model)
    np.testing.assert_array_equal(colours.axes[0].images[0].get_array()[:, 50:], model.w_square)
    for figure in (series, space, colours):
        figure.savefig(io.BytesIO())  # Read as mathematics, the first name would raise an error.


def test_the_time_axis_follows_the_labels():
    figure = ml.plot_prediction(U[:3].set_axis([7.0, 7.5, 8.0]))
    np.testing.assert_allclose(figure.axes[0].lines[0].get_xdata(), [0.5, 1, 1.5])
    plt.close(figure)


def test_truth_with_wrong_column_count_raises(model):
    with pytest.raises(ValueError, match=r"truth must have shape \(time, 3\)"):
        ml.plot_prediction(model.predict(1), np.ones((100, 2)))
