"""A forecast with its test, in the units, names and times of its series."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from typing import TYPE_CHECKING, TypedDict

import numpy as np
import pandas as pd

from mirrorlake.checks import Array
from mirrorlake.continuous.network import Network
from mirrorlake.forecasting.export import BOUND_SUFFIXES, format_csv
from mirrorlake.forecasting.forecaster import Forecaster
from mirrorlake.forecasting.intervals import LEVEL, HeldOutErrors
from mirrorlake.forecasting.series import RawSeries
from mirrorlake.forecasting.settings import Settings
from mirrorlake.forecasting.verdict import FORECASTERS, beats_baselines, compute_scores, format_verdict
from mirrorlake.io.atomic import replace_atomically
from mirrorlake.io.steps import continue_times

if TYPE_CHECKING:
    import xarray as xr
    from matplotlib.figure import Figure

_SHOWN_HORIZONS = 4  # Horizons of the series that a figure shows, before its end.
_CURVES = ("series", "held_out", "future", "lower", "upper")


class SplitInfo(TypedDict):
    """The row indices of the split, and the scaling of each column. The keys are stored in forecast.nc."""

    first_learnt: int
    first_held_out: int
    last_tested: int
    horizon: int
    centre: list[float]
    spread: list[float]


@dataclass(frozen=True, eq=False, repr=False)
class Forecast:
    series: pd.DataFrame
    future: pd.DataFrame  # The continuation of the series.
    held_out: pd.DataFrame  # The last few consecutive forecasts of the held-out part.
    errors: pd.DataFrame  # By steps ahead, in standard deviations of the training part.
    settings: dict[str, str | float | tuple[float, ...]]
    split: SplitInfo
    w_out: Array  # (column, feature). Of a direct forecast, the readout for one step ahead.
    lyapunov: Array
    filled_count: int  # The number of interpolated rows, which are never scored.
    _residuals: HeldOutErrors
    _floors: Array  # The lower limit of each column: 0 or −∞.

    @property
    def scores(self) -> pd.Series:
        """The root mean square errors over the whole horizon."""
        return pd.Series(compute_scores(self.errors.to_numpy()), self.errors.columns)

    @property
    def verdict(self) -> str:
        """Whether the forecast beats all baselines, in words."""
        note = f" Filled rows, which are not scored: {self.filled_count}." * bool(self.filled_count)
        return format_verdict(self.errors.reindex(columns=FORECASTERS).to_numpy()) + note

    def get_interval(self, level: float = LEVEL) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The lower and the upper bound of the prediction interval, each shaped like `future`."""
        half_widths = self._residuals.compute_half_widths(level)
        return np.maximum(self.future - half_widths, self._floors), self.future + half_widths

    def measure_coverage(self, level: float = LEVEL) -> float:
        """The coverage, in the second half of the held-out rows, of intervals from the first; NaN if too few."""
        return self._residuals.measure_coverage(level)

    def format_csv(self) -> str:
        """The continuation, then the lower and the upper bounds of its interval."""
        bounds = (x.add_suffix(suffix) for x, suffix in zip(self.get_interval(), BOUND_SUFFIXES, strict=True))
        return format_csv(pd.concat([self.future, *bounds], axis=1))

    def to_csv(self, path: str | PathLike[str]) -> None:
        """Write the continuation with its interval."""
        with replace_atomically(path) as temporary_path:
            temporary_path.write_bytes(self.format_csv().encode())

    def to_dataset(self) -> "xr.Dataset":
        """The data of the figure: the end of the series, and the forecasts."""
        import xarray as xr

        n, H = len(self.series), len(self.future)
        end, shown = self.split["last_tested"] + 1, max(_SHOWN_HORIZONS * H, 120)
        start = max(0, end - shown)
        # If the test lies far before the end of the series, the two do not fit on one axis.
        is_adjacent = n - end <= shown
        series = self.series.iloc[start : n if is_adjacent else end]
        futures = [x.iloc[: H * is_adjacent] for x in (self.future, *self.get_interval())]
        times = series.index.append(futures[0].index)
        values = np.full((len(_CURVES), len(times), series.shape[1]), np.nan)
        values[0, : len(series)], values[2:, len(series) :] = series, futures
        values[1, end - start - len(self.held_out) : end - start] = self.held_out
        kind, numbers = _times_to_numbers(times)
        labels = {"columns": list(map(str, self.series)), "time": str(times.name or ""), "kind": kind}
        return xr.Dataset(
            {
                **{name: (("row", "variable"), x) for name, x in zip(_CURVES, values, strict=True)},
                "time": ("row", numbers),
                "in_training": ("row", start + np.arange(len(times)) < self.split["first_held_out"]),
                "error": (("step", "forecaster"), self.errors.reindex(columns=FORECASTERS).to_numpy()),
                "coverage": self.measure_coverage(),
                "filled_count": self.filled_count,
                "w_out": (("variable", "feature"), self.w_out),
                **({"lyapunov": ("exponent", self.lyapunov)} if self.lyapunov.size else {}),
                "better": beats_baselines(self.scores.to_numpy()),
                "verdict": self.verdict,
                "split": json.dumps(self.split),
                "labels": json.dumps(labels),
            },
            {"row": np.arange(len(times)), "step": np.arange(1, H + 1), "forecaster": list(FORECASTERS)},
            {"settings": json.dumps(self.settings, default=float)},
        ).expand_dims("signal")

    def plot(self, title: str = "") -> "Figure":
        """The standard figure, as a Matplotlib Figure."""
        from mirrorlake.plots.forecast import draw_figure

        return draw_figure(self.to_dataset(), title=title)

    def __repr__(self) -> str:
        return f"<Forecast. {self.verdict}>"


