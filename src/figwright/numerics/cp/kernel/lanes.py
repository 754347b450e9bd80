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

_FEATURES = numba.config.CPU_FEATURES
WIDTH = (
    8 if "+avx512f" in (binding.get_host_cpu_features().flatten() if _FEATURES is None else _FEATURES) else 4
)

_VECTOR = ir.VectorType(ir.DoubleType(), WIDTH)

# Python owns every array, so reference counts would only cost time, and it never calls these directly.
inner = numba.njit(_nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True, error_model="numpy")


class Lanes(types.Type):
    """`count` vectors of WIDTH doubles."""

    def __init__(self, count: int) -> None:
        self.count = count
        super().__init__(f"Lanes({count})")


@register_model(Lanes)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        super().__init__(manager, lanes, ir.ArrayType(_VECTOR, lanes.count))


def _repeated(builder: Any, scalar: Any) -> Any:
    vector = ir.VectorType(scalar.type, WIDTH)(None)
    first = builder.insert_element(vector, scalar, cgutils.int32_t(0))
    return builder.shuffle_vector(first, vector, ir.VectorType(cgutils.int32_t, WIDTH)(None))


def _vectors(builder: Any, value: Any, count: int) -> list[Any]:
    if value.type == ir.DoubleType():
        return [_repeated(builder, value)] * count
    return cgutils.unpack_tuple(builder, value) * (count // value.type.count)


def _call(builder: Any, name: str, result: Any, *operands: Any) -> Any:
    kind = ir.FunctionType(result, [operand.type for operand in operands])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}"), operands)


def _fused(builder: Any, total: Any, left: Any, right: Any) -> Any:
    return _call(builder, f"fmuladd.v{WIDTH}f64", _VECTOR, left, right, total)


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
            return (
                _lanewise(emit, *operands)[0] if any(isinstance(each, Lanes) for each in operands) else None
            )

    @lower_builtin(function, Lanes, types.Any)
    @lower_builtin(function, types.Float, Lanes)
    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _lanewise(emit, *signature.args)[1](context, builder, signature, values)


_define_operator(operator.add, ir.IRBuilder.fadd)
_define_operator(operator.mul, ir.IRBuilder.fmul)
_define_operator(operator.truediv, ir.IRBuilder.fdiv)


@intrinsic
def plus_product(typing: Any, total: Any, left: Any, right: Any) -> Any:
    """total + left·right, as one instruction where the processor has it."""
    return _lanewise(_fused, total, left, right)


@intrinsic
def minus_product(typing: Any, total: Any, left: Any, right: Any) -> Any:
    return _lanewise(lambda builder, c, a, b: _fused(builder, c, builder.fneg(a), b), total, left, right)


@intrinsic
def root(typing: Any, square: Any) -> Any:
    return _lanewise(lambda builder, vector: _call(builder, f"sqrt.v{WIDTH}f64", _VECTOR, vector), square)


@intrinsic
def if_above(typing: Any, value: Any, floor: Any, result: Any) -> Any:
    """`result` where value > floor; zero elsewhere, and where `value` is NaN."""

    def emit(builder: Any, value: Any, floor: Any, result: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", value, floor), result, _VECTOR(None))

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
def summed(typing: Any, vector: Any) -> Any:
    """The sum of one vector's lanes."""

    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        vector = builder.extract_value(values[0], 0)
        return reduce(
            builder.fadd, [builder.extract_element(vector, cgutils.int32_t(n)) for n in range(WIDTH)]
        )

    return types.float64(Lanes(1)), code


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """Of array[index], the first two arguments. Indices left off the end are zero."""
    kind, index = signature.args[0], cgutils.unpack_tuple(builder, values[1])
    index += [cgutils.intp_t(0)] * (kind.ndim - len(index))
    return cgutils.get_item_pointer(
        context, builder, kind, context.make_array(kind)(context, builder, values[0]), index
    )


def _vector_at(builder: Any, address: Any, number: int) -> Any:
    return builder.bitcast(builder.gep(address, [cgutils.intp_t(number * WIDTH)]), _VECTOR.as_pointer())


@intrinsic(prefer_literal=True)
def load(typing: Any, array: Any, index: Any, count: Any) -> Any:
    """`count` vectors, from array[index] on."""

    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = _address(context, builder, signature, values)
        places = [_vector_at(builder, address, number) for number in range(count.literal_value)]
        return cgutils.pack_array(builder, [builder.load(place, align=8) for place in places])

    return Lanes(count.literal_value)(array, types.UniTuple(types.intp, len(index)), count), code


@intrinsic
def load_number(typing: Any, array: Any, index: Any) -> Any:
    """array[index], without the test for a negative index."""

    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values))

    return array.dtype(array, types.UniTuple(types.intp, len(index))), code


@intrinsic(prefer_literal=True)
def load_before(typing: Any, array: Any, index: Any, count: Any, limit: Any) -> Any:
    """As `load`, but lanes from number `limit` on are zero, and their memory is not touched."""

    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address, limit = _address(context, builder, signature, values), _repeated(builder, values[3])
        vectors = []
        for number in range(count.literal_value):
            wanted = builder.icmp_signed(
                "<", limit.type([*range(number * WIDTH, (number + 1) * WIDTH)]), limit
            )
            operands = _vector_at(builder, address, number), cgutils.int32_t(8), wanted, _VECTOR(None)
            vectors.append(_call(builder, f"masked.load.v{WIDTH}f64.p0", _VECTOR, *operands))
        return cgutils.pack_array(builder, vectors)

    return Lanes(count.literal_value)(array, types.UniTuple(types.intp, len(index)), count, types.intp), code


@intrinsic
def store(typing: Any, array: Any, index: Any, lanes: Any) -> Any:
    def code(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = _address(context, builder, signature, values)
        for number, vector in enumerate(cgutils.unpack_tuple(builder, values[2])):
            builder.store(vector, _vector_at(builder, address, number), align=8)

    return types.none(array, types.UniTuple(types.intp, len(index)), lanes), code


@intrinsic
def prefetch(typing: Any, array: Any, index: Any) -> Any:
    """Ask for array[index] to be brought into the cache. The index may lie outside the array."""

    def code(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = builder.bitcast(_address(context, builder, signature, values), cgutils.voidptr_t)
        to_read, keep_near, is_data = map(cgutils.int32_t, (0, 3, 1))
        _call(builder, "prefetch.p0", ir.VoidType(), address, to_read, keep_near, is_data)

    return types.none(array, types.UniTuple(types.intp, len(index))), code
