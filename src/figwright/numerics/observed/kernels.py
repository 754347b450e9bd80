"""The compiled loops. The last axis of every array runs over starts, or over terms and starts together."""

import numba
import numpy as np

from figwright.numerics.compiled import compiled

# Damps the step, not the solution: it keeps a row with too few cells solvable, and biases no fit.
DAMPING = 1e-10


@compiled()
def collect(sums: np.ndarray, links: np.ndarray, own: int, table: np.ndarray, total: np.ndarray) -> None:
    """Add each row of `sums` to the row of `total` at link `own`, times `table`'s rows at its other links."""
    product = np.empty(sums.shape[1])
    for fibre in range(len(sums)):
        for column in range(len(product)):
            product[column] = sums[fibre, column]
        for link in range(links.shape[1]):
            if link != own:
                row = links[fibre, link]
                for column in range(len(product)):
                    product[column] *= table[row, column]
        row = links[fibre, own]
        for column in range(len(product)):
            total[row, column] += product[column]


@compiled()
def solve_rows(
    grams: np.ndarray, rights: np.ndarray, factor: np.ndarray, ridges: np.ndarray, nonnegative: bool
) -> np.ndarray:
    """Solve each row's normal equations into `factor`. Return the sum of squares that each start explains.

    `grams` holds lower triangles. `ridges` are the multiples of 1, of the mean of the diagonal and of the
    diagonal itself that are added to the diagonal.
    """
    rows, rank, starts = factor.shape
    gram, work = np.empty((rank, rank)), np.empty((rank + 1, rank))
    right, values, added, free = np.empty(rank), np.empty(rank), np.empty(rank), np.empty(rank, np.intp)
    explained = np.zeros(starts)
    for row in range(rows):
        for start in range(starts):
            entry, trace = 0, 0.0
            for i in range(rank):
                for j in range(i + 1):
                    gram[i, j] = gram[j, i] = grams[row, entry, start]
                    entry += 1
                right[i], values[i] = rights[row, i, start], factor[row, i, start]
                trace += gram[i, i]
            for i in range(rank):
                added[i] = ridges[0] + ridges[1] * trace / rank + ridges[2] * gram[i, i]
                gram[i, i] += added[i]
            if trace == 0:
                values[:] = 0
            elif nonnegative:
                _solve_nonnegative(gram, right, values, free, work)
            else:
                _newton_step(gram, right, values, free, work, False)
            for i in range(rank):
                factor[row, i, start] = values[i]
                pull = _pull(gram, right, values, i)
                explained[start] += values[i] * (right[i] + pull + added[i] * values[i])
    return explained


@numba.njit(inline="always")
def _pull(gram: np.ndarray, right: np.ndarray, values: np.ndarray, i: int) -> float:
    """Minus half the gradient."""
    pull = right[i]
    for j in range(len(values)):
        pull -= gram[i, j] * values[j]
    return pull


@numba.njit(error_model="numpy")
def _solve_nonnegative(
    gram: np.ndarray, right: np.ndarray, values: np.ndarray, free: np.ndarray, work: np.ndarray
) -> None:
    """Coordinate descent picks the positive entries, and Newton solves for them. Both go downhill."""
    for _ in range(3 * len(values)):
        for i in range(len(values)):
            if gram[i, i] > 0:
                values[i] = max(0.0, values[i] + _pull(gram, right, values, i) / gram[i, i])
        settled = _newton_step(gram, right, values, free, work, True)
        for i in range(len(values)):
            settled = settled and (values[i] > 0 or _pull(gram, right, values, i) <= 0)
        if settled:
            return


@numba.njit(error_model="numpy")
def _newton_step(
    gram: np.ndarray, right: np.ndarray, values: np.ndarray, free: np.ndarray, work: np.ndarray, bounded: bool
) -> bool:
    """Step to the minimum by Cholesky, or, if `bounded`, until an entry meets zero. Was the step whole?"""
    count, last = 0, len(values)
    for i in range(last):
        # A term that is zero in another mode keeps its value here, so that it can come back.
        if gram[i, i] > 0 and (values[i] > 0 or not bounded):
            free[count] = i
            count += 1
    # The factor takes the first rows of `work`, with its diagonal inverted, and the step takes the last.
    for i in range(count):
        pull = _pull(gram, right, values, free[i])
        for j in range(i + 1):
            entry = gram[free[i], free[j]] * (1 + DAMPING * (i == j))
            for k in range(j):
                entry -= work[i, k] * work[j, k]
            if j < i:
                work[i, j] = entry * work[j, j]
                pull -= work[i, j] * work[last, j]
            else:
                work[i, i] = 1 / np.sqrt(entry) if entry > 0 else 0.0
        work[last, i] = pull * work[i, i]
    length = 1.0
    for i in range(count - 1, -1, -1):
        for k in range(i + 1, count):
            work[last, i] -= work[k, i] * work[last, k]
        work[last, i] *= work[i, i]
        if bounded and work[last, i] < 0:
            length = min(length, -values[free[i]] / work[last, i])
    for i in range(count):
        moved = values[free[i]] + length * work[last, i]
        values[free[i]] = 0.0 if bounded and moved <= 1e-14 * values[free[i]] else moved
    return length == 1.0
