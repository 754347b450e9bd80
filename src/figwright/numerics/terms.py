"""What the terms of a fit are doing: dying, cancelling or growing."""

import numpy as np

from figwright.numerics import cp
from figwright.numerics.cp.fit import LIVE_TERM


def live_factors(fit: cp.Fit) -> list[cp.Array]:
    """The fit's factors with zero columns for its dead terms, whose directions mean nothing."""
    return [factor * (fit.weights > LIVE_TERM * fit.largest_term) for factor in fit.factors]


def least_cosine(fit: cp.Fit) -> float | None:
    """The least cosine between two live terms, if there are two. Near −1 they cancel."""
    live = fit.weights > LIVE_TERM * fit.largest_term
    cosines = np.prod([factor[:, live].T @ factor[:, live] for factor in fit.factors], axis=0)
    return float(cosines.min()) if len(cosines) > 1 else None


def swamp_power(errors: cp.Array, terms: cp.Array) -> float | None:
    """The p for which error × term^p is most nearly constant, from the traces of one run.

    The opening sweeps, which depend on the start, are left out. A run that ends exact, or whose largest
    term has stopped growing, has no such power.
    """
    sweeps = len(errors)
    first = max(sweeps / 100, min(50, sweeps / 4), 1)
    window = np.unique(np.rint(np.linspace(first, sweeps, 199)).astype(int)) - 1
    if errors[window].min() < 1e-10 or not terms[-1] > 1.01 * terms[(sweeps - 1) // 2]:
        return None
    return -float(np.polyfit(np.log(terms[window]), np.log(errors[window]), 1)[0])
