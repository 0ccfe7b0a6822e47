"""Panels for sweeps over names, and over more than two settings."""

import numpy as np
import xarray as xr
from legibility import list_text_faults

from mirrorlake.config.specs import Style
from mirrorlake.plots.panels import draw_over_sweep
from mirrorlake.plots.style import create_figure, use_style

SWEEP = {"rho": [2.0, 0.5, 1.0], "features": ["square", "linear"], "input_noise": np.linspace(0, 1, 21)}
GRID = xr.DataArray(np.random.default_rng(0).random((3, 2, 21)), SWEEP)


def test_a_profile_is_the_median_over_the_other_settings():
    with use_style(Style(86, None, {})):
        draw_over_sweep(ax := create_figure(2, 2).subplots(), GRID, "score")
        assert not list_text_faults(ax.figure)
    rho, features = (line.get_ydata() for line in ax.lines[:2])
    np.testing.assert_array_equal(rho, [np.median(GRID[i]) for i in (1, 2, 0)])
    np.testing.assert_array_equal(features, [np.median(GRID[:, i]) for i in (0, 1)])
    assert [x.get_text() for x in ax.get_xticklabels()[:5]] == ["0.5", "1", "2", "square", "linear"]


def test_names_keep_their_order_in_a_curve_and_a_heat_map():
    curve, heat_map = create_figure(2, 2).subplots(2)
    draw_over_sweep(curve, GRID[0, :, 0], "score")
    draw_over_sweep(heat_map, GRID[:, :, 0], "score")
    np.testing.assert_array_equal(curve.lines[0].get_ydata(), GRID[0, :, 0])
    np.testing.assert_array_equal(heat_map.collections[0].get_array(), GRID[[1, 2, 0], :, 0].T)
    for labels in (curve.get_xticklabels(), heat_map.get_yticklabels()):
        assert [x.get_text() for x in labels] == SWEEP["features"]
