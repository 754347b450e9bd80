"""Dimensions of secant varieties and of their contact loci, at random points over a prime field.

Chance can only lower a rank. So a dimension that reaches the expected one is proved, and so is a
contact locus of dimension 0. A shortfall is evidence, and is reported only if a second draw repeats it.
Dimensions of varieties are affine: the tensors of a format have dimension `entries`.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from figwright.numerics.multilinear import khatri_rao
from figwright.numerics.secants.fields import MODULAR, PRIME
from figwright.numerics.secants.formats import Format
from figwright.numerics.secants.tangents import outer_products, stacked_hessians, tangents, term

MAX_ENTRIES = 3000
MAX_FORM_ENTRIES = 1000
MAX_LENGTH = 300
MAX_VARIABLES = 20
DRAWS = 2


class Secant(NamedTuple):
    dimension: int
    """Of the set of tensors of this rank."""
    expected: int
    """Its parameters, or the entries if those are fewer."""
    contact: int | None
    """Of the contact locus through a term. 0 proves that almost every such tensor has one decomposition.
    None where the test does not apply: to a defective variety, or to one that fills the space."""


class _Span(NamedTuple):
    dimension: int
    hessians: Callable[[], np.ndarray]


def secant(format: Format, rank: int, rng: np.random.Generator) -> Secant:
    """The tensors of this rank, with the contact-locus test."""
    if rank < 1:
        raise ValueError(f"the rank must be at least 1, not {rank}")
    require_within_reach(format)
    expected, draws = expected_dimension(format, rank), []
    for _ in range(DRAWS):
        span = _tangent_span(format, rank, rng)
        applies = span.dimension == expected < format.entries
        contact = format.term_parameters - 1 - MODULAR.rank(span.hessians()).value if applies else None
        draws.append(Secant(span.dimension, expected, contact))
        if span.dimension == expected and not contact:
            break
    return min(draws, key=lambda draw: (-draw.dimension, draw.contact or 0))


def expected_dimension(format: Format, rank: int) -> int:
    return min(rank * format.term_parameters, format.entries)


def secant_dimensions(format: Format, rng: np.random.Generator) -> list[int]:
    """For each rank from 1 to the generic rank, the first to fill the space."""
    require_within_reach(format)

    @cache
    def dimension(rank: int) -> int:
        best = 0
        for _ in range(DRAWS):
            if best < expected_dimension(format, rank):
                best = max(best, _tangent_span(format, rank, rng).dimension)
        return best

    # Where the tangent spaces are independent, so are any fewer of them.
    rank = format.entries // format.term_parameters
    while dimension(rank) < rank * format.term_parameters:
        rank -= 1
    dimensions = [lower * format.term_parameters for lower in range(1, rank + 1)]
    while dimensions[-1] < format.entries:
        dimensions.append(dimension(len(dimensions) + 1))
    return dimensions


def contact_dimensions(format: Format, dimensions: list[int], rng: np.random.Generator) -> list[int | None]:
    """For each rank of `secant_dimensions`. A rank that passes vouches for all below it."""
    contacts: list[int | None] = []
    for rank in range(len(dimensions), 0, -1):
        applies = dimensions[rank - 1] == rank * format.term_parameters < format.entries
        contacts.append(0 if 0 in contacts else secant(format, rank, rng).contact if applies else None)
    return contacts[::-1]


def require_within_reach(format: Format) -> None:
    if max(*format.lengths, format.degree) > MAX_LENGTH:
        raise ValueError(f"{format} is too large: no length or degree may be over {MAX_LENGTH}")
    if format.symmetric and format.lengths[0] > MAX_VARIABLES:
        raise ValueError(f"{format} is too large: the limit is {MAX_VARIABLES} variables")
    format.require_at_most(MAX_FORM_ENTRIES if format.symmetric else MAX_ENTRIES, "an exact dimension")


def _tangent_span(format: Format, rank: int, rng: np.random.Generator) -> _Span:
    return (_span_of_forms if format.symmetric else _span_of_tensors)(format, rank, rng)


def _span_of_tensors(format: Format, rank: int, rng: np.random.Generator) -> _Span:
    """The normals to all the tangent spaces, found slice by slice along the longest mode.

    Terracini's matrix is never formed. Moving a term's last vector asks the same of every slice of a
    normal. And the first few last vectors may as well be coordinate vectors, each binding one slice.
    """
    *head_lengths, slices = format.lengths
    heads = [MODULAR.random(rng, length, rank) for length in head_lengths]
    last = np.hstack([np.eye(slices, dtype=np.int64), MODULAR.random(rng, slices, rank)])[:, :rank]
    _, shared = MODULAR.kernel(outer_products(heads, MODULAR).T)
    moves = [MODULAR.multiply(tangents(term(heads, j), MODULAR)[1:], shared) for j in range(rank)]
    allowed = [MODULAR.kernel(move)[1] for move in moves[:slices]]
    allowed += [np.eye(shared.shape[1], dtype=np.int64)] * (slices - len(allowed))
    coupled = np.vstack([moves[0][:0], *moves[slices:]])
    weights = last[:, slices:].repeat(len(moves[0]), axis=1)
    conditions = np.hstack(
        [
            MODULAR.multiply(coupled, basis) * row[:, None] % PRIME
            for basis, row in zip(allowed, weights, strict=True)
        ]
    )
    _, solutions = MODULAR.kernel(conditions) if len(conditions) else (0, None)
    count = conditions.shape[1] if solutions is None else solutions.shape[1]

    def hessians() -> np.ndarray:
        mixed = MODULAR.random(rng, count, min(count, format.term_parameters))
        mixed = mixed if solutions is None else MODULAR.multiply(solutions, mixed)
        parts = np.split(mixed, np.cumsum([basis.shape[1] for basis in allowed])[:-1])
        inside = np.hstack(
            [MODULAR.multiply(basis, part) for basis, part in zip(allowed, parts, strict=True)]
        )
        normals = MODULAR.multiply(shared, inside).reshape(format.entries, -1)
        return stacked_hessians(normals, term([*heads, last], 0), MODULAR)

    return _Span(format.entries - count, hessians)


def _span_of_forms(format: Format, rank: int, rng: np.random.Generator) -> _Span:
    """A normal is a polynomial that is singular at each of the points."""
    exponents, variables = format.exponents(), format.lengths[0]
    points = MODULAR.random(rng, variables, rank)
    points[:, 0] = 1  # scaling the variables moves any point here
    powers = np.array(
        [[[pow(int(x), k, PRIME) for x in row] for k in range(format.degree + 1)] for row in points]
    )
    monomials = np.ones((format.entries, rank), np.int64)
    for variable in range(variables):
        monomials = monomials * powers[variable, exponents[:, variable]] % PRIME
    # x·∂/∂x multiplies a monomial by its exponent, and vanishes where ∂/∂x does.
    span, normals = MODULAR.kernel(khatri_rao([exponents.T, monomials.T]) % PRIME)

    def hessians() -> np.ndarray:
        mixed = MODULAR.sample(normals, min(normals.shape[1], variables), rng)
        return MODULAR.multiply(khatri_rao([mixed.T, exponents.T]) % PRIME, exponents)

    return _Span(span.value, hessians)
