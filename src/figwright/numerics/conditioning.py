"""The condition number of the normal equations that one step of ALS solves."""

import numpy as np
from numpy.typing import ArrayLike

from figwright.numerics import cp


def step_condition(held: cp.Factors) -> float:
    """From the factors that the step holds fixed, with unit columns. A Gram matrix would cost digits."""
    return float(np.linalg.cond(cp.khatri_rao([cp.unit_columns(factor) for factor in held])) ** 2)


def collinear_condition(cosine: ArrayLike, order: int, rank: int) -> np.ndarray:
    """The same in closed form, where any two columns of a factor have this cosine."""
    # The Gram matrix has ones on its diagonal and this everywhere else.
    overlap = np.asarray(cosine) ** (order - 1)
    return (1 + (rank - 1) * overlap) / (1 - overlap * (rank > 1))
