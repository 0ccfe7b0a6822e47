import numpy as np
import pytest

from mirrorlake.signals.circle import generate_circle
from mirrorlake.signals.scale import measure_scale


@pytest.mark.parametrize("period", [40, 250, 1000])
def test_the_scale_of_an_ellipse_matches_its_closed_form(period):
    scale = measure_scale([generate_circle(20 * period, 2 * np.pi / period, 1) * [3, 1e-4] + [7, -50]])
    np.testing.assert_allclose(scale.centre, [7, -50])
    np.testing.assert_allclose(scale.spread, np.array([3, 1e-4]) / np.sqrt(2))
    assert scale.lag == pytest.approx(np.arccos(0.75) * period / (2 * np.pi), rel=0.01)


def test_mirrored_pairs_have_a_centre_of_exactly_zero_in_any_order_and_layout():
    u, v = np.random.default_rng(0).normal([[[0.1, 5]], [[1e6, -3]]], size=(2, 500, 2))
    scale = measure_scale([u, v, np.asfortranarray(-u), -v])
    assert not scale.centre.any()
    np.testing.assert_allclose(scale.spread, np.vstack([u, v, -u, -v]).std(axis=0))
    np.testing.assert_allclose(scale.deviation, 1, rtol=0.1)


@pytest.mark.parametrize("row_count", [1, 77])
def test_a_constant_has_unit_spread_and_no_noise(row_count):
    scale = measure_scale([np.full((row_count, 2), 0.1)] * 3)
    assert (scale.spread.tolist(), scale.input_noise.tolist(), scale.lag) == ([1, 1], [0, 0], 1)
