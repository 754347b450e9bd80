"""One way in to the CP solvers, for a tensor that may have holes or need non-negative factors."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from figwright.numerics import cp
from figwright.numerics.observed import Cells, observed_als


def decompose(
    tensor: cp.Array, starts: Sequence[cp.Factors], *, nonnegative: bool = False, **options: Any
) -> list[cp.Fit]:
    """`cp.als` with these options, or its like on the observed cells where NaN marks some as missing."""
    if nonnegative or np.ma.is_masked(tensor) or np.isnan(tensor).any():
        return observed_als(Cells.of(tensor), starts, nonnegative=nonnegative, **options)
    return cp.als(tensor, starts, **options)
