"""Tensors and their factors. Column j of every factor matrix belongs to term j."""

from collections.abc import Sequence

import numpy as np

from figwright.numerics.arrays import Array, checked_factors, checked_tensor, finite
from figwright.numerics.multilinear import khatri_rao
from figwright.numerics.norms import column_norms, relative_distance, unit_columns

Factors = Sequence[Array]

# Values this close, relatively, are tied, so that rounding never decides a sign or an order.
TIE = 1e-6


def reconstruct(factors: Factors, weights: Array | None = None) -> Array:
    """The tensor that is the sum of the terms."""
    first, *rest = weighted(factors, weights)
    if not rest:
        raise ValueError("a tensor needs two or more factor matrices")
    return (first @ khatri_rao(rest).T).reshape(len(first), *map(len, rest))


def relative_error(tensor: Array, factors: Factors, weights: Array | None = None) -> float:
    """‖tensor − model‖ / ‖tensor‖, by subtraction. For a zero tensor it is the model's norm."""
    return relative_distance(checked_tensor(tensor), reconstruct(factors, weights))


def term_sizes(factors: Factors) -> Array:
    """The norm of each rank-one term. In a swamp these grow while the error barely falls."""
    return np.prod([column_norms(factor) for factor in checked_factors(factors)], axis=0)


def normalised(factors: Factors) -> tuple[Array, list[Array]]:
    """The same terms as weights and unit columns."""
    return term_sizes(factors), [unit_columns(factor) for factor in checked_factors(factors)]


def balanced(factors: Factors, weights: Array | None = None) -> list[Array]:
    """The same terms, each with columns of equal norm in every mode, and the weights taken in."""
    sizes, units = normalised(weighted(factors, weights))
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


def weighted(factors: Factors, weights: Array | None) -> list[Array]:
    """The factors, checked, with the weights taken into the first."""
    first, *rest = checked_factors(factors)
    if weights is None:
        return [first, *rest]
    if np.shape(weights) != first.shape[1:]:
        raise ValueError(f"{first.shape[1]} terms need as many weights, not the shape {np.shape(weights)}")
    return [first * finite(weights, "the list of weights"), *rest]


def _first_largest(values: Array) -> int:
    return int(np.argmax(values >= values.max() * (1 - TIE)))
