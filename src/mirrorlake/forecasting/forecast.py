"""The public `forecast` function: settings search, held-out test and continuation."""

from os import PathLike
from typing import TYPE_CHECKING, Any

import pandas as pd

from mirrorlake.checks import check_array
from mirrorlake.forecasting.choice import choose_settings
from mirrorlake.forecasting.export import drop_bounds
from mirrorlake.forecasting.result import Forecast, compute_forecasts
from mirrorlake.forecasting.series import RawSeries
from mirrorlake.forecasting.split import Split
from mirrorlake.io.names import may_be_time
from mirrorlake.io.series import read_series
from mirrorlake.io.steps import get_time_step

if TYPE_CHECKING:
    import xarray as xr

    from mirrorlake.io.labels import Signal


def forecast(
    series: "Signal | xr.Dataset | str | PathLike[str]",
    horizon: int | None = None,
    held_out: int | None = None,
    **settings: Any,
) -> Forecast:
    """Continue a series of shape (time, variables), or a file, by `horizon` rows, and measure the forecast error.

    The last `held_out` rows, by default a fifth, are held out. The scaling and the settings are chosen, and the
    readout is fitted, on the rows before them. Forecasts into the held-out rows are compared with naive baselines
    and an autoregression. The readout is then fitted again with those rows, and continues the series. The forecast
    is a weighted mean of the reservoir's and the autoregression's, or with autoregression=False the reservoir's.

    Any of `settings` is fixed, not searched: method ("direct" or "closed loop"), differenced, size, density, rho,
    sigma, gamma, beta, input_shift, bias, features, seed, nonnegative. gamma is a rate in the time unit of dt,
    which by default is the step of the series' times if these are numbers, and else 1.
    """
    frame = drop_bounds(_to_frame(series))
    samples = [RawSeries.from_frame(frame, Split.from_shape(len(frame), frame.shape[1], horizon, held_out))]
    dt = get_time_step(frame.index, "the times of series")
    selected = choose_settings(samples, **{"dt": dt, **settings})
    return compute_forecasts([frame], samples, selected, selected.draw_network(frame.shape[1]))[0]


def _to_frame(series: Any) -> pd.DataFrame:
    if isinstance(series, str | PathLike):
        return read_series(series)
    if hasattr(series, "data_vars"):
        series = series.to_dataarray().transpose(..., "variable")
    if isinstance(series, pd.DataFrame) and isinstance(series.index, pd.RangeIndex):
        for name, x in series.items():
            if x.dtype.kind in "mM" or (may_be_time(str(name)) and x.is_monotonic_increasing):
                raise ValueError(f"series must be indexed by time, got the column {name!r}: use set_index")
    values = check_array("series", series, ndim=(1, 2))
    values = values.reshape(len(values), -1)
    if hasattr(series, "to_series"):  # xarray
        series = series.to_pandas() if series.ndim == 2 else series.to_series()
    if isinstance(series, pd.Series):
        series = series.to_frame("x1" if series.name is None else series.name)
    if isinstance(series, pd.DataFrame):
        frame = pd.DataFrame(values, series.index, series.columns)
        frame.attrs = series.attrs
        return frame
    return pd.DataFrame(values, columns=[f"x{j + 1}" for j in range(values.shape[1])])
