"""Tensors whose structure is known in advance. Indices start at 0."""

from collections.abc import Sequence
from functools import reduce

import numpy as np


def orthonormal_columns(rows: int, columns: int, rng: np.random.Generator) -> np.ndarray:
    """Drawn uniformly."""
    basis, triangle = np.linalg.qr(rng.standard_normal((rows, columns)))
    # The signs that QR chooses are LAPACK's business, and must not reach a result.
    return basis * np.sign(np.diag(triangle))


def collinear_columns(rows: int, columns: int, cosine: float, rng: np.random.Generator) -> np.ndarray:
    """Random unit columns, every pair of which has this cosine."""
    if columns > rows:
        raise ValueError(f"{columns} columns with one cosine between them need as many rows, not {rows}")
    gram = (1 - cosine) * np.eye(columns) + cosine
    return orthonormal_columns(rows, columns, rng) @ np.linalg.cholesky(gram).T


def planted_factors(
    shape: Sequence[int], rank: int, rng: np.random.Generator, *, collinearity: float = 0.0
) -> list[np.ndarray]:
    """Standard normal factors or, given a collinearity, unit columns with that cosine between them."""
    if collinearity:
        return [collinear_columns(length, rank, collinearity, rng) for length in shape]
    return [rng.standard_normal((length, rank)) for length in shape]


def with_noise(tensor: np.ndarray, level: float, rng: np.random.Generator) -> np.ndarray:
    """The tensor plus normal noise whose norm is `level` times its own."""
    if not level:
        return tensor
    noise = rng.standard_normal(tensor.shape)
    return tensor + level * np.linalg.norm(tensor) / np.linalg.norm(noise) * noise


def border_factors() -> list[np.ndarray]:
    """The three terms of W, the 2×2×2 tensor of rank 3 that is a limit of tensors of rank 2."""
    return [np.array([1 - second, second]) for second in np.eye(3)[::-1]]


def border_sequence_factors(n: float) -> list[np.ndarray]:
    """The two terms of n(e₁ + e₂/n)^⊗3 − n·e₁^⊗3, which tends to W as n grows."""
    pair = np.array([[1, 1], [1 / n, 0]])
    return [pair, pair.copy(), pair * [n, -n]]


def index_sums(shape: Sequence[int]) -> np.ndarray:
    """The tensor whose entry at (i, j, k, …) is i + j + k + …"""
    return reduce(np.add.outer, [np.arange(length, dtype=float) for length in shape])


def hilbert(shape: Sequence[int], *, shift: float = 1.0) -> np.ndarray:
    """1/(shift + i + j + k + …), whose unfoldings have singular values that fall geometrically."""
    return 1 / (shift + index_sums(shape))


def sine_of_sum(shape: Sequence[int], *, frequency: float = 1.0, phase: float = 0.0) -> np.ndarray:
    """sin(frequency·(i + j + k + …) + phase). By the addition formula no unfolding has rank above 2."""
    return np.sin(frequency * index_sums(shape) + phase)


def product_factors(shape: Sequence[int]) -> list[np.ndarray]:
    """The one term of 1/((1 + i)(1 + j)(1 + k)…)."""
    return [1 / np.arange(1.0, length + 1)[:, None] for length in shape]
