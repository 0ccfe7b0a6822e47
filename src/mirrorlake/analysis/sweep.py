"""Reduce one draw's readouts and predictions to scores, on the grid of the sweep."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import ArrayLike

from mirrorlake.analysis import reconstruction, transition, weights
from mirrorlake.analysis.dimension import kaplan_yorke
from mirrorlake.analysis.outcome import Outcome
from mirrorlake.analysis.verdict import judge_prediction
from mirrorlake.checks import Array
from mirrorlake.config import specs
from mirrorlake.continuous.arguments import get_last_row
from mirrorlake.io import coordinates, netcdf

# The dimensions of each variable, after those of the sweep or after `shown`.
_DIMENSIONS = {
    **dict.fromkeys(("distance", "reconstructed", "outcome", "follows_circle", "valid_time"), ("signal",)),
    **dict.fromkeys(("asymmetry", "kaplan_yorke"), ("signal",)),
    "lyapunov": ("signal", "exponent"),
    "w_square_histogram": ("bin",),
    "w_square_quantile": ("level",),
    **dict.fromkeys(("w_linear", "w_square"), ("variable", "neuron")),
    **dict.fromkeys(("prediction", "future"), ("signal", "time", "variable")),
}
_MAX_SHOWN_SAMPLES = 20_000
_FLAGS = {"flag_values": np.array(Outcome, "i1"), "flag_meanings": " ".join(x.name.lower() for x in Outcome)}


def analyse_draw(
    settings: specs.AnalysisSettings, results: Iterable[tuple[int, Mapping[str, Array]]], signals: netcdf.File
) -> dict[str, netcdf.Variable]:
    """`results` yields each point's index, with its variables from the readout and prediction files."""
    sweep = {coordinates.name_setting(key): values for key, values in settings.sweep.items()}
    shown = [] if settings.show is None else _select_shown(settings.sweep, settings.show)
    scores: dict[str, dict[int, ArrayLike]] = defaultdict(dict)
    details: dict[str, dict[int, ArrayLike]] = defaultdict(dict)
    squares = [np.empty(0)] * len(settings.points)
    for index, x in results:
        point, squares[index] = settings.points[index], x["w_square"]
        score: dict[str, ArrayLike] = {**weights.compute_magnitudes(x["w_linear"], x["w_square"], x["bias"])}
        detail: dict[str, ArrayLike] = {name: x[name] for name in ("w_linear", "w_square")}
        detail["shown_dt"] = point.dt
        if "u_hat" in x:
            score |= {name: x[name] for name in ("lyapunov", "asymmetry") if name in x}
            futures = _score_predictions(point, x["u_hat"], signals["u"][settings.signals_rows[index]], score)
            for name, u in (("prediction", x["u_hat"]), ("future", futures)):
                detail[name] = u[:, :_MAX_SHOWN_SAMPLES].astype("f4")
        if "lyapunov" in x:
            score["kaplan_yorke"] = [kaplan_yorke(exponents) for exponents in x["lyapunov"]]
        for name, value in score.items():
            scores[name][index] = value
        for name, value in detail.items() if index in shown else ():
            details[name][shown.index(index)] = value

    grids = {name: _stack_padded(values, len(squares)) for name, values in scores.items()}
    variables: dict[str, netcdf.Variable] = {**coordinates.label_signals(settings, len(squares[0]))}
    axes: dict[str, ArrayLike] = {"draw": [settings.draw], **sweep}
    shape = tuple(map(len, sweep.values()))
    for name, values in grids.items():
        dimensions = "draw", *sweep, *_DIMENSIONS.get(name, ())
        attributes = _FLAGS if name == "outcome" else {}
        variables[name] = dimensions, values.reshape(1, *shape, *values.shape[1:]), attributes
    if shown:
        bins, counts = weights.compute_histograms(squares)
        quantiles = np.array([weights.compute_quantiles(w) for w in squares], "f4")
        axes |= {"bin": bins, "level": weights.LEVELS, "shown": shown}
        for name, values in (("w_square_histogram", counts), ("w_square_quantile", quantiles)):
            variables[name] = (*sweep, *_DIMENSIONS[name]), values.reshape(*shape, -1)
    for name, rows in details.items():
        values, dts = _stack_padded(rows, len(shown)), [settings.points[i].dt for i in shown]
        variables[name] = ("shown", *_DIMENSIONS.get(name, ())), values
        variables |= coordinates.label_time("shown", dts, values.shape[2], 1) if name == "prediction" else {}
    labels = {key: netcdf.Coordinate(key, values) for key, values in axes.items()}
    return variables | labels | (find_transitions(*sweep.popitem(), grids) if len(sweep) == 1 else {})


