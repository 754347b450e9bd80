"""Four adjacent complex numbers as one SIMD value.

The loops here are a few dozen numbers long, too short for the compiler to vectorise well by itself.
Nothing checks bounds: the last axis of every array must be padded to a multiple of WIDTH.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

WIDTH = 4
_DOUBLES = ir.VectorType(ir.DoubleType(), 2 * WIDTH)


class QuadType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Quad")


@register_model(QuadType)
class QuadModel(models.PrimitiveModel):
    def __init__(self, manager: Any, quad_type: QuadType) -> None:
        super().__init__(manager, quad_type, _DOUBLES)


QUAD = QuadType()


def _pointer(context: Any, builder: Any, array_type: Any, array: Any, index: Any) -> Any:
    view = context.make_array(array_type)(context, builder, array)
    first = cgutils.get_item_pointer(context, builder, array_type, view, cgutils.unpack_tuple(builder, index))
    return builder.bitcast(first, _DOUBLES.as_pointer())


def _shuffle(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(
        vector, vector, ir.Constant(ir.VectorType(ir.IntType(32), len(lanes)), lanes)
    )


@intrinsic
def load(_: Any, array: Any, index: Any) -> Any:
    """The four numbers that start at `index`, a tuple."""

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        return builder.load(_pointer(context, builder, array, *arguments), align=8)

    return QUAD(array, types.UniTuple(types.intp, array.ndim)), generate


@intrinsic
def store(_: Any, array: Any, index: Any, quad: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _pointer(context, builder, array, *arguments[:2]), align=8)

    return types.void(array, types.UniTuple(types.intp, array.ndim), QUAD), generate


@intrinsic
def spread(_: Any, number: Any) -> Any:
    """Four copies."""

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        vector = ir.Constant(_DOUBLES, None)
        for lane in range(2):
            vector = builder.insert_element(
                vector, builder.extract_value(arguments[0], lane), cgutils.int32_t(lane)
            )
        return _shuffle(builder, vector, [0, 1] * WIDTH)

    return QUAD(types.complex128), generate


@intrinsic
def add_product(_: Any, addend: Any, left: Any, right: Any) -> Any:
    """addend + left·right. In a loop, make `left` the one that stays the same."""

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        addend, left, right = arguments
        lanes = range(2 * WIDTH)
        real = _shuffle(builder, left, [lane & ~1 for lane in lanes])
        imaginary = _shuffle(builder, left, [lane | 1 for lane in lanes])
        signed = builder.fmul(imaginary, ir.Constant(_DOUBLES, [-1.0, 1.0] * WIDTH))
        swapped = _shuffle(builder, right, [lane ^ 1 for lane in lanes])
        fused = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(_DOUBLES, [_DOUBLES] * 3), f"llvm.fmuladd.v{2 * WIDTH}f64"
        )
        return builder.call(fused, [signed, swapped, builder.call(fused, [real, right, addend])])

    return QUAD(QUAD, QUAD, QUAD), generate


@intrinsic
def total(_: Any, quad: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        vector = arguments[0]
        for half in (WIDTH, WIDTH // 2):
            halves = (_shuffle(builder, vector, list(range(start, start + half))) for start in (0, half))
            vector = builder.fadd(*halves)
        number = context.make_complex(builder, types.complex128)
        number.real, number.imag = (
            builder.extract_element(vector, cgutils.int32_t(lane)) for lane in range(2)
        )
        return number._getvalue()

    return types.complex128(QUAD), generate
