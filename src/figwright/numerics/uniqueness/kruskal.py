"""Kruskal's condition (1977), in the form that Sidiropoulos and Bro (2000) gave it for any order."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from figwright.numerics.arrays import checked_factors
from figwright.numerics.norms import unit_columns
from figwright.numerics.secants.fields import Floating
from figwright.numerics.uniqueness.arithmetic import Arithmetic, Factors, Finding, Rounded

# A subset of k columns costs about k² + 100, and this much takes a second or two.
BUDGET = 3e7
BATCH = 2000


class KRank(NamedTuple):
    value: int
    """Every set of this many columns is independent."""
    margin: float
    settled: bool
    """False if there were too many larger sets to try, so that `value` is a lower bound."""


@dataclass(frozen=True)
class Kruskal:
    """The two sides of the inequality, and its verdict."""

    k_ranks: tuple[int, ...]
    """Lower bounds, where a factor has too many sets of columns to try."""
    rank: int
    settled: bool
    """False if any of them is only a lower bound."""

    @staticmethod
    def of(k_ranks: Sequence[KRank], rank: int) -> Kruskal:
        return Kruskal(tuple(k.value for k in k_ranks), rank, all(k.settled for k in k_ranks))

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


def kruskal_condition(factors: Sequence[ArrayLike], *, tolerance: float = 1e-8) -> Kruskal:
    """Unit columns count as independent when their least singular value exceeds `tolerance`."""
    matrices, arithmetic = checked_factors(factors), Rounded(Floating(tolerance))
    k_ranks = [k_rank(arithmetic.compress(unit_columns(matrix)), arithmetic) for matrix in matrices]
    return Kruskal.of(k_ranks, matrices[0].shape[1])


def k_rank(matrix: np.ndarray, arithmetic: Arithmetic) -> KRank:
    """Of a compressed matrix."""
    budget, settled = BUDGET, True
    for size in range(len(matrix), 0, -1):
        cost = comb(matrix.shape[1], size) * (size**2 + 100)
        if cost > budget and size > 2:
            settled = False
            continue
        budget -= cost
        if margin := _independence(matrix, size, arithmetic):
            return KRank(size, margin, settled)
        settled = True
    return KRank(0, 0.0, True)


def kruskal(factors: Factors, k_ranks: list[KRank], arithmetic: Arithmetic) -> Finding:
    condition = Kruskal.of(k_ranks, factors[0].shape[1])
    bound = "" if all(k.settled for k in k_ranks) else "at least "
    reason = f"the k-ranks sum to {bound}{condition.total}, and {condition.needed} would do"
    if not condition.guaranteed:
        return Finding(False, reason)
    # What the sum has to spare is taken from the weakest factor, which widens the margin.
    relied_on = list(k_ranks)
    for _ in range(condition.total - condition.needed):
        mode = min(range(len(factors)), key=lambda mode: relied_on[mode].margin)
        size, margin, _ = relied_on[mode]
        if margin >= 1 or size == 1 or comb(factors[mode].shape[1], size - 1) > BATCH:
            break
        relied_on[mode] = KRank(size - 1, _independence(factors[mode], size - 1, arithmetic), True)
    return Finding(True, reason, min(k.margin for k in relied_on))


def _independence(matrix: np.ndarray, size: int, arithmetic: Arithmetic) -> float:
    subsets = np.array(list(combinations(range(matrix.shape[1]), size)))
    margin = 1.0
    for start in range(0, len(subsets), BATCH):
        margin = margin and min(margin, arithmetic.independence(matrix, subsets[start : start + BATCH]))
    return margin
