"""A vector of float64 or float32 for numba, with + − × ÷ and the few other operations that the kernels need.

It is LLVM's own vector type, which LLVM maps to the target's registers: eight doubles are one AVX-512
register, two of AVX2, or four of NEON. A float operand is rounded to the vector's precision, and broadcast to every lane.
Offsets count elements from the start of a contiguous array, and are not checked.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

WIDTH = 8


class Vector(types.Type):
    def __init__(self, width: int, dtype: Any = types.float64) -> None:
        self.width, self.dtype = width, dtype
        self.llvm_type = ir.VectorType(ir.DoubleType() if dtype == types.float64 else ir.FloatType(), width)
        self.alignment, self.mantissa_bits = dtype.bitwidth // 8, np.finfo(dtype.name).nmant
        super().__init__(name=f"Vector{width}x{dtype}")


@register_model(Vector)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Vector) -> None:
        super().__init__(manager, kind, kind.llvm_type)


def convert_precision(builder: Any, value: Any, llvm_type: Any) -> Any:
    """A float or a vector as `llvm_type`, which is the same in either precision."""
    is_double = getattr(llvm_type, "element", llvm_type) == ir.DoubleType()
    return (builder.fpext if is_double else builder.fptrunc)(value, llvm_type)


def _broadcast_arguments(builder: Any, signature: Any, values: Any) -> list[Any]:
    """The arguments, with each float copied to all lanes."""
    kind = signature.return_type
    first = ir.Constant(ir.VectorType(ir.IntType(32), kind.width), None)
    zeros = ir.Constant(kind.llvm_type, None)

    def broadcast_float(value: Any) -> Any:
        value = convert_precision(builder, value, kind.llvm_type.element)
        return builder.shuffle_vector(builder.insert_element(zeros, value, ir.IntType(32)(0)), zeros, first)

    pairs = zip(signature.args, values, strict=True)
    return [value if isinstance(x, Vector) else broadcast_float(value) for x, value in pairs]


def _get_result_type(*kinds: Any) -> Vector | None:
    vectors = {kind for kind in kinds if kind != types.float64}
    candidate = vectors.pop() if len(vectors) == 1 else None
    return candidate if isinstance(candidate, Vector) else None


def make_lanewise(emit: Callable[..., Any]) -> Callable[..., Any]:
    return lambda _, builder, *arguments: emit(builder, *_broadcast_arguments(builder, *arguments))


def call_llvm(builder: Any, name: str, *vectors: Any) -> Any:
    """Call the LLVM intrinsic `name` on vectors."""
    kind = vectors[0].type
    prototype = ir.FunctionType(kind, [kind] * len(vectors))
    full_name = f"llvm.{name}.v{kind.count}{kind.element.intrinsic_name}"
    function = cgutils.get_or_insert_function(builder.module, prototype, full_name)
    return builder.call(function, vectors)


for _operator, _emit in (
    (operator.add, ir.IRBuilder.fadd),
    (operator.sub, ir.IRBuilder.fsub),
    (operator.mul, ir.IRBuilder.fmul),
    (operator.truediv, ir.IRBuilder.fdiv),
):
    type_callable(_operator)(lambda _: lambda a, b: _get_result_type(a, b))
    for _pair in ((Vector, Vector), (Vector, types.float64), (types.float64, Vector)):
        lower_builtin(_operator, *_pair)(make_lanewise(_emit))


@intrinsic
def fma(_: Any, a: Any, b: Any, c: Any) -> Any:
    """a·b + c, with one rounding where the processor can."""
    if kind := _get_result_type(a, b, c):
        return kind(a, b, c), make_lanewise(lambda builder, *abc: call_llvm(builder, "fmuladd", *abc))


@intrinsic
def copysign(_: Any, size: Any, sign: Any) -> Any:
    """The magnitude of `size` with the sign of `sign`; copysign(x, 1.0) is abs x."""
    if kind := _get_result_type(size, sign):
        return kind(size, sign), make_lanewise(lambda builder, *pair: call_llvm(builder, "copysign", *pair))


@intrinsic
def clip_maximum(_: Any, x: Any, limit: Any) -> Any:
    """min(x, limit). NaN stays NaN."""
    if kind := _get_result_type(x, limit):
        return kind(x, limit), make_lanewise(lambda b, x, y: b.select(b.fcmp_ordered(">", x, y), y, x))


@intrinsic
def get_rounding_offset(_: Any, x: Any) -> Any:
    """Adding this to x rounds it to an integer k, and leaves the biased exponent of 2ᵏ in the low bits."""
    offset = 1.5 * 2.0**x.mantissa_bits + np.finfo(x.dtype.name).maxexp - 1
    return types.float64(x), lambda *_: ir.Constant(ir.DoubleType(), offset)


@intrinsic
def to_double(_: Any, x: Any) -> Any:
    kind = Vector(x.width)
    return kind(x), lambda _, builder, __, values: convert_precision(builder, values[0], kind.llvm_type)


@intrinsic
def shift_into_exponent(_: Any, x: Any) -> Any:
    """2ᵏ, for x = k + get_rounding_offset(x)."""

    def emit(builder: Any, value: Any) -> Any:
        bits = ir.VectorType(ir.IntType(x.dtype.bitwidth), x.width)
        shifted = builder.shl(builder.bitcast(value, bits), ir.Constant(bits, [x.mantissa_bits] * x.width))
        return builder.bitcast(shifted, x.llvm_type)

    return x(x), make_lanewise(emit)


def get_address(context: Any, builder: Any, signature: Any, values: Any, kind: Vector) -> Any:
    """A pointer to a vector, for an intrinsic whose first arguments are an array and an offset."""
    data = context.make_array(signature.args[0])(context, builder, values[0]).data
    return builder.bitcast(builder.gep(data, [values[1]]), kind.llvm_type.as_pointer())


def _is_contiguous(array: Any) -> bool:
    return isinstance(array, types.Array) and isinstance(array.dtype, types.Float) and array.layout == "C"


def _define_load(array: Any, width: int, *others: Any) -> Any:
    if _is_contiguous(array):
        kind = Vector(width, array.dtype)
        signature = kind(array, types.intp, *others)
        return signature, lambda c, b, s, v: b.load(get_address(c, b, s, v, kind), align=kind.alignment)


@intrinsic
def load_vector(_: Any, array: Any, offset: Any) -> Any:
    """Read WIDTH elements."""
    return _define_load(array, WIDTH)


@intrinsic
def load_like(_: Any, array: Any, offset: Any, like: Any) -> Any:
    """Read a vector as wide as `like`, in the array's precision."""
    return _define_load(array, like.width, like)


@intrinsic
def store_vector(_: Any, array: Any, offset: Any, vector: Any) -> Any:
    """Write a vector to an array, in the array's precision; a float fills WIDTH elements."""
    kind = vector if isinstance(vector, Vector) else Vector(WIDTH)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        (value,) = _broadcast_arguments(builder, kind(vector), values[2:])
        stored = Vector(kind.width, array.dtype)
        address = get_address(context, builder, signature, values, stored)
        builder.store(convert_precision(builder, value, stored.llvm_type), address, align=stored.alignment)

    if _is_contiguous(array):
        return types.none(array, types.intp, vector), emit