def compute_forecasts(
    labels: Sequence[pd.DataFrame],
    samples: Sequence[RawSeries],
    s: Settings,
    network: Network,
    exponents: int = 0,
) -> list[Forecast]:
    """Test and continue each sample, with one readout for all. `labels` supply the times and column names."""
    forecaster, results = Forecaster(s, network, samples), []
    tests, futures = forecaster.evaluate_held_out(exponents), forecaster.continue_series()
    centre, spread = forecaster.scaling.centre.tolist(), forecaster.scaling.spread.tolist()
    for frame, x, test, future in zip(labels, samples, tests, futures, strict=True):
        train_start, test_start, end, H = x.split
        times = frame.index, continue_times(frame.index, H), frame.index[end - len(test.examples) : end]
        curves = zip(map(x.restore_units, (x.u, future, test.examples)), times, strict=True)
        series, continuation, held_out = (pd.DataFrame(u, index, frame.columns) for u, index in curves)
        errors = pd.DataFrame(test.errors, pd.RangeIndex(1, H + 1, name="steps ahead"), FORECASTERS)
        split = SplitInfo(
            first_learnt=train_start,
            first_held_out=test_start,
            last_tested=end - 1,
            horizon=H,
            centre=centre,
            spread=spread,
        )
        floors = np.where(s.nonnegative & (x.first_negative_row == len(frame)), 0, -np.inf)
        fields = series, continuation, held_out, errors.dropna(axis=1, how="all"), s._asdict(), split
        details = test.W_out, test.exponents, int((~x.is_measured).sum()), test.residuals, floors
        results.append(Forecast(*(fields + details)))
    return results


def _times_to_numbers(times: pd.Index) -> tuple[str, Array]:
    if isinstance(times, pd.PeriodIndex):
        times = times.to_timestamp()
    if isinstance(times, pd.DatetimeIndex):
        return "days since 1970", times.tz_localize(None).to_numpy("datetime64[us]").astype(float) / 86400e6
    if isinstance(times, pd.TimedeltaIndex):
        seconds = times.total_seconds().to_numpy()
        return ("h", seconds / 3600) if abs(seconds).max() > 7200 else ("s", seconds)
    return "numbers", times.to_numpy(float)
