"""Questions about the columns of a factor: exact for whole numbers, to a tolerance otherwise."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from math import prod
from typing import NamedTuple

import numpy as np
from flint import fmpz_mat
from numpy.typing import ArrayLike

from figwright.numerics.multilinear import khatri_rao
from figwright.numerics.secants.fields import MODULAR, Floating

Factors = Sequence[np.ndarray]

ROUNDING = 1e-13
"""Unit columns of floats are dependent only when a singular value is as small as this."""


class Finding(NamedTuple):
    """What one criterion found. It never has to reach a verdict."""

    decides: bool
    reason: str
    margin: float = 0.0
    witness: Factors | None = None


@dataclass(frozen=True)
class Exact:
    """Python integers of any size. Large matrices go on to a prime field, where full rank is a proof."""

    field = MODULAR

    def compress(self, matrix: np.ndarray) -> np.ndarray:
        """As many rows as the matrix has rank, with the same relations among the columns."""
        echelon, _, rank = fmpz_mat(matrix.T.tolist()).rref()
        return matrix[[next(j for j in range(len(matrix)) if echelon[i, j]) for i in range(rank)]]

    def merge(self, factors: Factors) -> np.ndarray:
        """The Khatri–Rao product, compressed. Its Gram matrix has the same row space."""
        return self.compress(factors[0] if len(factors) == 1 else prod(f.T @ f for f in factors))  # type: ignore[arg-type]

    def independence(self, matrix: np.ndarray, subsets: np.ndarray) -> float:
        """1 if each row of `subsets` picks independent columns, else 0."""
        height, width = matrix.shape
        columns = matrix.T.tolist()
        if height == subsets.shape[1] < width < 2 * height:
            # Columns are a basis just when the others are one in the kernel's matrix, which is smaller.
            kernel, nullity = fmpz_mat(matrix.tolist()).nullspace()
            columns = [row[:nullity] for row in kernel.tolist()]
            subsets = np.array([list(set(range(width)) - set(row)) for row in subsets.tolist()])
        return float(all(fmpz_mat([columns[i] for i in row]).rank() == len(row) for row in subsets.tolist()))


@dataclass(frozen=True)
class Rounded:
    """Floats, with columns of unit length."""

    field: Floating

    def compress(self, matrix: np.ndarray) -> np.ndarray:
        left, values, rows = np.linalg.svd(matrix, full_matrices=False)
        kept = values > self.field.tolerance
        if kept.sum() == len(matrix):
            return matrix
        # LAPACK's signs are arbitrary, and margins must not depend on them.
        leading = rows[range(len(rows)), np.abs(rows).round(8).argmax(axis=1)]
        return (left * np.sign(leading))[:, kept].conj().T @ matrix

    def merge(self, factors: Factors) -> np.ndarray:
        return reduce(lambda *pair: self.compress(khatri_rao(pair)), map(self.compress, factors))

    def independence(self, matrix: np.ndarray, subsets: np.ndarray) -> float:
        """The smallest singular value of any of the subsets, or 0 if that is within the tolerance."""
        smallest = float(np.linalg.svdvals(matrix.T[subsets]).min())
        return smallest if smallest > self.field.tolerance else 0.0


Arithmetic = Exact | Rounded


def as_matrices(factors: Sequence[ArrayLike]) -> list[np.ndarray]:
    """Checked copies: of Python integers if every entry is a whole number, else of floats."""
    matrices = [np.array(factor, dtype=object) for factor in factors]
    if len(matrices) < 2:
        raise ValueError(f"a decomposition needs two or more factor matrices, not {len(matrices)}")
    for number, matrix in enumerate(matrices, 1):
        if matrix.ndim != 2 or not matrix.size:
            raise ValueError(f"factor {number} must be a matrix: rows of equal length, with a column a term")
    widths = [matrix.shape[1] for matrix in matrices]
    if len(set(widths)) > 1:
        raise ValueError(f"every factor needs one column a term, but they have {widths} columns")
    if all(_is_whole(entry) for matrix in matrices for entry in matrix.flat):
        return [np.vectorize(int, otypes=[object])(matrix) for matrix in matrices]
    floats = [matrix.astype(complex) for matrix in matrices]
    if not all(np.isfinite(matrix).all() for matrix in floats):
        raise ValueError("the factors hold a NaN or an infinity")
    return floats if any(matrix.imag.any() for matrix in floats) else [matrix.real for matrix in floats]


def _is_whole(entry: object) -> bool:
    if isinstance(entry, float):
        return entry.is_integer() and abs(entry) < 2**53
    return isinstance(entry, int | np.integer)
