"""The figure of a user's own delay-line experiment."""

import numpy as np
import xarray as xr
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mirrorlake.plots.delay import panels
from mirrorlake.plots.style import (
    COLOURS,
    GREY,
    SEQUENTIAL,
    create_figure,
    escape_text,
    label_panel,
    select_layout,
)

_MAX_NAMED_CLASSES, _MAX_OUTPUTS = 12, 3


def draw_figure(data: xr.Dataset, title: str) -> Figure:
    """Outputs against targets, weights and scores, and the sweep or the draws if there are any."""
    classes, has_sweep = "Sep" in data, data["test"].size > 1
    outputs = [f"output {i}" for i in range(min(data.sizes["output"], _MAX_OUTPUTS))]
    rows = [[name, name] for name in outputs[:-1]] + [[outputs[-1], "scores"]]
    if classes:
        rows = [["inputs", "separation"], ["confusion", "scores"]]
    rows.append(["weights", "sweep" if has_sweep else "weights"])
    rows = select_layout(rows, [[name] for row in rows for name in dict.fromkeys(row)])
    fig = create_figure(0.3 + 2.2 * len(rows), 0.3 + (1.8 if data["test"].ndim > 3 else 1.5) * len(rows))
    axes, letters = fig.subplot_mosaic(rows), iter("abcdef")  # type: ignore[arg-type]
    notes = [escape_text(title)]
    if settings := panels.format_best_settings(data):
        notes.append(f"validation chose {', '.join(settings)}")
    if classes:
        names = [panels.shorten_name(name) for name in data["output"].values]
        panels.draw_inputs(axes["inputs"], next(letters), data, names)
        Sep = f"Sep of the features: {float(panels.select_best_point(data)['Sep'][0]):.3g}"
        panels.draw_separation(axes["separation"], next(letters), data, Sep)
        _draw_confusion(axes["confusion"], next(letters), data, names)
    else:
        for i, name in enumerate(outputs):
            panels.draw_prediction(axes[name], next(letters), data.isel(output=i))
        if data.sizes["output"] > _MAX_OUTPUTS:
            notes[0] += f" (first {_MAX_OUTPUTS} of {data.sizes['output']} outputs)"
        if note := panels.format_divergence_note(data):
            fig.supxlabel(note, size="small")
    _draw_scores(axes["scores"], next(letters), data)
    _draw_weights(axes["weights"], next(letters), data)
    if has_sweep:
        panels.draw_sweep(axes["sweep"], next(letters), data)
    fig.suptitle(": ".join(notes), wrap=True)
    return fig


def _draw_confusion(ax: Axes, letter: str, data: xr.Dataset, names: list[str]) -> None:
    counts = data["confusion"].values
    ax.imshow(counts, cmap=SEQUENTIAL, vmin=0, aspect="auto")
    if len(names) <= _MAX_NAMED_CLASSES:
        ax.set_yticks(range(len(names)), names)
        ax.set_xticks(range(len(names)), names, rotation=90 if len("".join(names)) > 36 else 0)
        for (row, column), count in np.ndenumerate(counts):
            colour = "white" if count > 0.4 * counts.max() else "k"
            ax.text(column, row, str(count), ha="center", va="center", color=colour)
    numbered = "" if len(names) <= _MAX_NAMED_CLASSES else ", counted from 0"
    ax.set(xlabel="answer", ylabel=f"class{numbered}")
    label_panel(ax, letter, "test series, first draw")


def _draw_scores(ax: Axes, letter: str, data: xr.Dataset) -> None:
    (score, baseline), best = panels.get_score_labels(data), panels.select_best_point(data)
    names = {"test": "delay line", "baseline": baseline, "majority": "commonest class"}
    values = {label: float(best[f"{name}_median"]) for name, label in names.items() if name in data}
    labels = [label.replace(" ", "\n", 1) for label in values]
    bars = ax.barh(labels, list(values.values()), color=[COLOURS[0], GREY, GREY])
    ax.bar_label(bars, fmt="%.3f", padding=2)
    ax.invert_yaxis()
    ax.margins(x=0.2)
    ax.set_xlabel(score + (f", median of {data.sizes['draw']} draws" if data.sizes["draw"] > 1 else ""))
    line_score, *baselines = (value if "Sep" in data else -value for value in values.values())
    label_panel(ax, letter, f"{'better' if line_score > max(baselines) else 'no better'} than the baseline")


def _draw_weights(ax: Axes, letter: str, data: xr.Dataset) -> None:
    """Those of each class, or of the first output of a regression, whose outputs may differ in scale."""
    is_partial = "Sep" not in data and data.sizes["output"] > 1
    for w, colour in zip(data["w"].values.T, COLOURS[:1] if is_partial else COLOURS, strict=False):
        ax.plot(np.arange(1, len(w) + 1), w, ".", ms=2.5, color=colour)
    ax.locator_params("x", integer=True, min_n_ticks=1)
    ax.set(xlabel="node $k$", ylabel="$w_k$")
    label_panel(ax, letter, f"weights{' of (a)' * is_partial}, first draw")
