"""The contact-locus criterion of Chiantini, Ottaviani and Vannieuwenhoven (2014), for three factors.

A decomposition is unique if the tangent spaces at its terms are independent, their span touches the
rank-one tensors at no point close to a term, and the tensor is a smooth point of its secant variety.
"""

from itertools import combinations, permutations
from math import comb

import numpy as np

from figwright.numerics.multilinear import khatri_rao
from figwright.numerics.secants.fields import Field
from figwright.numerics.secants.formats import Format
from figwright.numerics.secants.tangents import outer_products, stacked_hessians, term, terracini_matrix
from figwright.numerics.uniqueness.arithmetic import Factors, Finding

MAX_ENTRIES = 1500
MAX_FLATTENING = 1500


def contact_test(factors: Factors, field: Field) -> Finding:
    factors = [field.reduce(factor) for factor in factors]
    format = Format.of_tensors(*map(len, factors))
    normals = format.entries - factors[0].shape[1] * format.term_parameters
    if normals <= 0:
        return Finding(False, "the terms have as many parameters as the tensor has entries")
    if format.entries > MAX_ENTRIES:
        return Finding(False, "the tensor is too large to try")
    orders = [order for order in permutations(factors) if _could_certify(order, normals)]
    if not orders:
        return Finding(False, "no Koszul flattening within reach can show smoothness at this rank")
    isolated = isolated_contact(factors, field)
    if not isolated.decides:
        return isolated
    for order in sorted(orders, key=lambda order: len(order[0]))[:3]:
        smooth = koszul_smoothness(order, normals, field)
        if smooth.decides:
            return Finding(True, f"{isolated.reason}; {smooth.reason}", min(isolated.margin, smooth.margin))
    return smooth


def isolated_contact(factors: Factors, field: Field) -> Finding:
    rank, parameters = factors[0].shape[1], Format.of_tensors(*map(len, factors)).term_parameters
    span, normals = field.kernel(terracini_matrix(factors, field))
    if span.value != rank * parameters:
        return Finding(False, f"the tangent spaces span {span.value} dimensions, not {rank * parameters}")
    hessians = [field.rank(stacked_hessians(normals, term(factors, index), field)) for index in range(rank)]
    # An error in the factors reaches the normals divided by the first margin, hence the product.
    margin = span.margin * min(hessian.margin for hessian in hessians)
    if any(hessian.value != parameters - 1 for hessian in hessians) or margin <= field.tolerance:
        return Finding(False, "the contact locus may be more than a point")
    reason = f"the tangent spaces span {span.value} dimensions and the Hessians have rank {parameters - 1}"
    return Finding(True, reason, margin)


def koszul_smoothness(factors: Factors, normals: int, field: Field) -> Finding:
    """Minors of a Koszul flattening vanish on the secant variety. Do their gradients span its normals?"""
    shape = [len(factor) for factor in factors]
    tensor = field.reduce(outer_products(factors, field).sum(axis=1)).reshape(shape)
    flattening = _koszul_flattening(tensor, field)
    found, right = field.kernel(flattening)
    if found.value != _flattening_rank(factors):
        return Finding(
            False, f"the Koszul flattening has rank {found.value}, not {_flattening_rank(factors)}"
        )
    _, left = field.kernel(flattening.T)
    rng = np.random.default_rng(0)  # any vectors give a proof; these only have to be unrelated to the data
    right, left = (field.sample(kernel, normals + 10, rng) for kernel in (right, left))
    span = field.rank(_gradients(right, left, shape, field))
    reason = f"a Koszul flattening of rank {found.value} gives {span.value} of the {normals} normals"
    margin = found.margin * span.margin
    return Finding(span.value == normals and margin > field.tolerance, reason, margin)


def _middle(length: int) -> int:
    return (length - 1) // 2


def _flattening_shape(a: int, b: int, c: int) -> tuple[int, int]:
    return comb(a, _middle(a) + 1) * c, comb(a, _middle(a)) * b


def _flattening_rank(factors: Factors) -> int:
    length, rank = factors[0].shape
    return rank * comb(length - 1, _middle(length))


def _could_certify(factors: Factors, normals: int) -> bool:
    """Each gradient comes from a left and a right kernel vector, so there must be enough pairs."""
    sides = _flattening_shape(*map(len, factors))
    left, right = (max(side - _flattening_rank(factors), 0) for side in sides)
    return max(sides) <= MAX_FLATTENING and left * right >= normals


def _wedges(length: int) -> list[tuple[int, int, int, int]]:
    """Each way to add an index to a subset: the larger set's place, the smaller's, the index, the sign."""
    size = _middle(length)
    places = {subset: place for place, subset in enumerate(combinations(range(length), size))}
    return [
        (place, places[larger[:k] + larger[k + 1 :]], index, (-1) ** k)
        for place, larger in enumerate(combinations(range(length), size + 1))
        for k, index in enumerate(larger)
    ]


def _koszul_flattening(tensor: np.ndarray, field: Field) -> np.ndarray:
    a, b, c = tensor.shape
    flattening = np.zeros(_flattening_shape(a, b, c), tensor.dtype)
    for larger, smaller, index, sign in _wedges(a):
        flattening[larger * c : (larger + 1) * c, smaller * b : (smaller + 1) * b] = sign * tensor[index].T
    return field.reduce(flattening)


def _gradients(right: np.ndarray, left: np.ndarray, shape: list[int], field: Field) -> np.ndarray:
    """The gradient of leftᵀ · flattening · right with respect to the tensor, for each pair of columns."""
    a, b, c = shape
    count = right.shape[1]
    right, left = right.reshape(-1, b, count), left.reshape(-1, c, count)
    gradients = np.zeros((a, b * c, count), right.dtype)
    for larger, smaller, index, sign in _wedges(a):
        gradients[index] += sign * khatri_rao([right[smaller], left[larger]])
    return field.reduce(gradients.reshape(-1, count))
