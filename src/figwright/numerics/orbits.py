"""The eight orbits of real 2×2×2 tensors under a change of basis in each mode, in exact arithmetic.

The three unfolding ranks and the sign of the hyperdeterminant tell them apart (de Silva and Lim, 2008).
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, product

import numpy as np
from numpy.typing import ArrayLike
lazy from flint import fmpz_mat

from figwright.numerics.arrays import as_integers
from figwright.numerics.hyperdeterminant import hyperdeterminant


@dataclass(frozen=True)
class Orbit:
    name: str
    entries: tuple[int, ...]
    """The eight entries of its simplest member, with the last index running fastest."""
    real_rank: int
    complex_rank: int
    border_rank: int
    """Over the reals: the least rank of tensors that come arbitrarily close."""

    @property
    def tensor(self) -> np.ndarray:
        return np.reshape(self.entries, (2, 2, 2))


ORBITS = (
    Orbit("zero", (0, 0, 0, 0, 0, 0, 0, 0), 0, 0, 0),
    Orbit("one term", (1, 0, 0, 0, 0, 0, 0, 0), 1, 1, 1),
    Orbit("matrix 1", (1, 0, 0, 1, 0, 0, 0, 0), 2, 2, 2),
    Orbit("matrix 2", (1, 0, 0, 0, 0, 1, 0, 0), 2, 2, 2),
    Orbit("matrix 3", (1, 0, 0, 0, 0, 0, 1, 0), 2, 2, 2),
    Orbit("W", (0, 1, 1, 0, 1, 0, 0, 0), 3, 3, 2),
    Orbit("real pair", (1, 0, 0, 0, 0, 0, 0, 1), 2, 2, 2),
    Orbit("complex pair", (1, 0, 0, 1, 0, 1, -1, 0), 3, 2, 3),
)


def unfolding_ranks(tensors: np.ndarray) -> np.ndarray:
    """The three unfolding ranks of an integer 2×2×2 tensor, or of each in a stack, from 2×2 minors."""
    left, right = np.transpose(list(combinations(range(4), 2)))
    ranks = []
    for mode in (-3, -2, -1):
        top, bottom = np.moveaxis(tensors, mode, 0).reshape(2, *tensors.shape[:-3], 4)
        minors = top[..., left] * bottom[..., right] - top[..., right] * bottom[..., left]
        ranks.append(np.sum([(tensors != 0).any(axis=(-3, -2, -1)), (minors != 0).any(axis=-1)], axis=0))
    return np.stack(ranks, axis=-1)


def _orbit_indices(tensors: np.ndarray) -> np.ndarray:
    def invariants(stack: np.ndarray) -> np.ndarray:
        return np.sign(hyperdeterminant(stack)).astype(int) * 27 + unfolding_ranks(stack) @ [9, 3, 1]

    known = invariants(np.array([orbit.tensor for orbit in ORBITS]))
    return np.argmax(invariants(tensors)[:, None] == known, axis=1)


def classify(tensor: ArrayLike) -> Orbit:
    """The orbit of a 2×2×2 tensor. A float counts as the decimal that it prints as."""
    if np.shape(tensor) != (2, 2, 2):
        raise ValueError(f"these are the orbits of 2×2×2 tensors, not of the shape {np.shape(tensor)}")
    return ORBITS[_orbit_indices(as_integers(tensor)[None])[0]]


def census(values: Sequence[int]) -> np.ndarray:
    """How many of the tensors with entries from `values` lie in each of `ORBITS`."""
    tensors = np.array(list(product(values, repeat=8)), dtype=object).reshape(-1, 2, 2, 2)
    return np.bincount(_orbit_indices(tensors), minlength=len(ORBITS))


def orbit_dimension(tensor: ArrayLike) -> int:
    """The dimension of the orbit's tangent space, which a matrix unit applied in one mode at a time spans."""
    tensor = as_integers(tensor)
    directions = []
    for mode, length in enumerate(tensor.shape):
        for source, destination in product(range(length), repeat=2):
            moved = np.zeros_like(tensor)
            np.moveaxis(moved, mode, 0)[destination] = tensor.take(source, axis=mode)
            directions.append(moved.ravel().tolist())
    return int(fmpz_mat(directions).rank())
