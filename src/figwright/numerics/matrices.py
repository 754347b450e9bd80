"""Matrices whose singular values, or whose way of misleading an algorithm, are known in advance."""

import numpy as np

from figwright.numerics.constructions import orthonormal_columns


def with_singular_values(values: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A square matrix with these singular values and uniformly random singular vectors."""
    left, right = (orthonormal_columns(len(values), len(values), rng) for _ in range(2))
    return left * values @ right.T


def perturbation(size: int, norm: float, rng: np.random.Generator, *, symmetric: bool = False) -> np.ndarray:
    """A matrix of normal entries, scaled to this 2-norm."""
    entries = rng.standard_normal((size, size))
    if symmetric:
        entries = entries + entries.T
    return entries * (norm / np.linalg.norm(entries, 2))


def kahan(size: int, cosine: float, *, tilt: float = 0.0) -> np.ndarray:
    """Kahan's triangle: nearly singular, though no entry of its diagonal is very small.

    At each step of pivoted QR all the columns left are equally long, so rounding picks the pivot.
    Shrinking column j by (1 − tilt)ʲ breaks the ties as exact arithmetic would; 1e-7 is enough.
    """
    if not 0 <= cosine < 1:
        raise ValueError(f"the cosine must be at least 0 and below 1, not {cosine}")
    index = np.arange(size)
    triangle = np.eye(size) - cosine * np.triu(np.ones((size, size)), 1)
    return np.sqrt(1 - cosine**2) ** index[:, None] * triangle * (1 - tilt) ** index


def kahan_ratio_bound(size: int, cosine: float) -> float:
    """The last diagonal entry is at least this many times the smallest singular value.

    It is the length of the last column of the inverse, whose entries grow by 1 + c a row.
    """
    return float(np.linalg.norm([1, *(cosine * (1 + cosine) ** np.arange(size - 1))]))


def gaussian_blur(size: int, width: float) -> np.ndarray:
    """Each row averages its neighbours, with weights on a bell curve whose deviation is `width` cells."""
    index = np.arange(size)
    weights = np.exp(-0.5 * (np.subtract.outer(index, index) / width) ** 2)
    return weights / weights.sum(axis=1, keepdims=True)


def midpoints(count: int) -> np.ndarray:
    """The centres of so many equal cells on [0, 1]."""
    return (np.arange(count) + 0.5) / count
