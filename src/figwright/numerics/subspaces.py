"""The column space of a matrix that may be very wide, as every unfolding of a tensor is."""

from math import hypot

import numpy as np
lazy from scipy.linalg import lapack

# Below this many entries, a QR factorisation costs more in overhead than it saves.
_WORTH_NARROWING = 600
# It passes over the matrix many times, so a large one goes in blocks of a size that stays in the cache.
_CACHED = 1 << 16


def left_singular(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The left singular vectors, as columns, and the singular values. No right vectors are formed."""
    vectors, values, _ = np.linalg.svd(_narrowed(matrix), full_matrices=False)
    return vectors, values


def singular_values(matrix: np.ndarray) -> np.ndarray:
    """The singular values, largest first."""
    return np.linalg.svd(_narrowed(matrix), compute_uv=False)


def least_squares(design: np.ndarray, right: np.ndarray) -> np.ndarray:
    """The shortest solution, by QR. With few columns and many right sides it is far faster than `lstsq`."""
    columns, kept = design.shape[1], min(design.shape)
    packed, scales, *_ = lapack.dgeqrf(design)
    projected = np.zeros((columns, right.shape[1]), order="F")
    projected[:kept] = lapack.dorgqr(packed[:, :kept], scales)[0].T @ right
    # The small system is solved with column pivoting, so that dependent columns are no obstacle.
    pivots, work = np.zeros(columns, np.intc), 64 * (2 * columns + right.shape[1] + 1)
    return lapack.dgelsy(np.triu(packed[:kept]), projected, pivots, 1e-15, work)[1]


def numerical_rank(values: np.ndarray, tolerance: float) -> int:
    """How many of these singular values exceed `tolerance` times the first."""
    return int(np.count_nonzero(values > tolerance * values[0]))


def tail_norm(values: np.ndarray, rank: int) -> float:
    """The Frobenius error of the best approximation of this rank, from the singular values."""
    return hypot(*values[rank:].tolist())


def _narrowed(matrix: np.ndarray) -> np.ndarray:
    """A matrix with the same left singular vectors and values, square if `matrix` is wide.

    The Gram matrix would be cheaper still, but loses every value below 1e-8 of the largest.
    """
    rows, columns = matrix.shape
    if columns < 2 * rows or matrix.size < _WORTH_NARROWING:
        return matrix
    if (blocks := columns // max(_CACHED // rows, 8 * rows)) > 1:
        return _narrowed(np.hstack([_narrowed(block) for block in np.array_split(matrix, blocks, axis=1)]))
    # The raw form holds Rᵀ in its lower triangle; clearing the rest here is faster than numpy's way.
    packed, _ = np.linalg.qr(matrix.T, mode="raw")
    return packed[:, :rows] * np.tri(rows)
