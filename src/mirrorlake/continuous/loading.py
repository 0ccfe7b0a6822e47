"""A model from the files of the workflow."""

import math
import os
from itertools import compress
from pathlib import Path

from mirrorlake.checks import check_integer, check_number
from mirrorlake.continuous.model import Model, build_model
from mirrorlake.continuous.network import Network
from mirrorlake.io.results import read_rows


def load_model(
    directory: str | os.PathLike[str], /, draw: int | None = None, **settings: float | str
) -> Model:
    """Return the model of the experiment in `directory`, at the value of each swept setting in `settings`.

    `draw` is the seed of a draw, by default that of the first.
    """
    directory = Path(directory)
    rows = read_rows(directory, "readout", draw_index=0)
    if "w_linear" not in rows[0].data:
        raise ValueError(f"directory must hold a continuous experiment, got the delay line {directory}")
    if draw_index := 0 if draw is None else check_integer("draw", draw) - int(rows[0].keys["draw"]):
        if not any(directory.glob(f"readout/draw{draw_index}-*.nc")):
            raise ValueError(f"draw must be a seed of the draws from {rows[0].keys['draw']} on, got {draw}")
        rows = read_rows(directory, "readout", draw_index)
    for key, value in settings.items():
        if key not in (names := [str(name) for name, x in rows[0].data.coords.items() if not x.ndim]):
            raise ValueError(f"settings must be among {', '.join(names)}, got {key}={value!r}")
        values = [row.data[key].item() for row in rows]
        if isinstance(values[0], str):
            matches = [x == value for x in values]
            hint = f"{value!r}; the values are {', '.join(dict.fromkeys(values))}"
        else:
            number = check_number(key, value)
            matches = [math.isclose(x, number, rel_tol=1e-9) for x in values]
            hint = f"{number:g}; the nearest is {min(values, key=lambda x: abs(x - number)):g}"
        if not (rows := list(compress(rows, matches))):
            raise ValueError(f"{key} must be a value of the sweep, got {hint}")
    if missing := [key for key in rows[0].keys if len({row.keys[key] for row in rows}) > 1]:
        raise ValueError(f"{missing[0]} is swept in {directory}: give its value as a keyword argument")
    keys, data = rows[0]
    if "gamma" not in data.variables:
        raise ValueError(
            f"{directory} has format 1, and neither its listening/ nor its config gives ρ, σ and γ"
        )
    networks = (
        x.data for x in read_rows(directory, "reservoir", draw_index) if x.keys.items() <= keys.items()
    )
    network = Network.from_variables({name: x.values for name, x in next(networks).items()})
    return build_model(network, {name: x.values for name, x in data.variables.items()})
