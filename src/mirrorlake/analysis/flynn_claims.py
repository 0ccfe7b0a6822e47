"""The checkable statements of Flynn et al.

Tolerances follow the paper's wording. "0" is 0 to 1e-6 of the largest linear weight, and a matrix "exists" above
1e-3 of it. A number given as "roughly" or "nearly" has 25 %. A value of ρ or κ has one step of the sweep.
Every statement gets a row. It is undecided if a variable or sweep point is missing, or a prediction is too short.
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import xarray as xr

from mirrorlake.analysis.claim import Claim, Verdict
from mirrorlake.analysis.flynn_values import KAPPA_RANGE, ONSETS
from mirrorlake.analysis.outcome import find_short_predictions, find_undecided_points
from mirrorlake.analysis.transition import CHAOS_THRESHOLD, SQUARE_THRESHOLD

_ZERO, _EXISTS, _RELATIVE = 1e-6, 1e-3, 0.25
_MAX_ASYMMETRY = 1e-3  # Of Eq. (29): ‖r(t + T/2) + r(t)‖ / ‖r(t)‖.
_ALL_PASS = "all reconstructed", "every attractor passes the reconstruction test"
_IS_ZERO = "0", f"ratio ≤ {_ZERO:g}"

Result = tuple[str, object]  # The measured value, and whether it meets the tolerance; None if undecided.
Check = tuple[str, str, str, Callable[[], Result]]  # The statement, the paper's value, the tolerance.


class _MissingDataError(Exception):
    """The message names what the analysis lacks."""


def check_claims(*analyses: xr.Dataset) -> list[Claim]:
    lorenz, shift, imbalance, overlap, small_rho, four, circle, linear, square = (
        x.isel(draw=0) for x in analyses
    )
    claims = []
    for claim, paper, tolerance, measure in (
        *_check_premise(linear, square),
        *_check_pair("Fig 1", "Lorenz and its mirror", lorenz, "chi"),
        *_check_shift(shift),
        *_check_imbalance(imbalance),
        *_check_pair("Fig 5", "the overlapping pair", overlap, "chi"),
        *_check_pair("Fig 6", "two overlapping pairs", four, "delta"),
        *_check_larger_rho(small_rho, overlap, lorenz),
        *_check_circle(circle),
    ):
        try:
            measured, holds = measure()
        except _MissingDataError as error:
            measured, holds = f"not computed: the analysis has no {error}", None
        verdict: Verdict = "undecided" if holds is None else "reproduced" if holds else "differs"
        claims.append(Claim(claim, paper, measured, verdict, tolerance, "Flynn 2021"))
    return claims


def _require_data(is_present: object, description: str) -> None:
    if not is_present:
        raise _MissingDataError(description)


def _get_variable(data: xr.Dataset, name: str, allow_nan: bool = False) -> xr.DataArray:
    _require_data(name in data.variables and (allow_nan or data[name].notnull().all()), name)
    return data[name]


def _select_point(analysis: xr.Dataset, key: str, value: float) -> xr.Dataset:
    indices = np.flatnonzero(np.isclose(_get_variable(analysis, key), value, rtol=0, atol=1e-9))
    _require_data(indices.size, f"{key} = {value:g}")
    return analysis.isel({key: indices[0]})


def _require_span(analysis: xr.Dataset, key: str, low: float, high: float) -> None:
    values = _get_variable(analysis, key)
    _require_data(
        values.min() <= low and values.max() >= high, f"sweep of {key} that spans {low:g} to {high:g}"
    )


def _measure_square(point: xr.Dataset, is_zero: bool) -> Result:
    square, linear = (float(_get_variable(point, f"w_{part}_max")) for part in ("square", "linear"))
    holds = linear > 0 and square <= _ZERO * linear if is_zero else square > _EXISTS * linear
    return f"max abs W⁽²⁾ = {square:.2g}, max abs W⁽¹⁾ = {linear:.3g}", holds


def _measure_attractors(point: xr.Dataset) -> Result:
    distances = ", ".join(f"{x:.2f}" for x in _get_variable(point, "distance").values)
    passes, short_count = _get_variable(point, "reconstructed"), int(find_short_predictions(point).sum())
    measured = f"{int(passes.sum())} of {passes.size} (distances {distances})"
    measured += f", {short_count} too short to judge" * bool(short_count)
    return measured, None if find_undecided_points(point) else bool(passes.all())


def _check_premise(linear: xr.Dataset, square: xr.Dataset) -> Iterator[Check]:
    def measure_equivariance() -> Result:
        gap, square_gap = (
            abs(_get_variable(x, "prediction")[0].sum("signal")).max() for x in (linear, square)
        )
        return f"max abs (û′ + û) = {gap:.2g}; with the square terms, {square_gap:.2g}", gap <= _ZERO

    def measure_destruction() -> Result:
        measured, holds = _measure_attractors(square)[0], square["reconstructed"].values.tolist() == [1, 0]
        return measured, None if find_short_predictions(square).any() else holds

    claim = "Section II A: with a linear readout, the mirror of a prediction is a prediction"
    yield claim, "û′ = −û", f"≤ {_ZERO:g}", measure_equivariance
    claim = "Section II A: a linear readout trained on Lorenz alone also has its mirror"
    yield claim, *_ALL_PASS, partial(_measure_attractors, linear)
    claim = "Section II A: the square terms destroy that mirror attractor"
    yield (
        claim,
        "Lorenz only",
        "Lorenz passes the reconstruction test, and its mirror fails",
        measure_destruction,
    )


def _check_pair(figure: str, name: str, analysis: xr.Dataset, key: str) -> Iterator[Check]:
    """Panels (a) and (b) are symmetric; in (c) and (d) one attractor is shifted."""

    def select_shifted() -> xr.Dataset:
        values = _get_variable(analysis, key).values
        _require_data(values.any(), f"{key} other than 0")
        return _select_point(analysis, key, values[values != 0][0])

    select_symmetric = partial(_select_point, analysis, key, 0)
    claim = f"{figure}(a): one readout reconstructs {name}"
    yield claim, *_ALL_PASS, lambda: _measure_attractors(select_symmetric())
    claim = f"Eq. (21), {figure}(b): W⁽²⁾ = 0 for {name}"
    yield claim, *_IS_ZERO, lambda: _measure_square(select_symmetric(), is_zero=True)
    claim = f"{figure}(c): all are still reconstructed when one is shifted"
    yield claim, *_ALL_PASS, lambda: _measure_attractors(select_shifted())
    claim = f"{figure}(d): the shift brings W⁽²⁾ into existence"
    yield claim, "not 0", f"ratio > {_EXISTS:g}", lambda: _measure_square(select_shifted(), is_zero=False)


def _check_shift(analysis: xr.Dataset) -> Iterator[Check]:
    def measure_growth() -> Result:
        shift, size = (np.abs(_get_variable(analysis, x).values) for x in ("chi", "w_square_median"))
        _require_data(len(np.unique(shift)) > 2, "three magnitudes of chi")
        # Equal sizes are ranked against the claim.
        ranks = [np.argsort(order) for order in (np.argsort(shift), np.lexsort((-shift, size)))]
        correlation = np.asarray(np.corrcoef(ranks))[0, 1]
        measured = (
            f"rank correlation {correlation:.3f}; median abs W⁽²⁾ from {size.min():.2g} to {size.max():.2g}"
        )
        return measured, correlation >= 0.9

    claim = "Eq. (21), Fig 2: W⁽²⁾ = 0 at χ = 0"
    yield claim, *_IS_ZERO, lambda: _measure_square(_select_point(analysis, "chi", 0), is_zero=True)
    yield "Fig 2: W⁽²⁾ grows with abs χ", "grows", "rank correlation ≥ 0.9", measure_growth


def _check_imbalance(analysis: xr.Dataset) -> Iterator[Check]:
    def get_median(kappa: float) -> xr.DataArray:
        return _get_variable(_select_point(analysis, "kappa", kappa), "w_square_median")

    def check_close(claim: str, paper: float, compute: Callable[[], xr.DataArray]) -> Check:
        return (
            claim,
            f"{paper:g}",
            f"± {_RELATIVE:.0%}",
            lambda: (f"{compute():.3g}", abs(compute() / paper - 1) <= _RELATIVE),
        )

    def measure_balance() -> Result:
        balanced = _select_point(analysis, "kappa", 0.5)["kappa"].item()
        _require_data(analysis.sizes["kappa"] > 1, "kappa other than 0.5")
        is_zero = _get_variable(analysis, "w_square_max") <= _ZERO * _get_variable(analysis, "w_linear_max")
        zeros = analysis["kappa"].values[is_zero.values].tolist()
        return f"κ = {zeros}", zeros == [balanced]

    def measure_range() -> Result:
        _require_span(analysis, "kappa", *KAPPA_RANGE)
        low, high = _get_variable(analysis, "multifunctional_range", allow_nan=True).values
        kappa, is_success = analysis["kappa"], _get_variable(analysis, "reconstructed").all("signal")
        inside = is_success.where((kappa >= KAPPA_RANGE[0]) & (kappa <= KAPPA_RANGE[1]))
        measured = f"{inside.sum():.0f} of {inside.count():.0f} values in that range; "
        measured += f"unbroken from {low:g} to {high:g}" if np.isfinite(low) else "none outside it"
        if short_count := int(find_undecided_points(analysis).sum()):
            return f"{measured}; {short_count} too short to judge", None
        return measured, np.abs(np.subtract((low, high), KAPPA_RANGE)).max() <= 0.02 + 1e-9

    claim = "Eq. (21), Fig 3: W⁽²⁾ vanishes at κ = 0.5, and only there"
    yield claim, "κ = 0.5", _IS_ZERO[1], measure_balance
    yield "Fig 3: the range of κ that is multifunctional", "0.1 to 0.9", "both ends ± 0.02", measure_range
    yield check_close("Fig 4: median abs W⁽²⁾ at κ = 0", 0.08, lambda: get_median(0))
    yield check_close("Fig 4: median abs W⁽²⁾ at κ = 0.2", 0.03, lambda: get_median(0.2))
    claim = "Fig 4: the factor by which κ = 0.2 lowers that median"
    yield check_close(claim, 3, lambda: get_median(0) / get_median(0.2))
    claim = "Fig 4: median abs W⁽²⁾ at κ = 0.48"
    yield claim, "< 0.002", "< 0.002", lambda: (f"{get_median(0.48):.3g}", get_median(0.48) < 0.002)


def _check_larger_rho(small: xr.Dataset, large: xr.Dataset, separate: xr.Dataset) -> Iterator[Check]:
    def measure_three() -> Result:
        points = small, _select_point(large, "chi", 0), _select_point(separate, "chi", 0)
        texts, passes = zip(*map(_measure_attractors, points), strict=True)
        measured = "overlapping: {} at the small ρ, {} at the large; separate: {}".format(*texts)
        return measured, None if None in passes else passes == (False, True, True)

    yield (
        "Section IV B: overlapping attractors need ρ = 1.7, where separate ones do with 0.2",
        "fails at 0.2, succeeds at 1.7",
        "only the overlapping pair at the small ρ fails the reconstruction test",
        measure_three,
    )


def _check_circle(analysis: xr.Dataset) -> Iterator[Check]:
    def get_exponent(points: xr.Dataset) -> xr.DataArray:
        first = points.isel(signal=0, exponent=0, missing_dims="ignore")
        return _get_variable(first, "lyapunov")

    def get_onset(name: str) -> float:
        """NaN means that the threshold is not reached, provided that the curve has no NaN."""
        _get_variable(analysis, "w_square_max") if name == "rho_s" else get_exponent(analysis)
        return float(_get_variable(analysis, name, allow_nan=True))

    def measure_onset(name: str) -> Result:
        _require_span(analysis, "rho", ONSETS[name] - 0.01, ONSETS[name] + 0.01)
        return _format_rho(get_onset(name)), abs(get_onset(name) - ONSETS[name]) <= 0.01 + 1e-9

    def measure_symmetry() -> Result:
        _require_data((is_below := _get_variable(analysis, "rho") < ONSETS["rho_s"]).any(), "rho < 1.715")
        below = analysis.sel(rho=is_below)
        square, exponent = _get_variable(below, "w_square_max").max(), abs(get_exponent(below)).max()
        holds = square <= SQUARE_THRESHOLD and exponent <= CHAOS_THRESHOLD
        return f"max abs W⁽²⁾ ≤ {square:.2g}, abs λ_max ≤ {exponent:.2g}", holds

    def measure_order() -> Result:
        s, c = get_onset("rho_s"), get_onset("rho_c")
        holds = None if np.isnan([s, c]).all() else s < np.nan_to_num(c, nan=np.inf)
        return f"{_format_rho(s)} and {_format_rho(c)}", holds

    def measure_equation_29() -> Result:
        s, is_asymmetric = get_onset("rho_s"), _get_variable(analysis, "asymmetry")[:, 0] > _MAX_ASYMMETRY
        onset = analysis["rho"].where(is_asymmetric).min().item()
        measured = (
            f"passes {_MAX_ASYMMETRY:g} at ρ = {onset:g}"
            if np.isfinite(onset)
            else f"stays within {_MAX_ASYMMETRY:g}"
        )
        holds = None if np.isnan([s, onset]).all() else abs(onset - s) <= 0.01 + 1e-9
        return f"‖r(t + T/2) + r(t)‖ / ‖r(t)‖ {measured}; our ρ_s is {_format_rho(s)}", holds

    def measure_regime(rho: float, success: bool | None, has_square: bool, is_chaotic: bool) -> Result:
        point = _select_point(analysis, "rho", rho)
        square, exponent = float(_get_variable(point, "w_square_max")), float(get_exponent(point))
        passes = _measure_attractors(point)[1]
        measured = "too short to judge" if passes is None else "reconstructed" if passes else "failed"
        measured += f", max abs W⁽²⁾ = {square:.2g}, λ_max = {exponent:.3f}"
        holds = (square > SQUARE_THRESHOLD, exponent > CHAOS_THRESHOLD) == (has_square, is_chaotic)
        return measured, holds and (success is None or (None if passes is None else passes == success))

    claim = "Eq. (21), Fig 7: W⁽²⁾ = 0 and λ_max = 0 for ρ < 1.715"
    yield claim, "0 and 0", f"{SQUARE_THRESHOLD:g} and {CHAOS_THRESHOLD:g}", measure_symmetry
    for name, curve, threshold in (
        ("rho_s", "max abs W⁽²⁾", SQUARE_THRESHOLD),
        ("rho_c", "λ_max", CHAOS_THRESHOLD),
    ):
        claim = f"Fig 7: ρ_{name[-1]}, where {curve} first passes {threshold:g}"
        yield claim, f"{ONSETS[name]:g}", "± 0.01", partial(measure_onset, name)
    yield "Fig 7: W⁽²⁾ appears before chaos", "ρ_s < ρ_c", "strictly smaller", measure_order
    claim = "Eq. (29): the states are antisymmetric until W⁽²⁾ appears"
    yield claim, "breaks at ρ_s", "± 0.01", measure_equation_29
    tolerance = "the thresholds of ρ_s and ρ_c, and the reconstruction test"
    for rho, paper, success, has_square, is_chaotic in (
        (1.6, "reconstructed", True, False, False),
        (1.75, "neither chaotic nor symmetric", None, True, False),
        (2.2, "chaotic, and fails", False, True, True),
    ):
        measure = partial(measure_regime, rho, success, has_square, is_chaotic)
        yield f"Fig 8: the regime at ρ = {rho:g}", paper, tolerance, measure


def _format_rho(value: float) -> str:
    return f"{value:g}" if np.isfinite(value) else "not reached"
