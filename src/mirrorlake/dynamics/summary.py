"""Limit sets as the variables of a Dataset."""

from collections.abc import Sequence

import numpy as np
import xarray as xr

from mirrorlake.continuous.model import Model
from mirrorlake.dynamics.classification import LimitSet
from mirrorlake.io.coordinates import name_variables


def describe_sets(
    dimension: str, sets: Sequence[LimitSet], signal_indices: Sequence[int], model: Model
) -> xr.Dataset:
    """`model` gives the sizes and the names of the variables."""
    count, columns = len(sets), model.labels and model.labels[0] and model.labels[0]["columns"]
    variables = {
        "kind": (dimension, np.array([x.kind.label for x in sets], str)),
        "signal_index": (dimension, np.array(signal_indices, int)),
        "period": (dimension, np.array([x.period for x in sets], float)),
        "lyapunov": ((dimension, "exponent"), np.reshape([x.exponents for x in sets], (count, 2))),
        "state": (
            (dimension, "neuron"),
            np.reshape([x.job.state for x in sets], (count, model.reservoir.size)),
        ),
    }
    names = columns or name_variables(model.reservoir.inputs)
    return xr.Dataset(variables, {dimension: np.arange(count), "variable": names})
