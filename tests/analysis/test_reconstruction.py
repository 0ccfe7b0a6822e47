import numpy as np
import pytest

import mirrorlake as ml
from mirrorlake.analysis.reconstruction import follows_circle
from mirrorlake.signals.circle import generate_circle


def test_distance_is_relative_to_the_size_of_the_signal():
    u = generate_circle(10001, 0.01)
    assert ml.score(1.3 * u, u).distance == pytest.approx(0.3, abs=0.005)


def test_valid_time_ends_at_the_error_threshold():
    u = generate_circle(10001, 0.01)
    drifting = u + np.outer(np.arange(len(u)), [0.003, 0])
    assert ml.score(drifting, u).valid_time == pytest.approx(0.4 * 5 / 0.3, abs=0.02)


def test_circle_test_checks_direction_and_radius():
    u = generate_circle(3000, 0.01) + 7
    assert follows_circle(generate_circle(3000, 0.01, 5.1, start=1) + 7, u)
    assert not follows_circle(generate_circle(3000, 0.01, omega=-1) + 7, u)
    assert not follows_circle(generate_circle(3000, 0.01) * [1, 1.12] + 7, u)
