"""The built-in nonlinearities of the delay line, on vectors."""

from typing import Any

from numba.extending import intrinsic

from mirrorlake.kernels.compiler import compile_inline
from mirrorlake.kernels.tanh import tanh
from mirrorlake.kernels.vector import call_llvm, copysign, make_lanewise

FUNCTION_NAMES = ("tanh", "sin", "cos", "abs", "mackey-glass")
_TANH, _SIN, _COS, _ABS, _MACKEY_GLASS = range(len(FUNCTION_NAMES))


@intrinsic
def _compute_sin(_: Any, x: Any) -> Any:
    return x(x), make_lanewise(lambda builder, x: call_llvm(builder, "sin", x))


@intrinsic
def _compute_cos(_: Any, x: Any) -> Any:
    return x(x), make_lanewise(lambda builder, x: call_llvm(builder, "cos", x))


@intrinsic
def _compute_power(_: Any, x: Any, p: Any) -> Any:
    return x(x, p), make_lanewise(lambda builder, x, p: call_llvm(builder, "pow", x, p))


@compile_inline
def apply_nonlinearity(f: tuple[int, float], x: Any) -> Any:
    """f(x), where f is an index into FUNCTION_NAMES and Mackey and Glass's exponent p."""
    index, p = f
    if index == _TANH:
        return tanh(x)
    if index == _SIN:
        return _compute_sin(x)
    if index == _COS:
        return _compute_cos(x)
    if index == _ABS:
        return copysign(x, 1.0)
    return x / (1.0 + _compute_power(copysign(x, 1.0), p))
