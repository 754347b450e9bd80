"""The error by subtraction, which is right down to rounding.

The tensor is taken as a matrix, and the model as a product of two Khatri–Rao products that is never stored.
"""

from typing import Any

from figwright.numerics.cp.kernel.lanes import (
    WIDTH,
    inner,
    merged,
    minus_product,
    plus_product,
    sum_of_lanes,
    zeros,
)
from figwright.numerics.cp.kernel.memory import LINE, load, load_before, load_number, prefetch
from figwright.numerics.cp.kernel.plan import BAND

VECTORS = 3
STRIDE = VECTORS * WIDTH


@inner
def transpose(product: Any, slot: int, count: int, weights: Any, right: Any) -> None:
    """One start's columns as rows, times their weights. The rest of each row of `right` stays zero."""
    for term in range(len(weights)):
        for row in range(len(product)):
            right[term, row] = weights[term] * load_number(product, (row, term * count + slot))


@inner
def squared_norm(tensor: Any, columns: int, left: Any, slot: int, count: int, right: Any) -> float:
    """‖tensor − left·right‖² for one start, over as many rows as `left` has."""
    end = len(left)
    total = zeros(1)
    for row in range(0, end, BAND):
        # A short last band repeats its last row, and does not count the repeats.
        row_b, row_c, row_d = min(row + 1, end - 1), min(row + 2, end - 1), min(row + 3, end - 1)
        for column in range(0, columns, STRIDE):
            a = load_before(tensor, (row * columns + column,), VECTORS, columns - column)
            b = load_before(tensor, (row_b * columns + column,), VECTORS, columns - column)
            c = load_before(tensor, (row_c * columns + column,), VECTORS, columns - column)
            d = load_before(tensor, (row_d * columns + column,), VECTORS, columns - column)
            for ahead in range(0, BAND * STRIDE, LINE):
                prefetch(tensor, ((row + 2 * BAND) * columns + BAND * column + ahead,))
            for term in range(len(right)):
                weights, at = load(right, (term, column), VECTORS), term * count + slot
                a = minus_product(a, load_number(left, (row, at)), weights)
                b = minus_product(b, load_number(left, (row_b, at)), weights)
                c = minus_product(c, load_number(left, (row_c, at)), weights)
                d = minus_product(d, load_number(left, (row_d, at)), weights)
            squares = a * a
            if row + 1 < end:
                squares = plus_product(squares, b, b)
            if row + 2 < end:
                squares = plus_product(squares, c, c)
            if row + 3 < end:
                squares = plus_product(squares, d, d)
            total = total + merged(squares)
    return sum_of_lanes(total)
