"""Kruskal's condition for a unique decomposition, in Sidiropoulos and Bro's form for any order."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from math import comb

import numpy as np

from figwright.numerics.arrays import Array
from figwright.numerics.cp.algebra import Factors
from figwright.numerics.norms import unit_columns

MOST_SUBSETS = 200_000


@dataclass(frozen=True)
class Kruskal:
    """The two sides of the inequality, and its verdict."""

    k_ranks: tuple[int, ...]
    rank: int

    @property
    def total(self) -> int:
        return sum(self.k_ranks)

    @property
    def needed(self) -> int:
        return 2 * self.rank + len(self.k_ranks) - 1

    @property
    def guaranteed(self) -> bool:
        """False means no guarantee, never "not unique". One term is unique, though it fails the sum."""
        return min(self.k_ranks) > 0 and (self.rank == 1 or self.total >= self.needed)


def kruskal(factors: Factors, *, tolerance: float = 1e-8) -> Kruskal:
    """Kruskal's condition on these factors."""
    return Kruskal(tuple(k_rank(factor, tolerance=tolerance) for factor in factors), np.shape(factors[0])[1])


def kruskal_generic(shape: Sequence[int], rank: int) -> Kruskal:
    """Kruskal's condition on factors in general position."""
    return Kruskal(tuple(min(length, rank) for length in shape), rank)


def k_rank(matrix: Array, *, tolerance: float = 1e-8) -> int:
    """The largest k such that every k columns are independent.

    Columns are independent when, scaled to unit norm, their least singular value exceeds `tolerance`.
    Every subset has to be tried, so a matrix with too many is refused.
    """
    if not np.isfinite(matrix).all():
        raise ValueError("a matrix that holds NaN or infinity has no k-rank")
    columns = unit_columns(np.asarray(matrix, dtype=float)).T
    size = int(np.linalg.matrix_rank(columns, tol=tolerance))
    while size > 0 and not _all_independent(columns, size, tolerance):
        size -= 1
    return size


def _all_independent(vectors: Array, size: int, tolerance: float) -> bool:
    if (count := comb(len(vectors), size)) > MOST_SUBSETS:
        raise ValueError(
            f"the k-rank of {len(vectors)} columns needs {count:,} subsets of {size} to be checked; "
            f"the limit is {MOST_SUBSETS:,}"
        )
    # Only angles matter, so long vectors are first written in a basis of their span.
    vectors = np.linalg.qr(vectors.T).R.T
    subsets = combinations(range(len(vectors)), size)
    while batch := list(islice(subsets, 256)):
        if np.linalg.svd(vectors[np.array(batch)], compute_uv=False).min() <= tolerance:
            return False
    return True
