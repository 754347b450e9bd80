"""Approximations of low rank to a matrix: the best, the sketched, and what pivoting suggests."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
lazy from scipy.linalg import qr


def truncations(matrix: np.ndarray, ranks: Iterable[int]) -> Iterator[np.ndarray]:
    """The closest matrix of each rank, in both the 2-norm and the Frobenius norm, from one SVD."""
    left, values, right = np.linalg.svd(matrix, full_matrices=False)
    for rank in ranks:
        yield left[:, :rank] * values[:rank] @ right[:rank]


def deflate(matrix: np.ndarray, sketch: np.ndarray) -> np.ndarray:
    """What is left of the matrix outside the span of `matrix @ sketch`. Sketches may be stacked.

    What is left sends this sketch to zero, so it takes a new sketch to measure it or to go on.
    """
    basis = np.linalg.qr(matrix @ sketch).Q
    return matrix - basis @ (basis.mT @ matrix)


def spectral_norms(matrices: np.ndarray) -> np.ndarray:
    """The 2-norm of each matrix in a stack. Squaring costs the largest singular value no accuracy."""
    return np.sqrt(np.linalg.eigvalsh(matrices.mT @ matrices)[..., -1])


class Deflation(NamedTuple):
    """Frobenius norms relative to that of the matrix, after 0, 1, 2, … rounds."""

    left: np.ndarray
    reported: np.ndarray
    """The estimate of `left` by the sketch that the next round is to use."""


def deflate_in_rounds(
    matrix: np.ndarray, columns: int, rounds: int, rng: np.random.Generator, *, redrawn: int | None = None
) -> Deflation:
    """Sketch and deflate repeatedly, drawing `redrawn` of the sketch's columns afresh each round.

    Only the default, all of them, is sound: the others are here to show what goes wrong.
    """
    redrawn = columns if redrawn is None else redrawn
    sketch = rng.standard_normal((matrix.shape[1], columns))
    norms = []
    for _ in range(rounds + 1):
        norms.append((np.linalg.norm(matrix), np.linalg.norm(matrix @ sketch) / np.sqrt(columns)))
        matrix = deflate(matrix, sketch)
        sketch[:, :redrawn] = rng.standard_normal((len(sketch), redrawn))
    return Deflation(*np.transpose(norms) / norms[0][0])


class Pivoting(NamedTuple):
    last_pivot: float
    moved: int
    """How many columns end up away from where they began."""


def column_pivoting(matrix: np.ndarray) -> Pivoting:
    """What LAPACK's QR with column pivoting makes of a matrix."""
    triangle, order = qr(matrix, mode="r", pivoting=True)
    return Pivoting(float(abs(np.diag(triangle)[-1])), int(np.sum(order != np.arange(len(order)))))


def least_last_pivot(inverse: np.ndarray) -> float:
    """The smallest last pivot of QR in any order of a matrix's columns, given its inverse.

    A column's distance from the span of the others is one over the length of its row of the inverse.
    The least is within √n of the smallest singular value.
    """
    return float(1 / np.linalg.norm(inverse, axis=1).max())
