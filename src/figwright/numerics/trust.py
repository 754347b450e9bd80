"""Whether the factors of a CP fit can be trusted. NaN marks a missing cell throughout."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Literal

import numpy as np

from figwright.numerics import cp
from figwright.numerics.cp.algebra import column_norms
from figwright.numerics.decompose import decompose
from figwright.numerics.elasticity import growth_exponent, log_change
from figwright.numerics.terms import live_factors
from figwright.numerics.tucker import multiply_modes

Verdict = Literal["stable", "start_dependent", "diverging", "undecided"]

AGREEING = 0.99
# Where no best fit exists, terms grow as a power of the sweeps, typically ¼ or ½.
GROWING = 0.1
CANCELLING = -0.8


def observed_norm(tensor: cp.Array) -> float:
    return float(column_norms(tensor[~np.isnan(tensor)]))


@dataclass(frozen=True)
class Examination:
    """Fits of one rank from several starts, to a tensor that was scaled to norm 1."""

    fits: list[cp.Fit]
    best: cp.Fit
    reached: list[cp.Fit]
    """The starts that reach the best fit."""
    agreement: float | None
    """Among those; None if there are fewer than two."""

    @property
    def converged(self) -> int:
        """How many starts converged on the best fit."""
        return sum(fit.stop == "converged" for fit in self.reached)

    @property
    def needed(self) -> int:
        """How many must: three, and a third of all."""
        return max(3, -(-len(self.fits) // 3))

    @property
    def verdict(self) -> Verdict:
        if is_diverging(self.best):
            return "diverging"
        if self.converged >= 2 and self.agreement is not None and self.agreement < AGREEING:
            # A spare term that every start drops is not a difference between the starts.
            return "undecided" if self._agree_but_for_dead_terms() else "start_dependent"
        if self.converged >= self.needed:
            return "stable"
        elsewhere = sum(fit.stop == "converged" for fit in self.fits) - self.converged
        out_of_reach = len(self.fits) - elsewhere < self.needed
        return "start_dependent" if self.converged and elsewhere and out_of_reach else "undecided"

    def _agree_but_for_dead_terms(self) -> bool:
        live = [[factor[:, factor.any(axis=0)] for factor in live_factors(fit)] for fit in self.reached]
        return len({fit.live_terms for fit in self.reached}) == 1 and cp.agreement(*live) >= AGREEING


def examine(tensor: cp.Array, starts: Sequence[cp.Factors], **options: Any) -> Examination:
    """Fit from each start, with the options of `decompose`."""
    fits = decompose(tensor / observed_norm(tensor), starts, trace=True, finish=True, **options)
    reached = cp.consensus(fits).reached
    best = next((fit for fit in reached if fit.stop == "converged"), reached[0])
    # Starts that are still moving have not had their say, unless no two have finished.
    finished = [fit for fit in reached if fit.stop == "converged"]
    compared = finished if len(finished) > 1 else reached
    return Examination(
        fits, best, reached, cp.agreement(*map(live_factors, compared)) if compared[1:] else None
    )


def growth(fit: cp.Fit) -> float:
    """The power of the sweep count at which the largest term grew, in the second half and at the end."""
    terms, last = fit.term_trace, len(fit.term_trace)
    if last < 20:
        return 0.0
    recent = last - 1
    return float(min(growth_exponent(terms, last), log_change(terms, recent, last) / np.log(last / recent)))


def term_cosines(factors: cp.Factors) -> dict[tuple[int, int], float]:
    """The cosine between each two terms, given unit columns. Near −1 they cancel."""
    cosines = np.prod([factor.T @ factor for factor in factors], axis=0)
    return {pair: float(cosines[pair]) for pair in combinations(range(len(cosines)), 2)}


def is_diverging(fit: cp.Fit) -> bool:
    """Whether terms grow while they cancel: in a pair or, as their size then shows, in a larger group."""
    in_pair = min(term_cosines(live_factors(fit)).values(), default=0) < CANCELLING
    return growth(fit) > GROWING and (in_pair or fit.largest_term > 2 * np.linalg.norm(fit.to_tensor()))


def core_consistency(tensor: cp.Array, weights: cp.Array, factors: cp.Factors) -> float | None:
    """Bro and Kiers's diagnostic, in percent: how nearly the best Tucker core for these factors is diagonal.

    The weights go into the first mode, and missing cells take the model's values. Dependent columns leave
    the core undetermined, and give None: a rank above the length of a mode always does.
    """
    rank, scaled = len(weights), [factors[0] * weights, *factors[1:]]
    if any(np.linalg.matrix_rank(factor, rtol=1e-8) < rank for factor in scaled):
        return None
    filled = np.where(np.isnan(tensor), cp.reconstruct(scaled), tensor)
    core = multiply_modes(filled, [np.linalg.pinv(factor) for factor in scaled])
    core[(np.arange(rank),) * core.ndim] -= 1
    return float(100 * (1 - np.sum(core**2) / rank))


def halves_agreement(tensor: cp.Array, starts: Sequence[cp.Factors], **options: Any) -> float | None:
    """The agreement, in the other modes, between fits to the even and to the odd samples of the first mode.

    None where a half has a single sample, whose factors could be rotated, or nothing to fit.
    """
    halves = [tensor[0::2], tensor[1::2]]
    if len(tensor) < 4 or not all(map(observed_norm, halves)):
        return None
    found = [
        examine(half, [[start[0][first::2], *start[1:]] for start in starts], **options).best
        for first, half in enumerate(halves)
    ]
    return cp.agreement(*(live_factors(fit)[1:] for fit in found))
