"""The spaces in which we decompose: tensors of a shape, or forms of a degree."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement, product
from math import comb, prod
from operator import index

import numpy as np

from figwright.numerics.arrays import MOST_MODES


@dataclass(frozen=True)
class Format:
    """A term has one vector for each of `lengths`. In a form its one vector is raised to `degree`."""

    lengths: tuple[int, ...]
    degree: int = 1

    @staticmethod
    def of_tensors(*shape: int) -> Format:
        """Modes are sorted, since their order changes no dimension and no count."""
        if not 2 <= len(shape) <= MOST_MODES or min(shape) < 1:
            raise ValueError(f"a shape needs 2 to {MOST_MODES} modes of length 1 or more, not {list(shape)}")
        return Format(tuple(sorted(map(index, shape))))

    @staticmethod
    def of_forms(variables: int, degree: int) -> Format:
        """Homogeneous polynomials, which are the symmetric tensors of order `degree`."""
        if not (1 <= variables <= 1000 and 1 <= degree <= 1000):
            raise ValueError(f"variables and degree must be from 1 to 1,000, not {variables} and {degree}")
        return Format((index(variables),), index(degree))

    @staticmethod
    def named_by(shape: Sequence[int] | None, variables: int | None, degree: int | None) -> Format | None:
        """From a shape, or from variables and a degree. None if none of them is given."""
        if variables is None and degree is None:
            return None if shape is None else Format.of_tensors(*shape)
        if shape is not None or variables is None or degree is None:
            raise ValueError("give either shape, or both variables and degree")
        return Format.of_forms(variables, degree)

    @property
    def symmetric(self) -> bool:
        return len(self.lengths) == 1

    @property
    def entries(self) -> int:
        return prod(comb(length + self.degree - 1, self.degree) for length in self.lengths)

    @property
    def term_parameters(self) -> int:
        return 1 + sum(length - 1 for length in self.lengths)

    @property
    def balance_point(self) -> int:
        """The rank past which a tensor with a long enough last mode has infinitely many decompositions."""
        return prod(self.lengths[:-1]) - sum(length - 1 for length in self.lengths[:-1])

    def exponents(self) -> np.ndarray:
        """Each entry of a term is a monomial in its vectors, laid end to end. One row an entry."""
        ends = np.cumsum(self.lengths)
        modes = [
            combinations_with_replacement(range(end - length, end), self.degree)
            for end, length in zip(ends, self.lengths, strict=True)
        ]
        return np.array([np.bincount(np.ravel(entry), minlength=ends[-1]) for entry in product(*modes)])

    def require_at_most(self, entries: int, task: str) -> None:
        if self.entries > entries:
            raise ValueError(
                f"{self} is too large: it has {self.entries:,} entries, and {task} takes at most {entries:,}"
            )

    def __str__(self) -> str:
        if self.symmetric:
            return f"degree {self.degree} in {self.lengths[0]} variable{'s' * (self.lengths[0] > 1)}"
        return "×".join(map(str, self.lengths))
