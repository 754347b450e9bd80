"""How many terms each criterion can certify, tried alone on random whole-number factors."""

from collections.abc import Callable

import numpy as np

from figwright.numerics.secants.fields import MODULAR
from figwright.numerics.secants.formats import Format
from figwright.numerics.uniqueness.arithmetic import Arithmetic, Exact, Factors, Finding
from figwright.numerics.uniqueness.compound import compound_test
from figwright.numerics.uniqueness.contact import contact_test
from figwright.numerics.uniqueness.kruskal import KRank, k_rank, kruskal

CRITERIA: dict[str, Callable[[Factors, list[KRank], Arithmetic], Finding]] = {
    "kruskal": kruskal,
    "compound": compound_test,
    "contact_locus": lambda factors, *_: contact_test(factors, MODULAR),
}


def highest_certified(criterion: str, size: int, rng: np.random.Generator) -> int | None:
    """For size×size×size, among ranks of `size` and up."""
    cube, exact = Format.of_tensors(size, size, size), Exact()
    largest = [KRank(size, 1.0, True)] * 3
    for rank in range(cube.entries // cube.term_parameters, size - 1, -1):
        factors = list(rng.integers(-9999, 10000, (3, size, rank)).astype(object))
        # The k-ranks are dear at high rank, so they are assumed first and confirmed on success.
        passes = CRITERIA[criterion](factors, largest, exact).decides
        if passes and all(k_rank(factor, exact).value == size for factor in factors):
            return rank
    return None
