"""Tensors and their factors. Column j of every factor matrix belongs to term j."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Factors = Sequence[Array]

# Values this close, relatively, are tied, so that rounding never decides a sign or an order.
TIE = 1e-6


def unfold(tensor: Array, mode: int) -> Array:
    """The matrix with a row for each index of `mode`. Along a row the last mode runs fastest."""
    return np.moveaxis(tensor, mode, 0).reshape(tensor.shape[mode], -1)


def khatri_rao(matrices: Factors) -> Array:
    """The Kronecker product, column by column. Its rows are in the order of `unfold`'s columns."""
    product = np.asarray(matrices[0])
    for matrix in map(np.asarray, matrices[1:]):
        pairs = product[..., :, None, :] * matrix[..., None, :, :]
        product = pairs.reshape(*product.shape[:-2], -1, product.shape[-1])
    return product


def reconstruct(factors: Factors, weights: Array | None = None) -> Array:
    """The tensor that is the sum of the terms."""
    first = factors[0] if weights is None else factors[0] * weights
    return (first @ khatri_rao(factors[1:]).T).reshape([len(factor) for factor in factors])


def relative_error(tensor: Array, factors: Factors, weights: Array | None = None) -> float:
    """‖tensor − model‖ / ‖tensor‖, by subtraction. For a zero tensor it is the model's norm."""
    residual = float(column_norms((tensor - reconstruct(factors, weights)).ravel()))
    return residual / (float(column_norms(np.ravel(tensor))) or 1.0)


def column_norms(matrix: Array) -> Array:
    """Right even where the squares of the entries would overflow or vanish."""
    unit = power_of_two(np.abs(matrix).max(axis=0))
    return unit * np.linalg.norm(matrix / unit, axis=0)


def power_of_two(size: Array) -> Array:
    """A power of two near `size`. Dividing by it rounds nothing."""
    return np.ldexp(1.0, np.frexp(size)[1] - 1)


def term_sizes(factors: Factors) -> Array:
    """The norm of each rank-one term. In a swamp these grow while the error barely falls."""
    return np.prod([column_norms(factor) for factor in factors], axis=0)


def unit_columns(matrix: Array) -> Array:
    """Each column over its norm. A zero column stays zero."""
    norms = column_norms(matrix)
    return matrix / np.where(norms > 0, norms, 1.0)


def normalised(factors: Factors) -> tuple[Array, list[Array]]:
    """The same terms as weights and unit columns."""
    return term_sizes(factors), [unit_columns(factor) for factor in factors]


def balanced(factors: Factors, weights: Array | None = None) -> list[Array]:
    """The same terms, each with columns of equal norm in every mode, and the weights taken in."""
    sizes, units = normalised(factors if weights is None else [factors[0] * weights, *factors[1:]])
    return [unit * sizes ** (1 / len(units)) for unit in units]


def canonical(factors: Factors, weights: Array | None = None) -> tuple[Array, list[Array]]:
    """Weights and unit columns, with the largest term first and the signs fixed.

    A column's largest entry is positive in every mode but the last, which takes the sign that is left.
    Near-ties go to the lowest index.
    """
    sizes, units = normalised(balanced(factors, weights))
    for unit in units[:-1]:
        signs = [-1.0 if column[_first_largest(np.abs(column))] < 0 else 1.0 for column in unit.T]
        unit *= signs
        units[-1] *= signs
    waiting = list(range(len(sizes)))
    order = [waiting.pop(_first_largest(sizes[waiting])) for _ in sizes]
    return sizes[order], [unit[:, order] for unit in units]


def _first_largest(values: Array) -> int:
    return int(np.argmax(values >= values.max() * (1 - TIE)))
