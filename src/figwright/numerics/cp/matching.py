"""Whether two decompositions hold the same terms, whatever their order, scale and sign."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from figwright.numerics.arrays import Array, checked_factors
from figwright.numerics.cp.algebra import Factors
from figwright.numerics.cp.fit import Fit, reaching_best
from figwright.numerics.norms import unit_columns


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
    _check_comparable(first, second)
    return _cosines(_directions(first), _directions(second))


def agreement(*decompositions: Factors) -> float:
    """The congruence of the worst term under the best matching, for the worst pair of decompositions.

    Where two differ in rank, the terms of the smaller are the ones matched.
    """
    if len(decompositions) < 2:
        raise ValueError(f"agreement needs at least two decompositions, not {len(decompositions)}")
    directions = sorted(map(_directions, decompositions), key=_rank)
    _check_comparable(*directions)
    stacks = [[*map(np.array, zip(*alike, strict=True))] for _, alike in groupby(directions, _rank)]
    worst = 1.0
    for first in directions[:-1]:
        # It heads the first stack that has anything left. No later one has fewer terms.
        stacks = [stack for stack in stacks if len(stack[0])]
        stacks[0] = [factors[1:] for factors in stacks[0]]
        for stack in stacks:
            worst = _worst_matched(_cosines(first, stack), worst)
    return worst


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
    return [unit_columns(factor) for factor in checked_factors(factors)]


def _rank(factors: Factors) -> int:
    return factors[0].shape[1]


def _check_comparable(*decompositions: Factors) -> None:
    shapes = list(dict.fromkeys(tuple(map(len, factors)) for factors in decompositions))
    if len(shapes) > 1:
        raise ValueError(f"terms of shape {shapes[0]} cannot be compared with terms of shape {shapes[1]}")


def _cosines(first: Factors, second: Factors) -> Array:
    """The factors of `second` may be stacks, which give a stack."""
    product = np.prod([ours.T @ theirs for ours, theirs in zip(first, second, strict=True)], axis=0)
    return np.minimum(np.abs(product), 1.0)


def _worst_matched(stack: Array, worst: float) -> float:
    """The least of `worst` and each matrix's bottleneck. Few are solved, since a greedy match bounds it."""
    floors = _greedy_bottlenecks(stack)
    for number in np.argsort(floors):
        if floors[number] >= worst:
            break
        scores = stack[number]
        worst = min(worst, float(scores[np.arange(len(scores)), bottleneck_assignment(scores)].min()))
    return worst


def _greedy_bottlenecks(stack: Array) -> Array:
    """For each matrix, the least score chosen when each row in turn takes the best column left."""
    each, floors = np.arange(len(stack)), np.ones(len(stack))
    taken = np.zeros((len(stack), stack.shape[2]), dtype=bool)
    for rows in stack.swapaxes(0, 1):
        columns = np.where(taken, -1.0, rows).argmax(axis=1)
        taken[each, columns] = True
        floors = np.minimum(floors, rows[each, columns])
    return floors
