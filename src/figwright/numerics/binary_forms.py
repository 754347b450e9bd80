"""Sylvester's algorithm (1851): a polynomial in x and y as the shortest sum of powers of linear forms."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from math import comb

import numpy as np
from flint import acb, acb_mat, ctx, fmpz_mat, fmpz_poly

from figwright.numerics.arrays import as_integers

MAX_DEGREE = 40


@dataclass(frozen=True)
class Power:
    """weight · (x·X + y·Y)^degree in the variables X and Y. `x` is 1, or else `x` is 0 and `y` is 1."""

    weight: complex
    x: int
    y: complex


@dataclass(frozen=True)
class BinaryForm:
    degree: int
    hankel_ranks: list[int]
    """Of the Hankel matrix with r + 1 columns, for r from 0 to the degree."""
    border_rank: int
    powers: list[Power]
    """A shortest decomposition over the complex numbers."""
    error: float
    """The largest error in a coefficient when the powers are expanded in floats, relative to the largest."""

    @property
    def rank(self) -> int:
        return len(self.powers)

    @property
    def unique(self) -> bool:
        return 2 * self.rank <= self.degree + 1


def sylvester(coefficients: Sequence[int | float | Fraction], rng: np.random.Generator) -> BinaryForm:
    """`coefficients` run from x^d down to y^d. Ranks are exact.

    A float is read as the decimal that it prints as. `rng` chooses among decompositions where there are many.
    """
    degree = len(coefficients) - 1
    if not 1 <= degree <= MAX_DEGREE:
        raise ValueError(f"a binary form needs from 2 to {MAX_DEGREE + 1} coefficients, not {degree + 1}")
    *whole, one = as_integers([*coefficients, 1])
    *moments, scale = as_integers([*(Fraction(c, one * comb(degree, k)) for k, c in enumerate(whole)), 1])
    ranks = [_hankel(moments, size).rank() for size in range(degree + 1)]
    border_rank = next(size for size, rank in enumerate(ranks) if rank <= size)
    if border_rank == 0:
        return BinaryForm(degree, ranks, 0, [], 0.0)
    apolar = _square_free(moments, border_rank, rng) or _square_free(moments, degree + 2 - border_rank, rng)
    powers = _powers(moments, scale, apolar)
    return BinaryForm(degree, ranks, border_rank, powers, _error(powers, np.array(coefficients, float)))


def _error(powers: list[Power], coefficients: np.ndarray) -> float:
    d = len(coefficients) - 1
    with np.errstate(all="ignore"):
        terms = [
            [comb(d, k) * p.weight * p.x ** (d - k) * np.power(p.y, k) for k in range(d + 1)] for p in powers
        ]
        error = np.abs(np.sum(terms, axis=0) - coefficients).max() / np.abs(coefficients).max()
    if not np.isfinite(error):
        raise ValueError("the terms of this form are too large or too small for floating point")
    return float(error)


def _hankel(moments: list[int], size: int) -> fmpz_mat:
    return fmpz_mat([moments[row : row + size + 1] for row in range(len(moments) - size)])


def _square_free(moments: list[int], size: int, rng: np.random.Generator) -> list[int]:
    """A kernel vector whose polynomial has `size` distinct roots, infinity among them. Empty if none has."""
    basis, nullity = _hankel(moments, size).nullspace()
    for bound in count(3):
        mix = rng.integers(1, bound, nullity).tolist()
        vector = [sum(weight * int(basis[row, j]) for j, weight in enumerate(mix)) for row in range(size + 1)]
        polynomial = fmpz_poly(vector)
        if polynomial.degree() >= size - 1 and polynomial.gcd(polynomial.derivative()).degree() == 0:
            return vector
        if nullity == 1:  # a larger kernel always holds one
            break
    return []


def _powers(moments: list[int], scale: int, apolar: list[int]) -> list[Power]:
    """The roots give the linear forms, and a Vandermonde system the weights, both in ball arithmetic."""
    degree, size = len(moments) - 1, len(apolar) - 1
    equations = [*range(size - 1), size - 1 if apolar[-1] else degree]
    at_infinity = [] if apolar[-1] else [(0, acb(1))]
    for bits in (128 << doubling for doubling in count()):
        with ctx.workprec(bits):
            forms = [(1, root) for root, _ in fmpz_poly(apolar).complex_roots()] + at_infinity
            system = acb_mat([[x ** (degree - k) * y**k for x, y in forms] for k in equations])
            right = acb_mat([[acb(moments[k]) / scale] for k in equations])
            weights = system.solve(right, nonstop=True).entries()
        if all(weight.rel_accuracy_bits() > 60 for weight in weights):
            break
    powers = [Power(_rounded(weight), x, _rounded(y)) for weight, (x, y) in zip(weights, forms, strict=True)]
    return sorted(powers, key=lambda power: (-power.x, power.y.real, power.y.imag))


def _rounded(ball: acb) -> complex:
    return complex(*(0.0 if part.contains(0) else float(part) for part in (ball.real, ball.imag)))
