"""The normal equations of one mode, for as many starts as a vector has lanes.

Square matrices are indexed [term, term, lane] and only their lower triangles are kept. A factor is
indexed [band, term, row of the band, lane], so that one load takes a term's entries in a whole band.
"""

from typing import Any

from figwright.numerics.cp.kernel.lanes import (
    if_above,
    inner,
    merged,
    minus_product,
    plus_product,
    root,
    zeros,
)
from figwright.numerics.cp.kernel.memory import load, store
from figwright.numerics.cp.kernel.plan import BAND

# Columns have unit norm, so a pivot this small is rounding: the term is a combination of earlier ones.
DEPENDENT = 2.0**-48


@inner
def take(table: Any, rows: int, slot: int, count: int, bands: Any) -> None:
    """Copy the starts from `slot` on out of a batch of `count`. Rows past the end are zero."""
    for term in range(bands.shape[1]):
        store(bands, (len(bands) - 1, term), zeros(BAND))
        for row in range(rows):
            store(bands, (row // BAND, term, row % BAND), load(table, (row, term * count + slot), 1))


@inner
def put(bands: Any, slot: int, count: int, table: Any) -> None:
    """Undo `take`. Spare lanes spill onto the first slots of the next term, so put the last slots first."""
    for row in range(len(table)):
        for term in range(bands.shape[1]):
            store(table, (row, term * count + slot), load(bands, (row // BAND, term, row % BAND), 1))


@inner
def factorise(grams: Any, mode: int, penalty: float, stiffness: Any, lower: Any) -> None:
    """L and 1/D of LDLᵀ = the entrywise product of the other modes' Gram matrices, plus the penalty.

    A dependent term gets 1/D = 0. That sets it to zero, and the rest are still a least-squares solution.
    """
    for i in range(len(lower)):
        for j in range(i + 1):
            entry = zeros(1) + 1.0
            for other in range(len(grams)):
                if other != mode:
                    entry = entry * load(grams, (other, i, j), 1)
            # The upper triangle holds LD, which saves a product in each step.
            for k in range(j):
                entry = minus_product(entry, load(lower, (k, i), 1), load(lower, (j, k), 1))
            if j < i:
                store(lower, (j, i), entry)
                store(lower, (i, j), entry * load(lower, (j, j), 1))
            else:
                pivot = entry + penalty * load(stiffness, (i,), 1)
                store(lower, (i, i), if_above(pivot, DEPENDENT, 1.0 / pivot))


@inner
def solve(lower: Any, bands: Any) -> Any:
    """Replace each right-hand side by its solution, and return the sum of their products."""
    rank = len(lower)
    explained = zeros(1)
    for band in range(len(bands)):
        for i in range(rank):
            entries = load(bands, (band, i), BAND)
            for k in range(i):
                entries = minus_product(entries, load(lower, (i, k), 1), load(bands, (band, k), BAND))
            store(bands, (band, i), entries)
    for band in range(len(bands)):
        products = zeros(BAND)
        for i in range(rank - 1, -1, -1):
            entries = load(bands, (band, i), BAND) * load(lower, (i, i), 1)
            products = plus_product(products, entries, load(bands, (band, i), BAND))
            for k in range(rank - 1, i, -1):
                entries = minus_product(entries, load(lower, (k, i), 1), load(bands, (band, k), BAND))
            store(bands, (band, i), entries)
        explained = explained + merged(products)
    return explained


@inner
def _dot(bands: Any, i: int, j: int) -> Any:
    total = zeros(BAND)
    for band in range(len(bands)):
        total = plus_product(total, load(bands, (band, i), BAND), load(bands, (band, j), BAND))
    return merged(total)


@inner
def normalise(bands: Any, floor: float, squares: Any) -> None:
    """Make unit columns and keep their squared norms. A column under the floor becomes exactly zero."""
    for term in range(len(squares)):
        square = _dot(bands, term, term)
        store(squares, (term,), if_above(square, floor, square))
        scale = if_above(square, floor, 1.0 / root(square))
        for band in range(len(bands)):
            store(bands, (band, term), load(bands, (band, term), BAND) * scale)


@inner
def gram(bands: Any, lower: Any) -> None:
    for i in range(len(lower)):
        for j in range(i + 1):
            store(lower, (i, j), _dot(bands, i, j))
