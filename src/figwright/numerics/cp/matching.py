"""Whether two decompositions hold the same terms, whatever their order, scale and sign."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from figwright.numerics.cp.algebra import Array, Factors, unit_columns
from figwright.numerics.cp.fit import Fit, reaching_best


@dataclass(frozen=True)
class Consensus:
    """What several starts say together."""

    reached: list[Fit]
    """The starts that reach the best fit, in their order."""
    dropped: int
    """How many do not."""
    agreement: float | None
    """Among those that do; None when there are fewer than two."""


def consensus(fits: Sequence[Fit]) -> Consensus:
    """Agreement among the starts that reach the best fit. One that stalled says nothing about uniqueness."""
    reached = reaching_best(fits)
    together = agreement(*(fit.factors for fit in reached)) if len(reached) > 1 else None
    return Consensus(reached, len(fits) - len(reached), together)


def congruence(first: Factors, second: Factors) -> Array:
    """The absolute cosine between each term of `first` (rows) and each of `second`. A zero term has 0."""
    return _cosines(_directions(first), _directions(second))


def agreement(*decompositions: Factors) -> float:
    """The congruence of the worst term under the best matching, for the worst pair of decompositions."""
    if len(decompositions) < 2:
        raise ValueError(f"agreement needs at least two decompositions, not {len(decompositions)}")
    pairs = combinations(map(_directions, decompositions), 2)
    return min(_worst_matched(_cosines(first, second)) for first, second in pairs)


def match_terms(first: Factors, second: Factors) -> NDArray[np.intp]:
    """For each term of `first`, its partner in `second`, under the matching that `agreement` uses."""
    cosines = congruence(first, second)
    if len(cosines) > cosines.shape[1]:
        raise ValueError(f"{len(cosines)} terms cannot each have a partner among {cosines.shape[1]}")
    return bottleneck_assignment(cosines)


def bottleneck_assignment(scores: Array) -> NDArray[np.intp]:
    """A different column for each row, such that the least of the chosen scores is as large as can be."""
    favourites = scores.argmax(axis=1)
    if len(set(favourites)) == len(scores):
        return favourites
    columns = np.full(len(scores), -1)
    for row in range(len(scores)):
        _seat(row, columns, scores)
    return columns


def _seat(row: int, columns: NDArray[np.intp], scores: Array) -> None:
    """Find `row` a column, moving earlier rows along the chain whose weakest score is greatest."""
    owners = {column: owner for owner, column in enumerate(columns[:row])}
    offers, bidders = scores[row].copy(), np.full(scores.shape[1], row)
    visited = np.zeros(scores.shape[1], dtype=bool)
    while (column := int(np.where(visited, -np.inf, offers).argmax())) in owners:
        visited[column] = True
        better = ~visited & (scores[owners[column]] > offers)
        offers[better], bidders[better] = scores[owners[column], better], owners[column]
    while column >= 0:
        mover = bidders[column]
        columns[mover], column = column, columns[mover]


def _directions(factors: Factors) -> list[Array]:
    return [unit_columns(np.asarray(factor, dtype=float)) for factor in factors]


def _cosines(first: Factors, second: Factors) -> Array:
    shapes = [tuple(map(len, factors)) for factors in (first, second)]
    if shapes[0] != shapes[1]:
        raise ValueError(f"terms of shape {shapes[0]} cannot be compared with terms of shape {shapes[1]}")
    product = np.prod([ours.T @ theirs for ours, theirs in zip(first, second, strict=True)], axis=0)
    return np.minimum(np.abs(product), 1.0)


def _worst_matched(cosines: Array) -> float:
    """Where the ranks differ, the terms of the smaller decomposition are the ones matched."""
    scores = cosines if len(cosines) <= cosines.shape[1] else cosines.T
    return float(scores[np.arange(len(scores)), bottleneck_assignment(scores)].min())
