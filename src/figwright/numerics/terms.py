"""What the terms of a fit are doing: dying, cancelling or growing."""

from itertools import combinations

import numpy as np

from figwright.numerics import cp
from figwright.numerics.elasticity import EXACT, growth_exponent, log_change
from figwright.numerics.norms import norm

# Where no best fit exists, terms grow as a power of the sweeps, typically ¼ or ½.
GROWING = 0.1
CANCELLING = -0.8


def live_factors(fit: cp.Fit) -> list[cp.Array]:
    """The fit's factors with zero columns for its dead terms, whose directions mean nothing."""
    return [factor * fit.live for factor in fit.factors]


def term_cosines(factors: cp.Factors) -> dict[tuple[int, int], float]:
    """The cosine between each two terms, given unit columns. Near −1 they cancel."""
    cosines = np.prod([factor.T @ factor for factor in factors], axis=0)
    return {pair: float(cosines[pair]) for pair in combinations(range(len(cosines)), 2)}


def least_cosine(fit: cp.Fit) -> float | None:
    """The least cosine between two live terms, if there are two."""
    return min(term_cosines([factor[:, fit.live] for factor in fit.factors]).values(), default=None)


def growth(fit: cp.Fit) -> float:
    """The power of the sweep count at which the largest term grew, in the second half and at the end."""
    terms, last = fit.term_trace, len(fit.term_trace)
    if last < 20:
        return 0.0
    recent = last - 1
    return float(min(growth_exponent(terms, last), log_change(terms, recent, last) / np.log(last / recent)))


def is_diverging(fit: cp.Fit) -> bool:
    """Whether terms grow while they cancel: in a pair or, as their size then shows, in a larger group."""
    in_pair = (least_cosine(fit) or 0) < CANCELLING
    return growth(fit) > GROWING and (in_pair or fit.largest_term > 2 * norm(fit.to_tensor()))


def swamp_power(errors: cp.Array, terms: cp.Array) -> float | None:
    """The p for which error × term^p is most nearly constant, from the traces of one run.

    The opening sweeps, which depend on the start, are left out. A run that ends exact, or whose largest
    term has stopped growing, has no such power.
    """
    sweeps = len(errors)
    first = max(sweeps / 100, min(50, sweeps / 4), 1)
    window = np.unique(np.rint(np.linspace(first, sweeps, 199)).astype(int)) - 1
    if errors[window].min() < EXACT or not terms[-1] > 1.01 * terms[(sweeps - 1) // 2]:
        return None
    return -float(np.polyfit(np.log(terms[window]), np.log(errors[window]), 1)[0])
