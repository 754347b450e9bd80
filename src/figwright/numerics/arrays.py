"""What callers pass as an array, checked and brought to one form."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import lcm
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]

MOST_MODES = 32


def with_holes(values: ArrayLike, name: str = "the tensor") -> Array:
    """Doubles, with NaN for each masked entry. They are copied only if they are not that already."""
    array = np.asanyarray(values)
    if array.dtype.kind not in "biuf":
        raise ValueError(f"{name} must hold real numbers, not {array.dtype}")
    return np.asarray(np.ma.filled(array.astype(float, copy=False), np.nan))


def finite(values: ArrayLike, name: str) -> Array:
    """Contiguous doubles, none of them missing."""
    array = np.ascontiguousarray(with_holes(values, name))
    if not np.isfinite(array).all():
        raise ValueError(f"{name} holds NaN or infinity, or has masked entries")
    return array


def checked_tensor(tensor: ArrayLike) -> Array:
    array = finite(tensor, "the tensor")
    if array.ndim < 2 or array.size == 0:
        raise ValueError(
            f"the tensor needs two or more modes, none of them empty; its shape is {array.shape}"
        )
    if array.ndim > MOST_MODES:
        raise ValueError(f"the tensor has {array.ndim} modes, and the limit is {MOST_MODES}")
    return array


def checked_factors(factors: Iterable[ArrayLike]) -> list[Array]:
    matrices = [finite(factor, "a factor") for factor in factors]
    shapes = [matrix.shape for matrix in matrices]
    if {len(shape) for shape in shapes} != {2} or len({shape[1] for shape in shapes}) > 1:
        raise ValueError(f"factors are matrices with one column a term, but these have the shapes {shapes}")
    return matrices


def as_integers(values: ArrayLike | Sequence[Any]) -> np.ndarray:
    """A positive multiple of `values` in Python integers. A float counts as the decimal that it prints as."""
    entries = np.asarray(values, dtype=object)
    try:
        fractions = [Fraction(str(entry)) for entry in entries.flat]
    except ValueError as error:
        raise ValueError(f"exact arithmetic needs real, finite numbers ({error})") from None
    scale = lcm(*(fraction.denominator for fraction in fractions))
    return np.array([int(fraction * scale) for fraction in fractions], dtype=object).reshape(entries.shape)
