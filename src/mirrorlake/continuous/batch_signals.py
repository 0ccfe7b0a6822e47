"""The signals of a batch of sweep points."""

from functools import lru_cache

import numpy as np

from mirrorlake.config import specs
from mirrorlake.continuous.arguments import get_last_row, slice_training
from mirrorlake.io import coordinates, netcdf
from mirrorlake.signals.generation import generate_input_noise, generate_source, transform_source
from mirrorlake.signals.scale import measure_scale


def write_signals(file: netcdf.File, settings: specs.SignalsSettings) -> None:
    """Write one point at a time. A source that several signals share is integrated once."""
    points, generate_cached = settings.points, lru_cache(64)(generate_source)
    counts = [get_last_row(x.dt, x.t_listen, x.t_train) + 1 + round(x.t_predict / x.dt) for x in points]
    deviations = []
    for i, (point, count) in enumerate(zip(points, counts, strict=True)):
        signals = [transform_source(generate_cached(x.source, point.dt, count), x) for x in point.signals]
        arrays = {"u": np.array(signals)}
        if point.scale_t_train:
            training = slice_training(signals, point.dt, point.t_listen, point.scale_t_train)
            deviations.append(measure_scale(training).input_noise)
        if any(x.noise for x in points):
            noises = (
                generate_input_noise(signals, point.signals, point.noise, *deviations[-1:])
                if point.noise
                else 0
            )
            arrays["u_input"] = arrays["u"] + noises
        shape = len(points), len(signals), max(counts), signals[0].shape[1]
        sizes = dict(zip(("point", "signal", "time", "variable"), shape, strict=True))
        for name, values in arrays.items():
            variable = file[name] if i else netcdf.create_variable(file, name, sizes)
            variable[i] = np.pad(values, ((0, 0), (0, max(counts) - count), (0, 0)), constant_values=np.nan)
    labels = coordinates.label_signals(settings, sizes["variable"])
    labels |= coordinates.label_rows("point", [point.coordinates for point in points])
    labels |= coordinates.label_time("point", [point.dt for point in points], max(counts), first_step=0)
    derived = {"input_noise": (("point", "variable"), deviations)} if deviations else {}
    netcdf.write_variables(file, {**labels, **derived, "samples": ("point", counts)})
