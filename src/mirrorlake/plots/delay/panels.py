"""Panels that the figures of delay-line experiments share. Details are those of the best point's first draw."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import xarray as xr
from matplotlib.axes import Axes

from mirrorlake.plots.style import COLOURS, GREY, SEQUENTIAL, escape_text, label_panel, select_layout
from mirrorlake.plots.sweep_axes import (
    PROFILE_NOTE,
    draw_profiles,
    format_setting,
    is_numeric,
    label_indices,
    sort_settings,
)

_NAME_LENGTH = 14
_SYMBOLS = {"nodes": "$N$", "alpha": r"$\alpha$", "beta": r"$\beta$", "delta": r"$\delta/\delta_{\max}$"}


def get_swept_keys(data: xr.Dataset) -> list[str]:
    return [str(key) for key in data["test" if "test" in data else "total_capacity"].dims[1:]]


def format_symbol(key: str) -> str:
    return _SYMBOLS.get(key, key)


def shorten_name(name: str) -> str:
    return escape_text(name if len(name) <= _NAME_LENGTH else name[: _NAME_LENGTH - 1] + "…")


def select_best_point(data: xr.Dataset) -> xr.Dataset:
    """The sweep point that validation chose."""
    indices = np.unravel_index(data.attrs["best"], data["test_median"].shape)
    return data.isel(dict(zip(get_swept_keys(data), indices, strict=True)))


def format_settings(point: xr.Dataset, keys: Sequence[str]) -> list[str]:
    return [f"{format_symbol(key)} = {format_setting(point[key])}" for key in keys]


def format_best_settings(data: xr.Dataset) -> list[str]:
    return format_settings(select_best_point(data), get_swept_keys(data))


def get_score_labels(data: xr.Dataset) -> tuple[str, str]:
    """The labels of the score and of the baseline."""
    if "Sep" in data:
        return "test accuracy", "nearest neighbour"
    return "test NRMSE", "linear shift register"


def draw_prediction(ax: Axes, letter: str, data: xr.Dataset, settings: Sequence[str] = ()) -> None:
    """`data` has one output."""
    is_named = "output_error" in data
    ax.plot(data["target"], color="0.72", lw=2.4, label="target")
    ax.plot(data["y"], color=COLOURS[0], lw=0.9, label="delay line")
    ax.set(
        xlabel="$t$, from the start of the test",
        ylabel=shorten_name(data["output"].item()) if is_named else "$y(t + 1)$",
    )
    ax.margins(x=0)
    ax.set_ylim(top=ax.get_ylim()[1] + select_layout(0.12, 0.2) * np.ptp(ax.get_ylim()))
    ax.legend(loc="upper right", ncols=2)
    error = data["output_error"] if is_named else select_best_point(data)["test"][0]
    label_panel(ax, letter, ", ".join([*settings, f"first draw: NRMSE {float(error):.3f}"]))


def draw_separation(ax: Axes, letter: str, data: xr.Dataset, title: str) -> None:
    t = np.arange(1, data.sizes["time"] + 1)
    for name, label, colour in (("C_v", "$C_v$", GREY), ("C_d", "$C_d$", COLOURS[2]), ("Sep", "Sep", "k")):
        ax.plot(t, data[f"{name}_t"], color=colour, label=label)
    ax.set(xlabel="$t$", ylabel="over the training set", ylim=(0, 1.2 * ax.get_ylim()[1]))
    ax.legend(loc="upper left", ncols=3, handlelength=1, columnspacing=0.8, handletextpad=0.4)
    label_panel(ax, letter, title)


def draw_inputs(ax: Axes, letter: str, data: xr.Dataset, names: list[str]) -> None:
    """A few training series of the first classes, one class above the other."""
    shown, t = names[: len(COLOURS)], np.arange(1, data.sizes["time"] + 1)
    gap = 0.9 * float(data["u"].max() - data["u"].min())
    for k in range(len(shown)):
        ax.plot(t, data["u"].values[data["u_class"] == k].T - k * gap, color=COLOURS[k], lw=0.6)
    ax.set_yticks(-gap * np.arange(len(shown)), shown)
    ax.set_xlabel("$t$")
    title = "inputs, by class" if shown == names else f"inputs of the first {len(shown)} classes"
    label_panel(ax, letter, title)


def draw_curve(ax: Axes, data: xr.Dataset, name: str, **line: Any) -> None:
    """A score along the one swept setting: the median over draws, and their range."""
    (key,) = get_swept_keys(data)
    ax.set_xlabel(format_symbol(key))
    if not is_numeric(data[key]):
        ax.plot(data[f"{name}_median"].values, **{"marker": "_", "ms": 12, **line, "ls": ""})
        ax.vlines(range(data.sizes[key]), *data[f"{name}_range"], color=line["color"], alpha=0.3)
        label_indices(ax.xaxis, data[key])
        ax.set_xlim(-0.5, data.sizes[key] - 0.5)
        return
    data = data.sortby(key)
    ax.plot(data[key], data[f"{name}_median"], **line)
    ax.fill_between(data[key], *data[f"{name}_range"], color=line["color"], alpha=0.2, lw=0)
    x = data[key].values
    if x[0] > 0 and x[-1] >= 8 * x[0]:
        ax.set_xscale("log")
    elif x[0] == 0 and len(x) > 2 and x[-1] >= 50 * x[1] and x[2] > 2.5 * x[1]:  # Such as 0, 1e-8, 1e-4.
        ax.set_xscale("symlog", linthresh=x[1])
    if len(x) <= 6:
        ax.set_xticks(x, [f"{value:g}" for value in x])
        ax.set_xticks([], minor=True)


def draw_sweep(ax: Axes, letter: str, data: xr.Dataset) -> None:
    """The test score beside its baseline."""
    score, baseline = get_score_labels(data)
    styles = {
        "baseline": {"color": GREY, "ls": "--", "label": baseline},
        "test": {"color": COLOURS[0], "marker": "o", "ms": 3, "label": "delay line"},
    }
    draw_scores(ax, letter, data, score, styles)


def draw_scores(ax: Axes, letter: str, data: xr.Dataset, score: str, styles: Mapping[str, Any]) -> None:
    """The variables in `styles`: over the draws, or as curves along one setting. Over more, only the last one."""
    keys, draws = get_swept_keys(data), data.sizes["draw"]
    title = f"median of {draws} draws" if draws > 1 else "one draw"
    if len(keys) > 2:
        draw_profiles(ax, data[f"{list(styles)[-1]}_median"], score, format_symbol)
        ax.set_xlabel(PROFILE_NOTE, fontsize="small")
    elif len(keys) == 2:
        _draw_heat_map(ax, sort_settings(data, keys), list(styles)[-1], score)
    else:
        for name, line in styles.items():
            if keys:
                draw_curve(ax, data, name, **line)
            else:
                ax.plot(data[name], **{"marker": "_", **line, "ls": ""})
        if not keys:
            title = "each draw"
            ax.set_xlabel("draw")
            ax.locator_params("x", integer=True, min_n_ticks=1)
        elif draws > 1:
            title += ", and range"
        ax.set_ylabel(score)
        if keys and not is_numeric(data[keys[0]]):
            ax.set_ylim(top=ax.get_ylim()[1] + 0.3 * np.ptp(ax.get_ylim()))
            ax.legend(loc="upper center", ncols=2, columnspacing=1, handletextpad=0.3)
        else:
            ax.legend()
    label_panel(ax, letter, title)


def _draw_heat_map(ax: Axes, data: xr.Dataset, name: str, score: str) -> None:
    image = ax.imshow(data[f"{name}_median"], cmap=SEQUENTIAL, origin="lower", aspect="auto")
    ax.figure.colorbar(image, ax=ax, label=score)
    for axis, key in zip((ax.yaxis, ax.xaxis), get_swept_keys(data), strict=True):
        ticks = range(0, data.sizes[key], 1 + data.sizes[key] // 8)
        axis.set_ticks(ticks, [format_setting(data[key][k], 3) for k in ticks])
        axis.set_label_text(format_symbol(key))


def format_divergence_note(data: xr.Dataset) -> str:
    count = int(data["diverged_inputs"])
    return f"NARMA-10 diverged for {count} of the inputs drawn; they were replaced." if count else ""
