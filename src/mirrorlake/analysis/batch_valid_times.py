"""The valid times of a batch of sweep points, by the public `compute_valid_times`."""

import numpy as np

from mirrorlake.analysis.system_spectrum import is_chaotic
from mirrorlake.analysis.valid_times import compute_valid_times
from mirrorlake.checks import Array
from mirrorlake.config import specs
from mirrorlake.continuous.arguments import get_first_row, get_last_row
from mirrorlake.continuous.model import build_model
from mirrorlake.continuous.network import Network
from mirrorlake.io import coordinates, netcdf


def measure_points(
    settings: specs.ValidTimeSettings,
    network: Network,
    readout: str,
    signals: str,
    spectrum: str | None = None,
) -> netcdf.Variables:
    """The last three arguments are paths of stage files. Each test signal continues a training signal."""
    times: list[list[Array]] = []
    with netcdf.open_file(readout, "readout") as readouts, netcdf.open_file(signals, "signals") as file:
        for x, (readout_row, signals_row) in zip(settings.points, settings.rows, strict=True):
            values = {
                name: variable[readout_row] if "point" in variable.dimensions else variable[...]
                for name, variable in readouts.variables.items()
            }
            model, spacing_rows = build_model(network, values), round(settings.spacing / x.dt)
            row_count = get_first_row(x.t_listen, x.dt) + (settings.starts - 1) * spacing_rows
            row_count += round(settings.duration / x.dt) + 1
            first_rows = (get_last_row(x.dt, x.t_listen, t_train) + 1 for t_train in x.t_train)
            tests = (file["u"][signals_row, i, row : row + row_count] for i, row in enumerate(first_rows))
            times.append([compute_valid_times(model, u, settings.duration, settings.starts) for u in tests])
    exponents = np.full(len(settings.signal_names), np.nan)
    if spectrum:
        largest = netcdf.read_arrays(spectrum, "spectrum", ["system_lyapunov"])["system_lyapunov"][:, 0]
        exponents = np.where(
            [is_chaotic(s.source, y) for s, y in zip(x.signals, largest, strict=True)], largest, np.nan
        )
    return {
        "valid_time": (("point", "signal", "start_index"), np.array(times)),
        "valid_lyapunov_times": (("point", "signal", "start_index"), np.array(times) * exponents[:, None]),
        "largest_exponent": ("signal", exponents),
        "max_valid_time": ((), settings.duration),
        "start_index": netcdf.Coordinate("start_index", np.arange(settings.starts)),
        "draw": netcdf.Coordinate((), settings.draw),
        "signal": netcdf.Coordinate("signal", settings.signal_names),
        **coordinates.label_rows("point", [point.coordinates for point in settings.points]),
    }
