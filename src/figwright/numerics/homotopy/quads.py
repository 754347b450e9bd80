"""Four adjacent complex numbers as one SIMD value.

The loops here are a few dozen numbers long, too short for the compiler to vectorise well by itself.
Nothing checks bounds: the last axis of every array must be padded to a multiple of WIDTH.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from figwright.numerics.instructions import fused, item_address, shuffled, tiled

WIDTH = 4
_DOUBLES = ir.VectorType(ir.DoubleType(), 2 * WIDTH)

inner = njit(error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True, fastmath={"contract"})
"""For functions that only compiled code calls. A division by zero gives NaN, which fails the step."""


class QuadType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Quad")


@register_model(QuadType)
class QuadModel(models.PrimitiveModel):
    def __init__(self, manager: Any, quad_type: QuadType) -> None:
        super().__init__(manager, quad_type, _DOUBLES)


QUAD = QuadType()


def _pointer(context: Any, builder: Any, array_type: Any, array: Any, index: Any) -> Any:
    return builder.bitcast(item_address(context, builder, array_type, array, index), _DOUBLES.as_pointer())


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
        return tiled(builder, cgutils.unpack_tuple(builder, arguments[0], 2), WIDTH)

    return QUAD(types.complex128), generate


@intrinsic
def add_product(_: Any, addend: Any, left: Any, right: Any) -> Any:
    """addend + left·right. In a loop, make `left` the one that stays the same."""

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        addend, left, right = arguments
        lanes = range(2 * WIDTH)
        real = shuffled(builder, left, [lane & ~1 for lane in lanes])
        imaginary = shuffled(builder, left, [lane | 1 for lane in lanes])
        signed = builder.fmul(imaginary, ir.Constant(_DOUBLES, [-1.0, 1.0] * WIDTH))
        swapped = shuffled(builder, right, [lane ^ 1 for lane in lanes])
        return fused(builder, fused(builder, addend, real, right), signed, swapped)

    return QUAD(QUAD, QUAD, QUAD), generate


@intrinsic
def total(_: Any, quad: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        vector = arguments[0]
        for half in (WIDTH, WIDTH // 2):
            halves = (shuffled(builder, vector, range(start, start + half)) for start in (0, half))
            vector = builder.fadd(*halves)
        number = context.make_complex(builder, types.complex128)
        number.real, number.imag = (
            builder.extract_element(vector, cgutils.int32_t(lane)) for lane in range(2)
        )
        return number._getvalue()

    return types.complex128(QUAD), generate


@inner
def squared(number: complex) -> float:
    return number.real * number.real + number.imag * number.imag


@inner
def padded(size: int) -> int:
    return (size + WIDTH - 1) // WIDTH * WIDTH


@inner
def copy(source: np.ndarray, target: np.ndarray) -> None:
    for row in range(len(source)):
        for column in range(0, source.shape[1], WIDTH):
            store(target, (row, column), load(source, (row, column)))
