"""Blocks: one vector that holds ROWS neurons of L trajectories, neuron by neuron.

With L = 8 a register holds one neuron of eight trajectories; with L = 1, eight neurons of one. The same source
serves both, and each lane executes the same operations in the same order, so its result does not depend on L.
"""

from functools import cache
from typing import Any

import numba
from llvmlite import binding, ir
from numba import types
from numba.extending import intrinsic

from mirrorlake.kernels.vector import Vector, call_llvm, convert_precision, get_address

ROWS = 8
_INT32, _INT64 = ir.IntType(32), ir.IntType(64)


@cache
def get_register_bytes() -> int:
    """The size of one vector register, on the processor that numba compiles for."""
    configured = numba.config.CPU_FEATURES
    features = (binding.get_host_cpu_features().flatten() if configured is None else configured).split(",")
    return 64 if "+avx512f" in features else 32 if "+avx" in features else 16


def _shuffle_lanes(builder: Any, first: Any, second: Any, positions: list[int]) -> Any:
    mask = ir.Constant(ir.VectorType(_INT32, len(positions)), positions)
    return builder.shuffle_vector(first, second, mask)


@intrinsic
def pack_lanes(_: Any, values: Any, array: Any) -> Any:
    """A tuple of L floats as a vector, in the precision of `array`."""
    kind = Vector(len(values), array.dtype)

    def emit(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        vector = ir.Constant(kind.llvm_type, None)
        for lane in range(kind.width):
            value = builder.extract_value(arguments[0], lane)
            value = convert_precision(builder, value, kind.llvm_type.element)
            vector = builder.insert_element(vector, value, _INT32(lane))
        return vector

    return kind(values, array), emit


@intrinsic
def broadcast_rows(_: Any, vector: Any) -> Any:
    """The block whose every row is this vector of L lanes."""
    positions = list(range(vector.width)) * ROWS
    kind = Vector(len(positions), vector.dtype)
    return kind(vector), lambda _, b, __, v: _shuffle_lanes(b, v[0], v[0], positions)


@intrinsic
def broadcast_lanes(_: Any, array: Any, offset: Any, like: Any) -> Any:
    """The block whose row j has array[offset + j] in every lane."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = get_address(context, builder, signature, values, Vector(ROWS, like.dtype))
        column = builder.load(address, align=like.alignment)
        if get_register_bytes() == 64:  # Keep it one load, which LLVM would make eight.
            column = call_llvm(builder, "arithmetic.fence", column)
        return _shuffle_lanes(builder, column, column, [i * ROWS // like.width for i in range(like.width)])

    return like(array, types.intp, like), emit


@intrinsic
def gather_rows(_: Any, array: Any, offset: Any, index: Any, k: Any, like: Any) -> Any:
    """The block whose row j is the L elements at array[offset + index[k + j]].

    Loads are the bottleneck, so the indices are read 64 bits at a time (little-endian) and split.
    """
    bits = index.dtype.bitwidth
    row = Vector(like.width // ROWS, like.dtype)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        start = get_address(context, builder, signature, values, row)
        start = builder.bitcast(start, row.llvm_type.element.as_pointer())
        indices = context.make_array(index)(context, builder, values[2]).data
        words = builder.bitcast(builder.gep(indices, [values[3]]), _INT64.as_pointer())
        parts = []
        for j in range(ROWS):
            word = builder.load(builder.gep(words, [_INT64(j * bits // 64)]), align=bits // 8)
            position = builder.and_(builder.lshr(word, _INT64(j * bits % 64)), _INT64(2**bits - 1))
            pointer = builder.bitcast(builder.gep(start, [position]), row.llvm_type.as_pointer())
            parts.append(builder.load(pointer, align=row.alignment))
        while len(parts) > 1:
            positions = list(range(2 * parts[0].type.count))
            pairs = zip(parts[::2], parts[1::2], strict=True)
            parts = [_shuffle_lanes(builder, a, b, positions) for a, b in pairs]
        return parts[0]

    return like(array, types.intp, index, types.intp, like), emit


@intrinsic
def sum_rows(_: Any, block: Any) -> Any:
    """The vector of L lanes that is the sum of a block's rows."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        (x,) = values
        while (n := x.type.count) > block.width // ROWS:
            halves = (_shuffle_lanes(builder, x, x, list(range(i, i + n // 2))) for i in (0, n // 2))
            x = builder.fadd(*halves)
        return x

    return Vector(block.width // ROWS, block.dtype)(block), emit
