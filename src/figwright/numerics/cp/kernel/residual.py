"""The error by subtraction, which is right down to rounding."""

from typing import Any

from figwright.numerics.cp.kernel.lanes import (
    WIDTH,
    inner,
    load,
    load_before,
    load_number,
    merged,
    minus_product,
    plus_product,
    prefetch,
    summed,
    zeros,
)

VECTORS = 4
STRIDE = VECTORS * WIDTH


@inner
def squared_residual(
    tensor: Any, product: Any, rows: int, slot: int, count: int, weights: Any, right: Any
) -> float:
    """‖tensor − model‖² for one start. The model is never stored.

    `product` holds two Khatri–Rao products: the `rows` of the tensor as a matrix, then its columns.
    `right` is room for the second, transposed, with zeros up to a whole number of strides.
    """
    columns = len(tensor) // rows
    for term in range(len(weights)):
        for column in range(columns):
            right[term, column] = weights[term] * load_number(product, (rows + column, term * count + slot))
    total = zeros(VECTORS)
    for row in range(rows):
        for column in range(0, columns, STRIDE):
            prefetch(tensor, (row * columns + column + 256,))
            prefetch(tensor, (row * columns + column + 264,))
            rest = load_before(tensor, (row * columns + column,), VECTORS, columns - column)
            for term in range(len(weights)):
                left = load_number(product, (row, term * count + slot))
                rest = minus_product(rest, left, load(right, (term, column), VECTORS))
            total = plus_product(total, rest, rest)
    return summed(merged(total))
