"""Vectors of doubles as values in compiled code, so that a loop can keep its sums in registers.

The compiler finds such vectors by itself only in long, simple loops, and ours are short. Arithmetic
acts on each lane alone, and a number or a single vector is repeated to match a wider operand.
"""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

import numba
from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, models, register_model

from figwright.numerics.instructions import call_llvm, fused, tiled


def _has_wide_vectors() -> bool:
    chosen = numba.config.CPU_FEATURES
    return "+avx512f" in (binding.get_host_cpu_features().flatten() if chosen is None else chosen)


WIDTH = 8 if _has_wide_vectors() else 4
VECTOR = ir.VectorType(ir.DoubleType(), WIDTH)

# Python owns every array, so reference counts would only cost time, and it never calls these directly.
inner = numba.njit(_nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True, error_model="numpy")
# For a step whose arguments would take longer to pass than its work does on a tiny tensor.
inlined = numba.njit(inline="always")


class Lanes(types.Type):
    """`count` vectors of WIDTH doubles."""

    def __init__(self, count: int) -> None:
        self.count = count
        super().__init__(f"Lanes({count})")


@register_model(Lanes)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        super().__init__(manager, lanes, ir.ArrayType(VECTOR, lanes.count))


def _vectors(builder: Any, value: Any, count: int) -> list[Any]:
    if value.type == ir.DoubleType():
        return [tiled(builder, [value], WIDTH)] * count
    return cgutils.unpack_tuple(builder, value) * (count // value.type.count)


def _lanewise(emit: Callable[..., Any], *operands: Any) -> tuple[Any, Callable[..., Any]]:
    """The signature and the code of an operation that `emit` writes for one vector."""
    count = max(operand.count for operand in operands if isinstance(operand, Lanes))

    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        columns = zip(*(_vectors(builder, value, count) for value in values), strict=True)
        return cgutils.pack_array(builder, [emit(builder, *column) for column in columns])

    return Lanes(count)(*(each if isinstance(each, Lanes) else types.float64 for each in operands)), code


def _define_operator(function: Any, emit: Callable[..., Any]) -> None:
    @infer_global(function)
    class Typing(AbstractTemplate):
        def generic(self, operands: Any, keywords: Any) -> Any:
            ours = any(isinstance(each, Lanes) for each in operands)
            return _lanewise(emit, *operands)[0] if ours else None

    @lower_builtin(function, Lanes, types.Any)
    @lower_builtin(function, types.Float, Lanes)
    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _lanewise(emit, *signature.args)[1](context, builder, signature, values)


_define_operator(operator.add, ir.IRBuilder.fadd)
_define_operator(operator.mul, ir.IRBuilder.fmul)
_define_operator(operator.truediv, ir.IRBuilder.fdiv)


@intrinsic
def plus_product(typing: Any, total: Any, left: Any, right: Any) -> Any:
    return _lanewise(fused, total, left, right)


@intrinsic
def minus_product(typing: Any, total: Any, left: Any, right: Any) -> Any:
    return _lanewise(lambda builder, c, a, b: fused(builder, c, builder.fneg(a), b), total, left, right)


@intrinsic
def root(typing: Any, square: Any) -> Any:
    return _lanewise(lambda builder, vector: call_llvm(builder, f"sqrt.v{WIDTH}f64", VECTOR, vector), square)


@intrinsic
def if_above(typing: Any, value: Any, floor: Any, result: Any) -> Any:
    """`result` where value > floor; zero elsewhere, and where `value` is NaN."""

    def emit(builder: Any, value: Any, floor: Any, result: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", value, floor), result, VECTOR(None))

    return _lanewise(emit, value, floor, result)


@intrinsic(prefer_literal=True)
def zeros(typing: Any, count: Any) -> Any:
    lanes = Lanes(count.literal_value)
    return lanes(count), lambda context, *_: context.get_value_type(lanes)(None)


@intrinsic
def merged(typing: Any, lanes: Any) -> Any:
    """The sum of the vectors, as one vector."""

    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return cgutils.pack_array(builder, [reduce(builder.fadd, cgutils.unpack_tuple(builder, values[0]))])

    return Lanes(1)(lanes), code


@intrinsic
def sum_of_lanes(typing: Any, vector: Any) -> Any:
    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        vector = builder.extract_value(values[0], 0)
        lanes = [builder.extract_element(vector, cgutils.int32_t(number)) for number in range(WIDTH)]
        return reduce(builder.fadd, lanes)

    return types.float64(Lanes(1)), code