def find_transitions(key: str, values: ArrayLike, grids: dict[str, Array]) -> dict[str, netcdf.Variable]:
    """Return where the results change along the one swept setting."""
    variables: dict[str, netcdf.Variable] = {}
    if key == "rho" and "lyapunov" in grids:
        for name, curve, threshold in (
            ("rho_s", grids["w_square_max"], transition.SQUARE_THRESHOLD),
            ("rho_c", grids["lyapunov"][:, 0, 0], transition.CHAOS_THRESHOLD),
        ):
            onset = transition.find_onset(np.array(values), curve, threshold)
            variables[name] = "draw", [onset], {"threshold": threshold}
    if "multifunctional" in grids and np.asarray(values).dtype.kind in "iuf":
        interval = transition.find_longest_run(np.array(values), grids["multifunctional"] == 1)
        variables["multifunctional_range"] = ("draw", "end"), [interval]
    return variables


def describe_systems(system_lyapunov: Array) -> dict[str, netcdf.Variable]:
    dimensions = [kaplan_yorke(x) if np.isfinite(x).all() else np.nan for x in system_lyapunov]
    return {
        "system_lyapunov": (("signal", "system_exponent"), system_lyapunov),
        "system_kaplan_yorke": ("signal", dimensions),
    }


def _score_predictions(point: specs.Point, u_hats: Array, us: Array, score: dict[str, ArrayLike]) -> Array:
    """Add each signal's scores to `score`, and return the true continuations."""
    rows, futures, circles = [], [], []
    for spec, t_train, u_hat, signal in zip(point.signals, point.t_train, u_hats, us, strict=True):
        u = signal[: get_last_row(point.dt, point.t_listen, t_train) + 1 + len(u_hat)]
        futures.append(u[-len(u_hat) :])
        valid_time = reconstruction.compute_valid_time(u_hat, futures[-1], u, point.dt)
        rows.append(
            (reconstruction.compute_distance(u_hat, u), np.int8(judge_prediction(u_hat, u)), valid_time)
        )
        if isinstance(spec.source, specs.Circle):
            circles.append(reconstruction.follows_circle(u_hat, u))
    score.update(zip(("distance", "outcome", "valid_time"), zip(*rows, strict=True), strict=True))
    score |= {"follows_circle": circles} if len(circles) == len(rows) else {}
    score["reconstructed"] = np.equal(score["outcome"], Outcome.RECONSTRUCTED)
    score["multifunctional"] = np.all(score["reconstructed"])
    return np.array(futures)


def _select_shown(sweep: specs.Sweep, show: specs.Sweep) -> list[int]:
    """Return the indices of the points whose trajectories and weights are kept."""
    shape = [len(values) for values in sweep.values()]
    indices = np.arange(np.prod(shape, dtype=int))
    if not show:
        return sorted({0, len(indices) // 2, len(indices) - 1})
    nearest = [
        [
            values.index(value) if value in values else np.abs(np.subtract(values, value)).argmin()
            for value in show.get(key, [values[len(values) // 2]])
        ]
        for key, values in sweep.items()
    ]
    return list(dict.fromkeys(indices.reshape(shape)[np.ix_(*nearest)].ravel().tolist()))


def _stack_padded(rows: Mapping[int, ArrayLike], row_count: int) -> Array:
    return coordinates.stack_padded([((i,), np.asarray(row)) for i, row in rows.items()], (row_count,))
