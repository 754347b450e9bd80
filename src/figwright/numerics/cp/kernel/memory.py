"""Moving vectors between arrays and registers. An index is a tuple, and is never checked."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from figwright.numerics.cp.kernel.lanes import VECTOR, WIDTH, Lanes
from figwright.numerics.instructions import call_llvm, item_address, tiled

LINE = 8  # doubles in a cache line


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """Of array[index], the first two arguments."""
    # Loops over vectors are short or already wide, and unrolling them slows a tiny fit by a third.
    builder.function.attributes.add("optsize")
    return item_address(context, builder, signature.args[0], *values[:2])


def _whole_numbers(index: Any) -> Any:
    return types.UniTuple(types.intp, len(index))


def _vector_at(builder: Any, address: Any, number: int) -> Any:
    return builder.bitcast(builder.gep(address, [cgutils.intp_t(number * WIDTH)]), VECTOR.as_pointer())


@intrinsic(prefer_literal=True)
def load(typing: Any, array: Any, index: Any, count: Any) -> Any:
    """`count` vectors, from array[index] on."""

    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = _address(context, builder, signature, values)
        places = [_vector_at(builder, address, number) for number in range(count.literal_value)]
        return cgutils.pack_array(builder, [builder.load(place, align=8) for place in places])

    return Lanes(count.literal_value)(array, _whole_numbers(index), count), code


@intrinsic
def load_number(typing: Any, array: Any, index: Any) -> Any:
    """array[index], without the test for a negative index."""

    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values))

    return array.dtype(array, _whole_numbers(index)), code


@intrinsic(prefer_literal=True)
def load_before(typing: Any, array: Any, index: Any, count: Any, limit: Any) -> Any:
    """As `load`, but lanes from number `limit` on are zero, and their memory is not touched."""

    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address, limit = _address(context, builder, signature, values), tiled(builder, [values[3]], WIDTH)
        vectors = []
        for number in range(count.literal_value):
            lanes = limit.type([*range(number * WIDTH, (number + 1) * WIDTH)])
            wanted = builder.icmp_signed("<", lanes, limit)
            operands = _vector_at(builder, address, number), cgutils.int32_t(8), wanted, VECTOR(None)
            vectors.append(call_llvm(builder, f"masked.load.v{WIDTH}f64.p0", VECTOR, *operands))
        return cgutils.pack_array(builder, vectors)

    return Lanes(count.literal_value)(array, _whole_numbers(index), count, types.intp), code


@intrinsic
def store(typing: Any, array: Any, index: Any, lanes: Any) -> Any:
    def code(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = _address(context, builder, signature, values)
        for number, vector in enumerate(cgutils.unpack_tuple(builder, values[2])):
            builder.store(vector, _vector_at(builder, address, number), align=8)

    return types.none(array, _whole_numbers(index), lanes), code


@intrinsic
def prefetch(typing: Any, array: Any, index: Any) -> Any:
    """Ask for array[index] to be brought into the cache. The index may lie outside the array."""

    def code(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = builder.bitcast(_address(context, builder, signature, values), cgutils.voidptr_t)
        to_read, keep_near, is_data = map(cgutils.int32_t, (0, 3, 1))
        call_llvm(builder, "prefetch.p0", ir.VoidType(), address, to_read, keep_near, is_data)

    return types.none(array, _whole_numbers(index)), code
