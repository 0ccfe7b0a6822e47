import dataclasses

import numpy as np
import pytest
from reference import apply_readout, make_closed_loop, step_rk4


def test_states_follow_the_plain_integrator_and_can_be_continued(circle_model):
    states, r = circle_model.predict_states(60), circle_model.last_states[0]
    for row in states[:20]:
        np.testing.assert_allclose(row, r := step_rk4(make_closed_loop(circle_model), r, 0.02), atol=1e-11)
    np.testing.assert_array_equal(circle_model.predict_states(40, states[999]), states[1000:])


@pytest.mark.parametrize("dt", [0.02, 0.7])  # The second has substeps.
def test_each_state_gives_its_row_of_the_prediction(circle_model, dt):
    model = dataclasses.replace(circle_model, dt=dt)
    outputs = [apply_readout(model, r) for r in model.predict_states(3000 * dt)]
    np.testing.assert_allclose(outputs, model.predict(3000 * dt), atol=1e-10)


def test_field_and_jacobian_are_those_of_the_plain_equation(circle_model):
    states, field = np.random.default_rng(0).uniform(-0.3, 0.3, (3, 50)), make_closed_loop(circle_model)
    np.testing.assert_allclose(circle_model.compute_field(states), [field(0, r) for r in states], atol=1e-12)
    expected = np.array(
        [field(0, states[0] + 1e-30j * v).imag / 1e-30 for v in np.eye(50)]
    ).T  # Complex steps.
    J = circle_model.compute_jacobian(states[0])
    np.testing.assert_allclose(J @ np.eye(50), expected, atol=1e-12)
    np.testing.assert_allclose(J.T @ states[1], expected.T @ states[1], atol=1e-12)


def test_wrong_arguments_are_named(circle_model):
    with pytest.raises(ValueError, match=r"r must have 50 neurons.*\(49,\)"):
        circle_model.compute_field(np.zeros(49))
    with pytest.raises(ValueError, match="r must have 1 dimensions"):
        circle_model.compute_jacobian(np.zeros((2, 50)))
    with pytest.raises(ValueError, match=r"duration = 1e\+06 .* the limit is"):
        circle_model.predict_states(1e6)
