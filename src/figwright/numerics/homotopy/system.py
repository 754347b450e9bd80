"""The sum of terms as a polynomial system, for tensors and forms alike.

A point has a row for each variable of a term and a column for each term, padded with zero terms.
Each entry of a term is a monomial, built up by multiplying two smaller ones at a time.
"""

from typing import NamedTuple

import numpy as np

from figwright.numerics.compiled import compiled
from figwright.numerics.homotopy.quads import (
    WIDTH,
    add_product,
    copy,
    inner,
    load,
    spread,
    squared,
    store,
    total,
)


class System(NamedTuple):
    rank: int
    edges: np.ndarray
    """Where each mode's variables start, and where the last mode's end."""
    products: np.ndarray
    """The variables are the first monomials. Each later one is the product of the two named here."""
    entries: np.ndarray
    """The monomial that each entry of a term is. These come last, and nothing is built from them."""
    weights: np.ndarray
    """What each entry is multiplied by."""
    slopes: np.ndarray
    """An entry's weight times its exponent in each variable."""


@inner
def room_for_monomials(system: System, point: np.ndarray) -> np.ndarray:
    return np.empty((len(point) + len(system.products), point.shape[1]), np.complex128)


@inner
def evaluate(system: System, point: np.ndarray, values: np.ndarray) -> None:
    """Every monomial, for every term."""
    variables, terms = point.shape
    copy(point, values)
    for product in range(len(system.products)):
        left, right = system.products[product, 0], system.products[product, 1]
        for term in range(0, terms, WIDTH):
            value = add_product(spread(0j), load(values, (left, term)), load(values, (right, term)))
            store(values, (variables + product, term), value)


@inner
def subtract_terms(system: System, values: np.ndarray, tensor: np.ndarray, residual: np.ndarray) -> None:
    for entry in range(len(system.entries)):
        terms = spread(0j)
        for term in range(0, values.shape[1], WIDTH):
            terms = add_product(terms, spread(1 + 0j), load(values, (system.entries[entry], term)))
        residual[entry] = tensor[entry] - system.weights[entry] * total(terms)
    for entry in range(len(system.entries), len(residual)):
        residual[entry] = 0


@inner
def differentiate(system: System, values: np.ndarray, unknowns: np.ndarray, jacobian: np.ndarray) -> None:
    """With respect to the logarithm of each unknown, a (variable, term) pair: that needs no new monomials."""
    for entry in range(len(system.entries)):
        monomial = system.entries[entry]
        for column in range(len(unknowns)):
            slope, value = system.slopes[entry, unknowns[column, 0]], values[monomial, unknowns[column, 1]]
            jacobian[entry, column] = complex(slope * value.real, slope * value.imag)


@inner
def vector_norm(system: System, point: np.ndarray, mode: int, term: int) -> float:
    square = 0.0
    for variable in range(system.edges[mode], system.edges[mode + 1]):
        square += squared(point[variable, term])
    return np.sqrt(square)


@inner
def balance(system: System, point: np.ndarray) -> None:
    """Give the vectors of each term the same length, which leaves the term as it was."""
    modes = len(system.edges) - 1
    for term in range(system.rank):
        size = 1.0
        for mode in range(modes):
            size *= vector_norm(system, point, mode, term)
        for mode in range(modes):
            scale = size ** (1 / modes) / vector_norm(system, point, mode, term)
            for variable in range(system.edges[mode], system.edges[mode + 1]):
                point[variable, term] *= scale


@compiled()
def monomials(system: System, point: np.ndarray) -> np.ndarray:
    values = room_for_monomials(system, point)
    evaluate(system, point, values)
    return values
