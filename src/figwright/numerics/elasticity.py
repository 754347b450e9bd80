"""Telling a swamp from slow convergence by how fast the terms grow as the error falls.

Traces are indexed along their last axis, and entry k is the value after sweep k + 1.
"""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

# Near W the error falls as 1/τ², so the elasticity tends to ½, from below.
BOUNDARY_BAND = (0.35, 0.6)
# Below this error a fit is exact, and what moves it is rounding.
EXACT = 1e-10

Verdict = Literal["boundary", "slow", "ordinary"]
VERDICTS: tuple[Verdict, ...] = ("boundary", "slow", "ordinary")


def elasticity(errors: np.ndarray, terms: np.ndarray, first: ArrayLike, last: ArrayLike) -> np.ndarray:
    """ln(growth of the largest term) / ln(fall of the error), from sweep `first` to sweep `last`.

    It is 0 where the fit is exact or the error has stopped falling. Lists of sweeps give many windows.
    """
    fall = -log_change(errors, first, last)
    moving = (fall >= 1e-9) & (_after(errors, last) >= EXACT)
    return np.where(moving, log_change(terms, first, last) / np.where(moving, fall, 1.0), 0.0)


def growth_exponent(terms: np.ndarray, sweep: int) -> np.ndarray:
    """The power of the sweep count at which the largest term grew in the second half of `sweep` sweeps."""
    return log_change(terms, sweep // 2, sweep) / np.log(sweep / (sweep // 2))


def in_band(elasticities: np.ndarray) -> np.ndarray:
    """Whether each is near the ½ of a fit that heads for a tensor like W."""
    return (BOUNDARY_BAND[0] < elasticities) & (elasticities < BOUNDARY_BAND[1])


def verdict(errors: np.ndarray, terms: np.ndarray, sweep: int) -> np.ndarray:
    """One of `VERDICTS` for each run, from the second half of its first `sweep` sweeps.

    "boundary" means consistent with a boundary: a target that is merely close to one reads the same.
    "slow" means that the error fell less than tenfold, as it also does once it has reached the noise.
    """
    slow = (_after(errors, sweep) > EXACT) & (log_change(errors, sweep // 2, sweep) > np.log(0.1))
    boundary = in_band(elasticity(errors, terms, sweep // 2, sweep))
    return np.where(boundary, "boundary", np.where(slow, "slow", "ordinary"))


def log_change(trace: np.ndarray, first: ArrayLike, last: ArrayLike) -> np.ndarray:
    """ln(value after sweep `last` / value after sweep `first`), finite even where a value is zero."""
    before, after = (
        np.log(np.maximum(_after(trace, sweep), np.finfo(float).tiny)) for sweep in (first, last)
    )
    return after - before


def _after(trace: np.ndarray, sweep: ArrayLike) -> np.ndarray:
    sweeps = np.asarray(sweep)
    if np.any((sweeps < 1) | (sweeps > trace.shape[-1])):
        raise ValueError(f"the trace holds sweeps 1 to {trace.shape[-1]}, not {sweeps}")
    return trace[..., sweeps - 1]
