"""Whether the factors of a CP fit can be trusted. NaN marks a missing cell throughout."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from figwright.numerics import cp
from figwright.numerics.arrays import with_holes
from figwright.numerics.cp.algebra import weighted
from figwright.numerics.decompose import decompose
from figwright.numerics.multilinear import multiply_modes
from figwright.numerics.norms import observed_norm
from figwright.numerics.terms import is_diverging, live_factors

Verdict = Literal["stable", "start_dependent", "diverging", "undecided"]

AGREEING = 0.99
# A fitted column is less accurate than the fit, so dependence shows only to about this level.
FITTED_DEPENDENCE = 1e-6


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
    fits = decompose(at_unit_norm(tensor), starts, trace=True, finish=True, **options)
    reached = cp.consensus(fits).reached
    # Starts that are still moving have not had their say, unless no two have finished.
    finished = [fit for fit in reached if fit.stop == "converged"]
    compared = finished if len(finished) > 1 else reached
    agreement = cp.agreement(*map(live_factors, compared)) if len(compared) > 1 else None
    return Examination(fits, (finished or reached)[0], reached, agreement)


def at_unit_norm(tensor: cp.Array) -> cp.Array:
    """The tensor over the norm of its observed cells."""
    tensor = with_holes(tensor)
    if np.isinf(tensor).any() or not (size := observed_norm(tensor)):
        raise ValueError("the tensor needs an observed cell that is not zero, and no infinity")
    return tensor / size


def core_consistency(tensor: cp.Array, weights: cp.Array, factors: cp.Factors) -> float | None:
    """Bro and Kiers's diagnostic, in percent: how nearly the best Tucker core for these factors is diagonal.

    The weights go into the first mode, and missing cells take the model's values. Dependent columns leave
    the core undetermined, and give None: a rank above the length of a mode always does.
    """
    rank, scaled = len(weights), weighted(factors, weights)
    if any(np.linalg.matrix_rank(factor, rtol=1e-8) < rank for factor in scaled):
        return None
    tensor = with_holes(tensor)
    filled = np.where(np.isnan(tensor), cp.reconstruct(scaled), tensor)
    core = multiply_modes(filled, [np.linalg.pinv(factor) for factor in scaled])
    core[(np.arange(rank),) * core.ndim] -= 1
    return float(100 * (1 - np.sum(core**2) / rank))


def halves_agreement(tensor: cp.Array, starts: Sequence[cp.Factors], **options: Any) -> float | None:
    """The agreement, in the other modes, between fits to the even and to the odd samples of the first mode.

    None where a half has a single sample, whose factors could be rotated, or nothing to fit.
    """
    tensor = with_holes(tensor)
    halves = [tensor[0::2], tensor[1::2]]
    if len(tensor) < 4 or not all(map(observed_norm, halves)):
        return None
    found = [
        examine(half, [[start[0][first::2], *start[1:]] for start in starts], **options).best
        for first, half in enumerate(halves)
    ]
    return cp.agreement(*(live_factors(fit)[1:] for fit in found))
