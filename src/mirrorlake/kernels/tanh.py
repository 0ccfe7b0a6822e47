"""tanh on vectors: branch-free, exactly odd, and within 4 units in the last place."""

import math
from typing import Any

from mirrorlake.kernels.compiler import compile_inline
from mirrorlake.kernels.vector import clip_maximum, copysign, fma, get_rounding_offset, shift_into_exponent

_STEP = math.log(2) / 2


@compile_inline
def tanh(x: Any) -> Any:
    """With abs x = k·ln(2)/2 + h and s = 2ᵏ, the addition theorem gives

        tanh abs x = ((s − 1) P + (s + 1) Q) / ((s + 1) P + (s − 1) Q),

    where tanh h = Q/P is Lambert's continued fraction, truncated where it is exact to rounding for abs h ≤ ln(2)/4.
    """
    y = clip_maximum(copysign(x, 1.0), 20.0)
    offset = get_rounding_offset(x)
    rounded = fma(y, 1 / _STEP, offset)
    h = fma(rounded - offset, -_STEP, y)
    s = shift_into_exponent(rounded)
    h2 = h * h
    P = fma(fma(h2 + 210.0, h2, 4725.0), h2, 10395.0)
    Q = fma(fma(h2, 21.0, 1260.0), h2, 10395.0) * h
    s_minus, s_plus = s - 1.0, s + 1.0
    return copysign(clip_maximum(fma(s_minus, P, s_plus * Q) / fma(s_plus, P, s_minus * Q), 1.0), x)
