"""The readouts of a batch of sweep points, by the blend and the ridge regression that `train` calls."""

import logging
from collections import defaultdict
from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import ArrayLike

from mirrorlake.config import specs
from mirrorlake.continuous.diagnostics import Fit, iterate_warnings
from mirrorlake.continuous.dynamics import shift_target
from mirrorlake.io import coordinates, netcdf
from mirrorlake.io.formats import DERIVED_DIMENSIONS, READOUT_DIMENSIONS
from mirrorlake.readout.blending import Blend
from mirrorlake.readout.factor import FactoredSums
from mirrorlake.readout.features import Features
from mirrorlake.readout.sums import Sums


def solve_readouts(
    name: str, settings: specs.ReadoutSettings, read_entry: Callable[[int, int], Mapping[str, np.ndarray]]
) -> netcdf.Variables:
    """`name` is the experiment's. `read_entry` returns the listening entry at an address; its sums are overwritten."""
    features, columns, fits = Features(settings.features == "square", settings.bias), defaultdict(list), []
    for point in settings.points:
        blend, states, forgets = Blend(point.weight), [], []
        for i, address in enumerate(point.entries):
            entry = read_entry(*address)
            kind = FactoredSums if "factor" in entry else Sums
            blend.add_part(i, kind(*(entry[name] for name in kind._fields)))
            states.append(entry["last_state"])
            forgets.append(bool(entry["forgets_start"]))
        W1, W2, bias = features.split_weights(blend.solve_weights(point.beta), len(states[0]))
        readout = W1, W2, shift_target(bias, entry.get("input_shift"), -1), states
        values: dict[str, ArrayLike] = dict(zip(READOUT_DIMENSIONS, readout, strict=True))
        values |= {"forgets_start": forgets, "t_listen": point.t_listen}
        for key, value in (values | {key: entry[key] for key in DERIVED_DIMENSIONS if key in entry}).items():
            columns[key].append(value)
        rho = float(entry["rho"]) if point.reservoir.rho is None else point.reservoir.rho
        fits.append(Fit(len(states[0]), rho, point.t_listen, point.row_count, all(forgets)))
    for message in iterate_warnings(fits) if settings.logs_warnings else ():
        logging.warning("mirrorlake: experiments.%s: %s", name, message)
    dimensions = {**READOUT_DIMENSIONS, **DERIVED_DIMENSIONS, "forgets_start": ("signal",), "t_listen": ()}
    rows, fixed = (
        [x.coordinates for x in settings.points],
        {"beta": point.beta, "input_noise": point.input_noise},
    )
    return {
        **{key: (("point", *dimensions[key]), np.array(values)) for key, values in columns.items()},
        **coordinates.label_signals(settings, len(bias)),
        **coordinates.label_points(rows, point.reservoir, "point", dt=settings.dt, **fixed),
    }
