"""Choosing the number of terms from fits at several ranks."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np

from figwright.numerics import cp
from figwright.numerics.trust import Examination, at_unit_norm, core_consistency

HIGHEST_RANK = 12
CONSISTENT = 50  # percent
EXACT = 1e-8


@dataclass(frozen=True)
class Rung:
    rank: int
    found: Examination
    core_consistency: float | None
    gain: float
    """The share of the sum of squares that this rank explains and the one before it does not."""
    above_noise: bool
    """Whether that is more than a term would gain on independent noise the size of the residual."""


def scan(
    tensor: cp.Array, examine: Callable[[int], Examination], ranks: Iterable[int] | None = None
) -> list[Rung]:
    """Examine these ranks, or go up from 1 until, two past the suggested one, a term gains little."""
    unit, rungs = at_unit_norm(tensor), list[Rung]()
    examine = cache(examine)
    for rank in range(1, HIGHEST_RANK + 1) if ranks is None else ranks:
        found = examine(rank)
        before = examine(rank - 1).best.error if rank > 1 else 1.0
        gain = before**2 - found.best.error**2
        consistency = core_consistency(unit, found.best.weights, found.best.factors)
        above_noise = before > EXACT and gain > _noise_gain(unit, rank, found.best.error)
        rungs.append(Rung(rank, found, consistency, gain, above_noise))
        if ranks is None and rank >= (suggested(rungs) or 1) + 2 and (gain < 0.01 or not above_noise):
            break
    return rungs


def _noise_gain(tensor: cp.Array, rank: int, error: float) -> float:
    """Noise of variance σ² has no rank-one term much larger than σ Σ√n, summed over the modes' lengths."""
    spare = np.sum(~np.isnan(tensor)) - rank * (sum(tensor.shape) - tensor.ndim + 1)
    return float(error**2 / max(spare, 1) * np.sum(np.sqrt(tensor.shape)) ** 2)


def suggested(rungs: Iterable[Rung]) -> int | None:
    """The highest rank that is stable, gains more than noise would, and has a consistent core.

    Terms that overlap make even the right model's core inconsistent, so halving the residual will do instead.
    """
    rank, consistent = None, True
    for rung in rungs:
        # A rank too high to have a core consistency is judged by the last that had one.
        if rung.core_consistency is not None:
            consistent = rung.core_consistency >= CONSISTENT
        halving = rung.gain > rung.found.best.error**2
        if rung.found.verdict == "stable" and rung.above_noise and (consistent or halving):
            rank = rung.rank
    return rank
