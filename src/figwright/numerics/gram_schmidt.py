"""QR factorisations that agree in exact arithmetic and differ in floating point.

Each takes a matrix with independent columns, or a stack of them, and returns Q and R. The Gram–Schmidts
use no BLAS, so that their rounding errors, which are the point, are the same on every processor.
"""

import numpy as np

Factorisation = tuple[np.ndarray, np.ndarray]

_MATRIX = (-2, -1)


def classical(matrix: np.ndarray, *, passes: int = 1) -> Factorisation:
    """Take every coefficient against the original column. Q loses orthogonality like εκ².

    A second pass over each column restores it to ε, as long as εκ is well below 1.
    """
    rows, triangle = _prepared(matrix)
    for j in range(rows.shape[-2]):
        for _ in range(passes):
            coefficients = (rows[..., :j, :] * rows[..., j, None, :]).sum(axis=-1)
            rows[..., j, :] -= (coefficients[..., None] * rows[..., :j, :]).sum(axis=-2)
            triangle[..., :j, j] += coefficients
        triangle[..., j, j] = _normalise(rows[..., j, :])
    return rows.mT, triangle


def modified(matrix: np.ndarray) -> Factorisation:
    """Take each coefficient against what is left of the column. Q loses orthogonality like εκ."""
    rows, triangle = _prepared(matrix)
    for i in range(rows.shape[-2]):
        triangle[..., i, i] = _normalise(rows[..., i, :])
        unit, later = rows[..., i, None, :], rows[..., i + 1 :, :]
        triangle[..., i, i + 1 :] = (unit * later).sum(axis=-1)
        later -= triangle[..., i, i + 1 :, None] * unit
    return rows.mT, triangle


def householder(matrix: np.ndarray) -> Factorisation:
    """LAPACK's product of reflections, which is orthogonal to ε whatever the matrix."""
    basis, triangle = np.linalg.qr(matrix)
    return basis, triangle


def overlaps(basis: np.ndarray) -> np.ndarray:
    """QᵀQ − I, which is zero for orthonormal columns."""
    return basis.mT @ basis - np.eye(basis.shape[-1])


def orthogonality_loss(basis: np.ndarray) -> np.ndarray:
    """The 2-norm of QᵀQ − I."""
    return np.linalg.norm(overlaps(basis), 2, axis=_MATRIX)


def residual(matrix: np.ndarray, basis: np.ndarray, triangle: np.ndarray) -> np.ndarray:
    """‖A − QR‖/‖A‖ in the Frobenius norm. It says nothing of whether Q is orthogonal."""
    return np.linalg.norm(matrix - basis @ triangle, axis=_MATRIX) / np.linalg.norm(matrix, axis=_MATRIX)


def _prepared(matrix: np.ndarray) -> Factorisation:
    """A copy of the columns, as contiguous rows, and an empty R."""
    rows = np.array(np.swapaxes(matrix, -1, -2), dtype=float, order="C")
    if rows.shape[-2] > rows.shape[-1]:
        raise ValueError(f"{rows.shape[-2]} columns of length {rows.shape[-1]} cannot be independent")
    return rows, np.zeros((*rows.shape[:-1], rows.shape[-2]))


def _normalise(vectors: np.ndarray) -> np.ndarray:
    """Scale to unit length in place, and return the lengths."""
    lengths = np.sqrt((vectors * vectors).sum(axis=-1))
    if not np.all(lengths > 0):
        raise ValueError("a column is exactly a combination of those before it, or is not finite")
    vectors /= lengths[..., None]
    return lengths
