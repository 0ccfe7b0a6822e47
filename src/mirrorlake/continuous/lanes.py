"""Trajectories on one network, packed into the kernels' SIMD lanes."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from mirrorlake.checks import Array
from mirrorlake.continuous.dynamics import Dynamics
from mirrorlake.continuous.interpolation import hold_half_steps, interpolate_half_steps
from mirrorlake.continuous.network import Network
from mirrorlake.kernels.blocks import ROWS, get_register_bytes
from mirrorlake.kernels.rk4 import integrate_rk4
from mirrorlake.kernels.sparse import SlicedEllpack, allocate_aligned, to_sliced_ellpack
from mirrorlake.kernels.unpack import unpack_states
from mirrorlake.threads import get_core_count, map_parallel

R = TypeVar("R")
_CHUNK_BYTES = 2**23


class OutputRows(NamedTuple):
    """The destination of states: lane l writes length[l] states to the rows of `out` from first[l] on."""

    out: Array
    first: Sequence[int]
    length: Sequence[int]


def map_lane_groups(
    function: Callable[[list[int]], Sequence[R]],
    reservoirs: Sequence[Dynamics],
    dts: Sequence[float],
    group_keys: Sequence[Hashable],
    max_group_size: int = 16,
) -> list[R]:
    """Partition trajectories into groups that can share lanes, and call `function` with each group's indices.

    A group has at most `max_group_size` members, all with the same key. Groups run in parallel. `function`
    returns one result for each member, and the results are returned in the order of `reservoirs`.
    """
    indices_by_key = defaultdict(list)
    for i, (reservoir, dt, key) in enumerate(zip(reservoirs, dts, group_keys, strict=True)):
        scheme = reservoir.precision, reservoir.input_interpolation, dt, reservoir.count_substeps(dt)
        indices_by_key[reservoir.network, scheme, key].append(i)
    # Up to four lanes cost about as much as one, so narrower groups would only occupy more cores.
    preferred_width = max(4, 1 << (-(-len(reservoirs) // get_core_count()) - 1).bit_length())
    groups = []
    for indices in indices_by_key.values():
        register_width = get_register_bytes() // np.dtype(reservoirs[indices[0]].dtype).itemsize
        width = max(1, min(max_group_size, register_width, preferred_width))
        groups += [indices[i : i + width] for i in range(0, len(indices), width)]
    results: dict[int, R] = {}
    for group, outputs in zip(groups, map_parallel(function, groups), strict=True):
        results.update(zip(group, outputs, strict=True))
    return [results[i] for i in range(len(reservoirs))]


def _get_matrices(network: Network, L: int, dtype: type) -> tuple[SlicedEllpack, SlicedEllpack]:
    if (L, dtype) not in network.ellpack_cache:
        indices, W_in = network.kernel_indices, network.input_weights
        rows, columns = np.nonzero(W_in)
        indptr = np.searchsorted(rows, np.arange(len(indices) + 1))
        network.ellpack_cache[L, dtype] = (
            to_sliced_ellpack(
                network.indptr, indices[network.indices] * L, network.data.astype(dtype), indices
            ),
            to_sliced_ellpack(indptr, columns * L, W_in[rows, columns].astype(dtype), indices),
        )
    return network.ellpack_cache[L, dtype]


class Lanes:
    """The states of a group from map_lane_groups, initially zero, with `tangents` tangent vectors each."""

    def __init__(self, reservoirs: Sequence[Dynamics], dt: float, tangents: int = 0) -> None:
        first = reservoirs[0]
        self.count, self.inputs = len(reservoirs), first.inputs
        self._indices = first.network.kernel_indices.astype(np.uint32)
        self.substeps = first.count_substeps(dt)
        self._holds_input = first.input_interpolation == "hold"
        self.h = dt / self.substeps
        self._L = L = 1 << (self.count - 1).bit_length()
        self._neurons = -(-first.size // ROWS) * ROWS
        rho, gamma, sigma, shift = np.zeros((4, self.inputs, L))
        for lane, x in enumerate(reservoirs):
            rho[:, lane], gamma[:, lane], sigma[:, lane], shift[:, lane] = (
                x.rho,
                x.gamma,
                x.sigma,
                x.input_shift,
            )
        rates = tuple(rho[0].tolist()), tuple((gamma[0] * self.h).tolist())
        self._system = (*_get_matrices(first.network, L, first.dtype), *rates, sigma, shift)
        self._work = allocate_aligned((4, 1 + tangents, self._neurons, L), first.dtype)
        self._drive = allocate_aligned((1 + tangents, self.inputs, L), first.dtype)
        self._W_out = allocate_aligned((0, 2, self._neurons, L), first.dtype)
        self._scale, self._bias = allocate_aligned((2, self.inputs, L))
        self._states = allocate_aligned((0, self._neurons, L), first.dtype)

    def get_states(self, planes: int | slice = 0) -> Array:
        """The states as (lane, neuron), or for a slice of planes as (lane, neuron, plane)."""
        return np.ascontiguousarray(self._work[0, planes][..., self._indices, : self.count].T, np.float64)

    def set_states(self, values: Array, planes: int | slice = 0) -> None:
        self._work[0, planes][..., self._indices, : self.count] = values.T

    def close_loop(self, w_linear: Array, w_square: Array, bias: Array) -> None:
        """Set the readouts, as (lane, variable, neuron) and (lane, variable)."""
        W = np.stack([w_linear, w_square]).transpose(2, 0, 3, 1)
        # A power of 2 changes no rounding, and keeps the weights within the range of float32.
        scale = np.ldexp(1.0, np.frexp(np.abs(W).max(axis=(1, 2)))[1])
        self._W_out = allocate_aligned((self.inputs, 2, self._neurons, self._L), self._work.dtype)
        self._W_out[:, :, self._indices, : self.count] = W / scale[:, None, None]
        self._scale[:, : self.count], self._bias[:, : self.count] = scale, bias.T

    def listen(
        self, signals: Sequence[Array], starts: Sequence[int], samples: int, rows: OutputRows | None = None
    ) -> None:
        """Drive each lane with its signal from its row `start` for `samples` samples, and write the states to `rows`."""
        chunk = max(1, _CHUNK_BYTES // max(self._work[0, 0].nbytes, 64 * self.substeps * self.inputs))
        for offset in range(0, samples, chunk):
            n = min(chunk, samples - offset)
            arguments = signals, [k + offset for k in starts], n, self.substeps
            # A held input jumps at each sample, and the kernel's is continuous. So each sample is one call.
            values = (
                hold_half_steps(*arguments) if self._holds_input else interpolate_half_steps(*arguments)[None]
            )
            u = np.zeros((*values.shape[:-1], self._L))
            u[..., : self.count] = values
            if rows and len(self._states) < n:
                self._states = allocate_aligned((n, self._neurons, self._L), self._work.dtype)
            states = self._states[: n if rows else 0]
            for i, part in enumerate(u):
                self._run_kernel(part, len(part) // 2, states[i:])
            if rows:
                first, length = np.add(rows.first, offset), np.subtract(rows.length, offset)
                unpack_states(states, self._indices, rows.out, first, length)

    def predict(self, steps: int) -> Array:
        """Run the closed loop, and return û after each step as (step, variable, lane)."""
        u_hat = np.empty((steps + 1, self.inputs, self._L))
        self._run_kernel(u_hat, steps, self._states[:0])
        return u_hat[1:, :, : self.count]

    def predict_states(self, samples: int) -> tuple[Array, Array]:
        """Run the closed loop, and return û and r after each sample, as (lane, sample, variable or neuron)."""
        u_hat = np.empty((samples * self.substeps + 1, self.inputs, self._L))
        if len(self._states) < samples:
            self._states = allocate_aligned((samples, self._neurons, self._L), self._work.dtype)
        self._run_kernel(u_hat, samples * self.substeps, self._states[:samples])
        out, lengths = np.empty((self.count * samples, len(self._indices))), np.full(self.count, samples)
        unpack_states(self._states[:samples], self._indices, out, samples * np.arange(self.count), lengths)
        sampled = u_hat[self.substeps :: self.substeps, :, : self.count]
        return sampled.transpose(2, 0, 1), out.reshape(self.count, samples, -1)

    def _run_kernel(self, u: Array, steps: int, states: Array) -> None:
        readout, buffers = (self._W_out, self._scale, self._bias), (self._work, self._drive)
        integrate_rk4(*self._system, *readout, u, *buffers, steps, states, self.substeps)
