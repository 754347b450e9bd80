"""What the kinds that score methods against a target's planted terms have in common."""

from typing import Annotated

import numpy as np
from pydantic import Field

from figwright.numerics import comparison, cp
from figwright.numerics.algebraic import Solution
from figwright.numerics.comparison import NAMES, Method
from figwright.records.values import BadInput
from figwright.targets.family import Specimen
from figwright.targets.lists import Distinct

Methods = Annotated[list[Method], Field(min_length=1, max_length=len(NAMES)), Distinct]


def planted_terms(target: Specimen) -> cp.Factors:
    if target.factors is None:
        raise BadInput("a score needs a target whose terms are known, such as the family planted")
    return target.factors


def solutions(
    method: Method, tensor: cp.Array, rank: int, rng: np.random.Generator, *, runs: int, sweeps: int
) -> list[Solution]:
    """As `comparison.solve`, but a tensor that the method cannot take is the author's mistake."""
    try:
        return comparison.solve(method, tensor, rank, rng, runs=runs, sweeps=sweeps)
    except ValueError as error:
        raise BadInput(f'{error}. Change the target, or leave "{method}" out of methods') from None
