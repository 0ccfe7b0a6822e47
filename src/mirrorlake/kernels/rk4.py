"""The reservoir's equation and its integrator, for L trajectories in parallel lanes.

A state is stored as plane × neuron × lane. Plane 0 is r, and any others are tangent vectors δr.
The precision is that of the arrays M, W_in, W_out, work, drive and states. What has the units of the signal is always
float64, so that its magnitude and offset do not matter.
"""

from typing import Any

from mirrorlake.checks import Array
from mirrorlake.kernels.blocks import ROWS, broadcast_rows, pack_lanes, sum_rows
from mirrorlake.kernels.compiler import compile_inline, compile_kernel
from mirrorlake.kernels.sparse import SlicedEllpack, add_product
from mirrorlake.kernels.tanh import tanh
from mirrorlake.kernels.vector import fma, load_like, store_vector, to_double

PerLane = tuple[float, ...]


@compile_inline
def compute_output(
    W: Array, start: int, x: Array, r: int, plane: int, size: int, width: int, zero: Any
) -> Any:
    """One row of W⁽¹⁾r + W⁽²⁾r², Eq. (4), or of its derivative W⁽¹⁾δr + 2 W⁽²⁾ r δr."""
    power = 2.0 if plane else 1.0
    total = zero
    i = 0
    while i < size:
        linear, square = load_like(W, start + i, zero), load_like(W, start + size + i, zero)
        slope = fma(square, power * load_like(x, r + i, zero), linear)
        total = fma(slope, load_like(x, r + plane * size + i, zero), total)
        i += width
    return to_double(sum_rows(total))


@compile_kernel
def integrate_rk4(
    M: SlicedEllpack,
    W_in: SlicedEllpack,
    rho: PerLane,
    gamma_h: PerLane,
    sigma: Array,
    shift: Array,
    W_out: Array,
    scale: Array,
    bias: Array,
    u: Array,
    work: Array,
    drive: Array,
    steps: int,
    states: Array,
    stride: int,
) -> None:
    """Take classical Runge–Kutta steps h of Eq. (1), and of its tangent equation:

         ṙ = γ [−r + tanh a],            a = ρ M r + W_in σ (u + shift)
        δṙ = γ [−δr + (1 − tanh² a) δa], δa = ρ M δr + W_in σ δu

    With an empty W_out, `u` gives the input at every half step. Otherwise the loop is closed at every stage,
    as in Eq. (8), and `u` receives û before each step and after the last. work[0] is the state; the rest
    of `work`, and `drive`, are scratch. Unless it is empty, `states` receives r after every `stride` steps.
    û is scale · W_out q(r) + bias. `sigma`, `shift`, `scale` and `bias` are stored as variable × lane.
    """
    _, planes, neurons, L = work.shape
    D, size, width = drive.shape[1], neurons * L, ROWS * L
    span = planes * size
    closed = W_out.size > 0
    rho_block, rate = broadcast_rows(pack_lanes(rho, work)), broadcast_rows(pack_lanes(gamma_h, work))
    zero = 0.0 * rate

    n = 0
    while True:
        for stage in range(4):
            x = span if stage else 0
            b = (1 / 6, 1 / 3, 1 / 3, 1 / 6)[stage]
            c = (1 / 2, 1 / 2, 1.0, 0.0)[stage]

            for p in range(planes):
                for d in range(D):
                    if closed:
                        v = compute_output(W_out, 2 * d * size, work, x, p, size, width, zero)
                        v = v * load_like(scale, d * L, v)
                        if p == 0:
                            v = v + load_like(bias, d * L, v)
                            if stage == 0:
                                store_vector(u, (n * D + d) * L, v)
                    else:
                        v = load_like(u, ((2 * n + (stage + 1) // 2) * D + d) * L, pack_lanes(rho, u))
                    if p == 0:
                        v = v + load_like(shift, d * L, v)
                    store_vector(drive, (p * D + d) * L, load_like(sigma, d * L, v) * v)
            if n == steps:
                return

            for p in range(planes):
                for s in range(neurons // ROWS):
                    a = rho_block * add_product(zero, M, s, work, x + p * size)
                    a = add_product(a, W_in, s, drive, p * D * L)
                    store_vector(work, 3 * span + p * size + s * width, a)

            for s in range(neurons // ROWS):
                f = tanh(load_like(work, 3 * span + s * width, zero))
                slope = 1.0 - f * f
                for p in range(planes):
                    i = p * size + s * width
                    if p:
                        f = slope * load_like(work, 3 * span + i, zero)
                    k = rate * (f - load_like(work, x + i, zero))
                    total = fma(b, k, load_like(work, 2 * span + i if stage else i, zero))
                    if stage < 3:
                        store_vector(work, 2 * span + i, total)
                        store_vector(work, span + i, fma(c, k, load_like(work, i, zero)))
                    else:
                        store_vector(work, i, total)
                        if p == 0 and states.size and (n + 1) % stride == 0:
                            store_vector(states, n // stride * size + i, total)
        n += 1
