"""Closed forms for two-term fits to W, the 2×2×2 tensor of rank 3 and border rank 2.

The best pair of terms of a given size τ is τ·u⊗u⊗u − τ·v⊗v⊗v, with u and v at angles ±θ to the first axis.
Its squared distance from W is 3(1 − 2τ·cos²θ·sin θ)² + 4τ²·sin⁶θ.
"""

import numpy as np
from numpy.typing import ArrayLike

SWAMP_CONSTANT = 1 / (4 * np.sqrt(3))
"""The limit of (relative error) × (term size)² as the terms grow."""


def mirrored_start() -> list[np.ndarray]:
    """Two terms that mirror each other in the first axis: a start for the swamp that needs no seed."""
    pair = np.array([[1, 1], [0.5, -0.5]])
    return [pair, pair.copy(), pair * [1, -1]]


def penalised_optimum(weight: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """The relative error and the term size of the mirrored pair that minimises ‖W − X‖² + weight·Στ².

    With τ eliminated, s = sin²θ solves 4s³ + 3·weight·s = weight, which is the triple-angle formula for sinh.
    """
    weight = np.asarray(weight, dtype=float)
    if not np.all(weight > 0):
        raise ValueError("without a penalty above zero, no pair of terms is nearest to W")
    s = np.sqrt(weight) * np.sinh(np.arcsinh(weight**-0.5) / 3)
    gain, cost = 6 * s * (1 - s) ** 2, 2 * s**3 + weight
    size = 3 * np.sqrt(s) * (1 - s) / (gain + cost)
    return np.sqrt((cost / (gain + cost)) ** 2 + 4 / 3 * size**2 * s**3), size


def sequence_distance(n: ArrayLike) -> np.ndarray:
    """The distance from n(e₁ + e₂/n)^⊗3 − n·e₁^⊗3 to W."""
    n = np.asarray(n, dtype=float)
    return np.sqrt(3 / n**2 + 1 / n**4)


def sequence_term(n: ArrayLike) -> np.ndarray:
    """The norm of the larger of its two terms."""
    n = np.asarray(n, dtype=float)
    return n * (1 + 1 / n**2) ** 1.5


def sequence_condition(n: ArrayLike) -> np.ndarray:
    """The condition number of the normal equations of an ALS step at its factors, with unit columns."""
    return 2 * np.asarray(n, dtype=float) ** 2 + 1
