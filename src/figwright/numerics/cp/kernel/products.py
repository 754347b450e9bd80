"""Contractions with the factors, which are nearly all of the work on a large tensor."""

from typing import Any

from numba.extending import overload

from figwright.numerics.compiled import compiled
from figwright.numerics.cp.kernel.lanes import WIDTH, inner, plus_product, zeros
from figwright.numerics.cp.kernel.memory import load, load_number, prefetch, store
from figwright.numerics.cp.kernel.plan import BAND

# A block of the source with this many rows and terms stays in the cache while every column visits it.
BLOCK = 64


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


@inner
def contract(source: Any, kept: Any, summed: Any, product: Any, width: int, result: Any) -> None:
    """result[i] = Σₖ source[kept[i] + summed[k]] · product[k], each sum taken in the order of k."""
    # The columns go in panels two or three vectors wide, since one alone would leave the processor idle.
    vectors = max((width + WIDTH - 1) // WIDTH, 2)
    panels = (vectors + 2) // 3
    # Terms that lie together share their cache lines.
    terms = 2 * BLOCK if summed[-1] <= BAND * len(summed) else BLOCK
    for row in range(0, len(kept), BLOCK):
        for term in range(0, len(summed), terms):
            block = row, min(row + BLOCK, len(kept)), term, min(term + terms, len(summed))
            for panel in range(panels):
                first, end = vectors * panel // panels, vectors * (panel + 1) // panels
                if end - first == 3:
                    _add_three(source, kept, summed, product, result, block, first * WIDTH, panel, panels)
                else:
                    _add_two(source, kept, summed, product, result, block, first * WIDTH, panel, panels)


def _adder(vectors: int) -> Any:
    """Code that adds a block's terms to a panel of this many vectors, with a band's sums in registers."""

    @inner
    def add(
        source: Any,
        kept: Any,
        summed: Any,
        product: Any,
        result: Any,
        block: Any,
        column: int,
        panel: int,
        panels: int,
    ) -> None:
        first_row, end_row, first_term, end_term = block
        for row in range(first_row, end_row, BAND):
            a = b = c = d = zeros(vectors)
            if first_term:
                a, b = load(result, (row, column), vectors), load(result, (row + 1, column), vectors)
                c, d = load(result, (row + 2, column), vectors), load(result, (row + 3, column), vectors)
            at_a, at_b, at_c, at_d = kept[row], kept[row + 1], kept[row + 2], kept[row + 3]
            # The next block is fetched at an even pace, over all the panels of this one.
            ahead = kept[min(end_row + (panel * BLOCK + row - first_row) // panels, len(kept) - 1)]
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


_add_two, _add_three = _adder(2), _adder(3)


def _entry(source: Any, at: int, step: int, column: int, vectors: int) -> Any:
    """The source at `at + step`: the tensor has one number for all the columns, an earlier result a row."""


@overload(_entry, prefer_literal=True, strict=False)
def _entry_by_source(source: Any, at: Any, step: Any, column: Any, vectors: Any) -> Any:
    def number(source: Any, at: int, step: int, column: int, vectors: int) -> Any:
        return load_number(source, (at + step,))

    def row(source: Any, at: int, step: int, column: int, vectors: int) -> Any:
        # Written so that the rows of a band share one multiplication.
        return load(source, (at, column + step * source.shape[1]), vectors)

    return number if source.ndim == 1 else row


@compiled(_nrt=False, no_cfunc_wrapper=True)
def pack(tensor: Any, kept: Any, summed: Any, copy: Any) -> None:
    """Write the entries in the order in which `contract` reads them: [band, term, row of the band]."""
    for first in range(0, len(summed), BLOCK):
        for band in range(len(copy)):
            for term in range(first, min(first + BLOCK, len(summed))):
                for row in range(BAND):
                    copy[band, term, row] = tensor[kept[band * BAND + row] + summed[term]]
