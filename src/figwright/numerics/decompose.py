"""One way in to the CP solvers, for a tensor that may have holes or need non-negative factors."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from figwright.numerics import cp
from figwright.numerics.arrays import with_holes
from figwright.numerics.elasticity import EXACT
from figwright.numerics.observed import Cells, observed_als

# Few enough that rounding does not decide where a start ends.
FINISHING_SWEEPS = 30
HIGHEST_FINISHED_RANK = 12


def decompose(
    tensor: ArrayLike,
    starts: Sequence[cp.Factors],
    *,
    nonnegative: bool = False,
    finish: bool = False,
    **options: Any,
) -> list[cp.Fit]:
    """`cp.als` with these options, or its like on the observed cells where NaN marks some as missing.

    With `finish`, a start that runs out of sweeps in sight of a minimum is taken there by Gauss–Newton steps.
    That needs a whole tensor, a low rank, and no ridge or constraint; otherwise `finish` does nothing.
    """
    tensor = with_holes(tensor)
    if nonnegative or np.isnan(tensor).any():
        return observed_als(Cells.of(tensor), starts, nonnegative=nonnegative, **options)
    fits = cp.als(tensor, starts, **options)
    if not finish or np.any(options.get("ridge", 0)) or len(fits[0].weights) > HIGHEST_FINISHED_RANK:
        return fits
    if slow := [number for number, fit in enumerate(fits) if fit.stop == "budget"]:
        onward = [fits[number].to_start() for number in slow]
        ends = cp.gauss_newton(tensor, onward, sweeps=FINISHING_SWEEPS, trace=options.get("trace", False))
        for number, end in zip(slow, ends, strict=True):
            fits[number] = _finished(fits[number], end)
    return fits


def _finished(fit: cp.Fit, end: cp.Fit) -> cp.Fit:
    """A run that diverges also stalls in the end, so a stall with much larger terms does not count."""
    if end.stop != "converged" or (end.error > EXACT and end.largest_term > 2 * fit.largest_term):
        return fit
    return replace(
        end,
        sweeps=fit.sweeps + end.sweeps,
        error_trace=np.append(fit.error_trace, end.error_trace),
        term_trace=np.append(fit.term_trace, end.term_trace),
    )
