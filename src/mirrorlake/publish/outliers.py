"""The test of archived values against replicas: recomputations that differ only by a perturbation of rounding size.

Where chaos amplifies rounding, an honest value is one more replica. It is an outlier if its distance from the range of
the others exceeds the width of that range. Of n + 1 values at most one can be an outlier, so the false alarm
probability for n replicas is at most 1 / (n + 1), for any distribution. Stopping at the first success only lowers it.
"""

import itertools
import re
from collections.abc import Iterable

import numpy as np
import xarray as xr

from mirrorlake.checks import Array

Variables = dict[str, xr.Variable]
EXACT, MAX_REPLICAS = 1e-6, 999
_STABLE_REPLICAS, _STABLE_SPREAD = 12, 1e-2  # This many replicas within this relative spread show no chaos.
_FLOOR = 1e-12  # Below this, a value is rounding error.
_NUMBER = re.compile(r"-?\d+(?:\.\d+(?:e[-+]?\d+)?|e[-+]?\d+)")


def _split_texts(variables: Variables, names: Iterable[str]) -> dict[str, Array]:
    """Return the values of `names`, with each text as its real numbers and the text around them."""
    arrays = {}
    for name in names:
        if (x := variables[name].values).dtype.kind in "OU":
            text = "\0".join(map(str, x.ravel()))
            arrays[f"{name} text"] = np.array(_NUMBER.sub("#", text))
            arrays[f"{name} numbers"] = np.array(_NUMBER.findall(text), float)
        else:
            arrays[name] = x
    return arrays


def _resize_padded(x: Array, shape: tuple[int, ...]) -> Array:
    """NaN fills what `x` lacks, as on the grid of a sweep."""
    if x.shape == shape:
        return x
    padded, common = np.full(shape, np.nan), tuple(map(slice, np.minimum(shape, x.shape)))
    padded[common] = x[common]
    return padded


@np.errstate(invalid="ignore", over="ignore")
def find_outliers(
    archived: Variables, recomputed: Variables, tolerance: float, replicas: Iterable[Variables] = ()
) -> list[str]:
    """Return a line for each variable with outliers. `tolerance` is relative to the variable's largest magnitude.

    `recomputed` is the first replica. An integer, a Boolean, a text or NaN must equal that of some replica.
    """
    values, scales = _split_texts(archived, archived), {}
    for name, x in _split_texts(recomputed, archived).items():
        if name.startswith(("w_square", "bias")) and "w_linear" in archived:
            x = recomputed["w_linear"].values  # Where these should be 0, they are its rounding errors.
        if x.dtype.kind == "f":
            x = _resize_padded(x, values[name].shape) if name.endswith(" numbers") else x
            x = np.abs(np.nan_to_num(x, posinf=0, neginf=0))
            scales[name] = x if name.endswith(" numbers") else x.max(initial=0)
    pending = {name: np.ones(x.shape, bool) for name, x in values.items()}
    low, high = dict.fromkeys(scales, np.array(np.nan)), dict.fromkeys(scales, np.array(np.nan))
    for count, replica in enumerate(itertools.chain([recomputed], replicas), 1):
        is_chaotic = False
        for name, x in _split_texts(replica, archived).items():
            a, x = values[name], _resize_padded(x, values[name].shape)
            pending[name] &= (a != x) & ((a == a) | (x == x))
            if name in scales:
                low[name], high[name] = np.fmin(low[name], x), np.fmax(high[name], x)
                width = np.nan_to_num(high[name] - low[name])
                is_chaotic |= (is_wide := (width > _STABLE_SPREAD * scales[name] + _FLOOR).any())
                if not is_wide or (name in archived and "neuron" in archived[name].dims):
                    width = width.max(initial=0) * (1 if is_wide else 3)  # The errors have one size.
                margin = width + tolerance * scales[name] + _FLOOR
                pending[name] &= ~((a >= low[name] - margin) & (a <= high[name] + margin))
        names = [name for name, x in pending.items() if x.any()]
        if not names or count >= (MAX_REPLICAS if is_chaotic else _STABLE_REPLICAS):
            break
    reason = f"lie outside the spread of {count} replicas" if count > 1 else "differ"
    return [f"{name}: {pending[name].sum()} of {pending[name].size} values {reason}" for name in names]
