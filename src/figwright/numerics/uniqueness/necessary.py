"""Proofs that a decomposition is not unique: a necessary condition that fails, or a rival that checks."""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations, islice, product
from math import prod

import numpy as np

from figwright.numerics.multilinear import khatri_rao
from figwright.numerics.secants.formats import Format
from figwright.numerics.uniqueness.arithmetic import ROUNDING, Arithmetic, Exact, Factors, Finding

MAX_SUBSETS = 500


def redundant_term(factors: Factors, arithmetic: Arithmetic) -> Finding:
    """If the terms are dependent once a mode is left out, the others can absorb one of them."""
    rank = factors[0].shape[1]
    for term in range(rank):
        if not all(factor[:, term].any() for factor in factors):
            return Finding(True, f"term {term + 1} is zero")
    for mode in range(len(factors)):
        others = [*factors[:mode], *factors[mode + 1 :]]
        if max(map(len, others)) < rank and len(arithmetic.merge(others)) < rank:
            return Finding(True, f"without mode {mode + 1} the terms are dependent, so fewer would do")
    return Finding(False, "the terms stay independent without any one mode")


def excess_parameters(factors: Factors, arithmetic: Arithmetic) -> Finding:
    """Terms with more parameters than the space that they span has entries can move without changing it.

    Every fibre of a polynomial map has at least the dimension of its source less that of its target.
    That is a fact about complex numbers: the other decompositions need not be real.
    """
    for terms in _suspects(factors, arithmetic):
        space = Format.of_tensors(*(len(arithmetic.compress(factor[:, terms])) for factor in factors))
        parameters = len(terms) * space.term_parameters
        if parameters > space.entries:
            names = ", ".join(str(term + 1) for term in terms[:-1]) + f" and {terms[-1] + 1}"
            return Finding(True, f"terms {names} have {parameters} parameters in a space of {space.entries}")
    return Finding(False, "no set of terms that was tried has more parameters than entries")


def check_rival(factors: Factors, rival: Factors, arithmetic: Arithmetic) -> Finding:
    """Does `rival` sum to the same tensor, with no more terms, and with one that is new?"""
    rank, rival_rank = factors[0].shape[1], rival[0].shape[1]
    joined = [np.hstack(pair) for pair in zip(factors, rival, strict=True)]
    if rival_rank > rank:
        return Finding(False, "the rival has more terms")
    if not _cancels(joined, np.array([1] * rank + [-1] * rival_rank), arithmetic):
        return Finding(False, "the rival sums to another tensor")
    repeated = np.ones((rank, rival_rank), bool)
    for factor, (old, new) in product(joined, np.ndindex(repeated.shape)):
        repeated[old, new] = repeated[old, new] and _parallel(
            factor[:, old], factor[:, rank + new], arithmetic
        )
    if repeated.any(axis=0).all():
        return Finding(False, "the rival has the same terms")
    return Finding(True, "the rival has other terms and the same sum", witness=rival)


def _suspects(factors: Factors, arithmetic: Arithmetic) -> Iterator[list[int]]:
    """All the terms, those that share a vector in some mode, and then small sets."""
    terms = range(factors[0].shape[1])
    yield list(terms)
    for factor in factors:
        for first in terms:
            sharing = [
                term for term in terms[first:] if _parallel(factor[:, first], factor[:, term], arithmetic)
            ]
            yield from ([first, term] for term in sharing[1:])
            if len(sharing) > 2:
                yield sharing
    small = (list(subset) for size in terms[3:] for subset in combinations(terms, size))
    yield from islice(small, MAX_SUBSETS)


def _parallel(first: np.ndarray, second: np.ndarray, arithmetic: Arithmetic) -> bool:
    pivot = np.abs(first).argmax()
    gap = np.abs(first[pivot] * second - second[pivot] * first).max()
    if isinstance(arithmetic, Exact):
        return gap == 0
    return gap <= arithmetic.field.tolerance * abs(first[pivot]) * np.abs(second).max()


def _cancels(factors: Factors, signs: np.ndarray, arithmetic: Arithmetic) -> bool:
    if isinstance(arithmetic, Exact):
        return signs @ prod(factor.T @ factor for factor in factors) @ signs == 0
    triangles = (np.linalg.qr(factor).R for factor in factors)
    terms = reduce(lambda left, right: np.linalg.qr(khatri_rao([left, right])).R, triangles)
    # Against the smallest term, so that a large one cannot hide a difference in it.
    return bool(np.linalg.norm(terms @ signs) <= 10 * ROUNDING * np.linalg.norm(terms, axis=0).min())
