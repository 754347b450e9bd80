"""Gaussian elimination with row pivoting, for matrices of a hundred rows with blocks of zeros.

At this size LAPACK spends most of its time outside its kernels, and it cannot skip the zeros.
"""

import numpy as np

from figwright.numerics.homotopy.quads import WIDTH, add_product, inner, load, spread, squared, store, total


@inner
def factorise(matrix: np.ndarray, rows: np.ndarray) -> None:
    """In place: L below the diagonal, its pivots inverted on it, and above it −U, whose diagonal is 1."""
    size = len(matrix)
    for row in range(size):
        rows[row] = row
    pivot_row = np.empty(WIDTH, np.complex128)
    for first in range(0, size, WIDTH):
        for k in range(first, first + WIDTH):
            _pivot(matrix, rows, k)
            matrix[k, k] = matrix[k, k].conjugate() * (1 / squared(matrix[k, k]))
            _scale_pivot_row(matrix, first, k)
            for lane in range(WIDTH):
                pivot_row[lane] = matrix[k, first + lane] if first + lane > k else 0
            eliminated = load(pivot_row, (0,))
            for row in range(k + 1, size):
                entries = add_product(load(matrix, (row, first)), eliminated, spread(matrix[row, k]))
                store(matrix, (row, first), entries)
        _update_later_rows(matrix, first)


@inner
def solve(matrix: np.ndarray, rows: np.ndarray, right: np.ndarray, solution: np.ndarray) -> None:
    """With a matrix that has been factorised."""
    size = len(matrix)
    for first in range(0, size, WIDTH):
        known = _four_sums(matrix, first, solution, 0, first)
        for lane in range(WIDTH):
            row = first + lane
            value = right[rows[row]] - known[lane]
            for earlier in range(lane):
                value -= matrix[row, first + earlier] * solution[first + earlier]
            solution[row] = value * matrix[row, row]
    for first in range(size - WIDTH, -1, -WIDTH):
        known = _four_sums(matrix, first, solution, first + WIDTH, size)
        for lane in range(WIDTH - 1, -1, -1):
            value = solution[first + lane] + known[lane]
            for later in range(lane + 1, WIDTH):
                value += matrix[first + lane, first + later] * solution[first + later]
            solution[first + lane] = value


@inner
def _four_sums(
    matrix: np.ndarray, row: int, vector: np.ndarray, start: int, stop: int
) -> tuple[complex, ...]:
    """matrix[row : row + 4, start:stop] @ vector[start:stop]"""
    a = b = c = d = spread(0j)
    for column in range(start, stop, WIDTH):
        shared = load(vector, (column,))
        a = add_product(a, shared, load(matrix, (row, column)))
        b = add_product(b, shared, load(matrix, (row + 1, column)))
        c = add_product(c, shared, load(matrix, (row + 2, column)))
        d = add_product(d, shared, load(matrix, (row + 3, column)))
    return total(a), total(b), total(c), total(d)


@inner
def _pivot(matrix: np.ndarray, rows: np.ndarray, k: int) -> None:
    best, largest = k, 0.0
    for row in range(k, len(matrix)):
        if squared(matrix[row, k]) > largest:
            best, largest = row, squared(matrix[row, k])
    rows[k], rows[best] = rows[best], rows[k]
    for column in range(0, len(matrix), WIDTH):
        held = load(matrix, (k, column))
        store(matrix, (k, column), load(matrix, (best, column)))
        store(matrix, (best, column), held)


@inner
def _scale_pivot_row(matrix: np.ndarray, first: int, k: int) -> None:
    """Past its panel, the row must first catch up with the panel's earlier pivots."""
    scale = -matrix[k, k]
    for column in range(k + 1, first + WIDTH):
        matrix[k, column] *= scale
    for column in range(first + WIDTH, len(matrix), WIDTH):
        entries = load(matrix, (k, column))
        for earlier in range(first, k):
            entries = add_product(entries, spread(matrix[k, earlier]), load(matrix, (earlier, column)))
        store(matrix, (k, column), add_product(spread(0j), spread(scale), entries))


@inner
def _update_later_rows(matrix: np.ndarray, first: int) -> None:
    """Four pivots at once, so that each entry is read and written a quarter as often."""
    for row in range(first + WIDTH, len(matrix)):
        a, b = matrix[row, first], matrix[row, first + 1]
        c, d = matrix[row, first + 2], matrix[row, first + 3]
        if a == 0 and b == 0 and c == 0 and d == 0:
            continue
        for column in range(first + WIDTH, len(matrix), WIDTH):
            entries = add_product(load(matrix, (row, column)), spread(a), load(matrix, (first, column)))
            entries = add_product(entries, spread(b), load(matrix, (first + 1, column)))
            entries = add_product(entries, spread(c), load(matrix, (first + 2, column)))
            store(matrix, (row, column), add_product(entries, spread(d), load(matrix, (first + 3, column))))
