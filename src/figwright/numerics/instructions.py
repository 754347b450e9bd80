"""The LLVM instructions from which the compiled loops build their vector types."""

from collections.abc import Sequence
from typing import Any

from llvmlite import ir
from numba.core import cgutils


def item_address(context: Any, builder: Any, array_type: Any, array: Any, index: Any) -> Any:
    """Of array[index], unchecked. The index is a tuple, and what it leaves off the end is zero."""
    indices = cgutils.unpack_tuple(builder, index)
    indices += [cgutils.intp_t(0)] * (array_type.ndim - len(indices))
    view = context.make_array(array_type)(context, builder, array)
    return cgutils.get_item_pointer(context, builder, array_type, view, indices)


def call_llvm(builder: Any, name: str, result: Any, *operands: Any) -> Any:
    kind = ir.FunctionType(result, [operand.type for operand in operands])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}"), operands)


def fused(builder: Any, total: Any, left: Any, right: Any) -> Any:
    """total + left·right, as one instruction where the processor has it."""
    return call_llvm(builder, f"fmuladd.v{total.type.count}f64", total.type, left, right, total)


def shuffled(builder: Any, vector: Any, lanes: Sequence[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(cgutils.int32_t, len(lanes))(list(lanes)))


def tiled(builder: Any, scalars: Sequence[Any], copies: int) -> Any:
    """A vector that holds the scalars, so many times over."""
    vector = ir.VectorType(scalars[0].type, len(scalars) * copies)(None)
    for lane, scalar in enumerate(scalars):
        vector = builder.insert_element(vector, scalar, cgutils.int32_t(lane))
    return shuffled(builder, vector, [*range(len(scalars))] * copies)
