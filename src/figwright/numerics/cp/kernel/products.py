"""Contractions with the factors, which are nearly all of the work on a large tensor."""

from typing import Any

from numba.extending import overload

from figwright.numerics.compiled import compiled
from figwright.numerics.cp.kernel.lanes import (
    WIDTH,
    inner,
    load,
    load_number,
    plus_product,
    prefetch,
    store,
    zeros,
)
from figwright.numerics.cp.kernel.plan import BAND

# A block of the source with this many rows and terms stays in the cache while every column visits it.
BLOCK_ROWS = 64
BLOCK_TERMS = 128


@inner
def khatri_rao(factors: Any, edges: Any, modes: int, width: int, product: Any) -> int:
    """Write the Khatri–Rao product of the modes whose bits are set, and return its number of rows."""
    for column in range(0, width, WIDTH):
        store(product, (0, column), zeros(1) + 1.0)
    rows = 1
    for mode in range(len(edges) - 1):
        if modes >> mode & 1:
            first, length = edges[mode], edges[mode + 1] - edges[mode]
            # Backwards, so that each row is overwritten last by what is made from it.
            for row in range(rows - 1, -1, -1):
                for index in range(length - 1, -1, -1):
                    for column in range(0, width, WIDTH):
                        entries = load(product, (row, column), 1) * load(factors, (first + index, column), 1)
                        store(product, (row * length + index, column), entries)
            rows *= length
    return rows


def _entry(source: Any, at: int, step: int, column: int, vectors: int) -> Any:
    """The tensor has one number for all the columns; an earlier result has a row."""


@overload(_entry, prefer_literal=True, strict=False)
def _entry_of(source: Any, at: Any, step: Any, column: Any, vectors: Any) -> Any:
    if source.ndim == 1:
        return lambda source, at, step, column, vectors: load_number(source, (at + step,))
    return lambda source, at, step, column, vectors: load(
        source, (at, column + step * source.shape[1]), vectors
    )


def _panel(vectors: int) -> Any:
    """Code that adds a block's terms to this many vectors of columns, a band's sums held in registers."""

    @inner
    def add(source: Any, kept: Any, summed: Any, product: Any, result: Any, block: Any, column: int) -> None:
        first_row, end_row, first_term, end_term = block
        for row in range(first_row, end_row, BAND):
            a = b = c = d = zeros(vectors)
            if first_term:
                a, b = load(result, (row, column), vectors), load(result, (row + 1, column), vectors)
                c, d = load(result, (row + 2, column), vectors), load(result, (row + 3, column), vectors)
            at_a, at_b, at_c, at_d = kept[row], kept[row + 1], kept[row + 2], kept[row + 3]
            ahead = kept[min(row + 2 * BAND, len(kept) - 1)]
            for term in range(first_term, end_term):
                weights, step = load(product, (term, column), vectors), load_number(summed, (term,))
                prefetch(source, (ahead + step,))
                a = plus_product(a, _entry(source, at_a, step, column, vectors), weights)
                b = plus_product(b, _entry(source, at_b, step, column, vectors), weights)
                c = plus_product(c, _entry(source, at_c, step, column, vectors), weights)
                d = plus_product(d, _entry(source, at_d, step, column, vectors), weights)
            store(result, (row, column), a)
            store(result, (row + 1, column), b)
            store(result, (row + 2, column), c)
            store(result, (row + 3, column), d)

    return add


_add_one, _add_two, _add_three = _panel(1), _panel(2), _panel(3)


@inner
def contract(source: Any, kept: Any, summed: Any, product: Any, width: int, result: Any) -> None:
    """result[i] = Σₖ source[kept[i] + summed[k]] · product[k], each sum taken in the order of k."""
    for row in range(0, len(kept), BLOCK_ROWS):
        for term in range(0, len(summed), BLOCK_TERMS):
            block = row, min(row + BLOCK_ROWS, len(kept)), term, min(term + BLOCK_TERMS, len(summed))
            for column in range(0, width, 3 * WIDTH):
                if width - column > 2 * WIDTH:
                    _add_three(source, kept, summed, product, result, block, column)
                elif width - column > WIDTH:
                    _add_two(source, kept, summed, product, result, block, column)
                else:
                    _add_one(source, kept, summed, product, result, block, column)


@compiled(_nrt=False, no_cfunc_wrapper=True)
def pack(tensor: Any, kept: Any, summed: Any, copy: Any) -> None:
    """Write the entries in the order in which `contract` reads them: [band, term, row of the band]."""
    for first in range(0, len(summed), 16):
        for band in range(len(copy)):
            for term in range(first, min(first + 16, len(summed))):
                for row in range(BAND):
                    copy[band, term, row] = tensor[kept[band * BAND + row] + summed[term]]
