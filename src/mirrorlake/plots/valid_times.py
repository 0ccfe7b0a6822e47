"""The distribution of the valid time over starts and draws, and its median over the sweep."""

from collections.abc import Sequence

import numpy as np
import xarray as xr
from matplotlib.figure import SubFigure

from mirrorlake.plots import panels
from mirrorlake.plots.style import COLOURS, create_axes
from mirrorlake.plots.sweep_axes import format_setting


def draw_valid_times(row: SubFigure, data: xr.Dataset, names: Sequence[str | None] = ()) -> None:
    """In Lyapunov times if every signal has one. The distribution is that of the point with the best median."""
    is_scaled = bool(data.largest_exponent.notnull().all())
    times, unit = (
        (data.valid_lyapunov_times, "Lyapunov times") if is_scaled else (data.valid_time, "valid time")
    )
    medians = times.median(["draw", "start_index"]).min("signal")
    heading = f"Valid time from {data.sizes['start_index']} starts"
    row.suptitle(
        heading + f" in each of {data.sizes['draw']} draws" * (data.sizes["draw"] > 1), x=0.01, ha="left"
    )
    count = 1 + bool(medians.ndim)
    ax, *sweep_axes = create_axes(row, count, count)
    best = times.isel(
        dict(zip(medians.dims, np.unravel_index(medians.values.argmax(), medians.shape), strict=True))
    )
    for i, (name, colour) in enumerate(
        zip(panels.format_signal_names(times.sizes["signal"], names)[:4], COLOURS, strict=False)
    ):
        x = np.sort(best.isel(signal=i).values, axis=None)
        label = f"{name}: median {np.median(x):.3g}"
        ax.step([0, *x], np.linspace(1, 0, len(x) + 1), where="post", color=colour, label=label)
    ax.set(
        xlabel="time, in Lyapunov times" if is_scaled else "time", ylabel="share still valid", ylim=(0, 1.03)
    )
    ax.set_xlim(left=0)
    ax.legend(fontsize="small")
    for other in sweep_axes:
        settings = (f"{panels.format_symbol(key)} = {format_setting(best[key])}" for key in medians.dims)
        ax.set_title(f"best median: {', '.join(settings)}", fontsize="small", wrap=True)
        panels.draw_over_sweep(
            other, medians, f"{unit}, median" + "\nof the worst signal" * (times.sizes["signal"] > 1)
        )
