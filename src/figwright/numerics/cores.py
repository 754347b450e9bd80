"""How near the core of a Tucker decomposition is to diagonal, as the core of a matrix's SVD is."""

import numpy as np

from figwright.numerics import cp
from figwright.numerics.tucker import Tucker


def diagonal(core: np.ndarray) -> np.ndarray:
    """The entries whose indices are all equal."""
    return core[(np.arange(min(core.shape)),) * core.ndim]


def diagonal_error(tensor: np.ndarray, tucker: Tucker) -> float:
    """The relative error that is left when all of the core but its diagonal is dropped."""
    weights = diagonal(tucker.core)
    return cp.relative_error(tensor, [basis[:, : len(weights)] for basis in tucker.bases], weights)


def largest_overlap(core: np.ndarray) -> float:
    """The largest inner product of two parallel slices. It is zero for an HOSVD that is not truncated."""
    unfoldings = (cp.unfold(core, mode) for mode in range(core.ndim))
    return max(np.abs(np.triu(slices @ slices.T, 1)).max() for slices in unfoldings)


def has_tie(values: np.ndarray) -> bool:
    """Whether two of a unit tensor's singular values are so close that rounding picks their vectors."""
    return bool(np.any((values[1:] > 1e-8) & (values[1:] > (1 - 1e-8) * values[:-1])))
