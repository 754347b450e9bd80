"""Linear algebra modulo a prime, and in floating point, behind the same few words."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from flint import nmod_mat

from figwright.numerics.multilinear import khatri_rao

PRIME = 1048573
# A double holds the sum of this many products of residues exactly, so BLAS can multiply for us.
EXACT_SUM = 2**53 // PRIME**2


class Rank(NamedTuple):
    value: int
    margin: float = 1.0
    """The smallest singular value that was counted. Exact arithmetic leaves it at 1."""


@dataclass(frozen=True)
class Modular:
    """Integers modulo a prime. A rank found here is never above the rank over the rationals."""

    tolerance: float = 0.0

    def reduce(self, array: np.ndarray) -> np.ndarray:
        return (array % PRIME).astype(np.int64, copy=False)

    def random(self, rng: np.random.Generator, *shape: int) -> np.ndarray:
        return rng.integers(1, PRIME, shape)

    def multiply(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        product = np.zeros((*left.shape[:-1], right.shape[1]), np.int64)
        for start in range(0, len(right), EXACT_SUM):
            part = slice(start, start + EXACT_SUM)
            product += (left[..., part].astype(float) @ right[part].astype(float)).astype(np.int64)
        return product % PRIME

    def rank(self, matrix: np.ndarray) -> Rank:
        if len(matrix) > 2 * matrix.shape[1]:  # handing entries to FLINT costs more than the product
            matrix = self.multiply(matrix.T, matrix)
        return Rank(_to_flint(matrix).rank())

    def khatri_rao_rank(self, left: np.ndarray, right: np.ndarray) -> Rank:
        return self.rank(self.multiply(left.T, left) * self.multiply(right.T, right) % PRIME)

    def kernel(self, matrix: np.ndarray) -> tuple[Rank, np.ndarray]:
        """The rank, and a basis of the kernel as columns."""
        width = matrix.shape[1]
        echelon, rank = _to_flint(matrix).rref()
        pivots: list[int] = []
        for column in range(width):
            if len(pivots) < rank and echelon[len(pivots), column]:
                pivots.append(column)
        free = sorted(set(range(width)) - set(pivots))
        entries = [-int(echelon[row, column]) for row in range(rank) for column in free]
        basis = np.zeros((width, len(free)), np.int64)
        basis[free, range(len(free))] = 1
        basis[pivots] = np.reshape(entries, (rank, len(free))) % PRIME
        return Rank(rank), basis

    def sample(self, basis: np.ndarray, count: int, rng: np.random.Generator) -> np.ndarray:
        """Random vectors in the span of the columns."""
        return self.multiply(basis, self.random(rng, basis.shape[1], count))


@dataclass(frozen=True)
class Floating:
    """Real or complex doubles, for matrices built from unit vectors."""

    tolerance: float
    """Singular values up to this count as zero."""

    def reduce(self, array: np.ndarray) -> np.ndarray:
        return array

    def multiply(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return left @ right

    def rank(self, matrix: np.ndarray) -> Rank:
        return self._count(np.linalg.svdvals(matrix))

    def khatri_rao_rank(self, left: np.ndarray, right: np.ndarray) -> Rank:
        return self.rank(khatri_rao([left, right]))

    def kernel(self, matrix: np.ndarray) -> tuple[Rank, np.ndarray]:
        _, values, rows = np.linalg.svd(matrix)
        rank = self._count(values)
        return rank, rows[rank.value :].conj().T

    def sample(self, basis: np.ndarray, count: int, rng: np.random.Generator) -> np.ndarray:
        # Projecting makes the vectors independent of which orthonormal basis LAPACK chose.
        vectors = basis @ (basis.conj().T @ rng.standard_normal((len(basis), count)))
        return vectors / np.linalg.norm(vectors, axis=0)

    def _count(self, values: np.ndarray) -> Rank:
        kept = values[values > self.tolerance]
        return Rank(len(kept), float(kept.min(initial=1.0)))


Field = Modular | Floating
MODULAR = Modular()


def _to_flint(matrix: np.ndarray) -> nmod_mat:
    return nmod_mat(*matrix.shape, matrix.ravel().tolist(), PRIME)
