"""The spaces in which we decompose: tensors of a shape, or forms of a degree."""

from dataclasses import dataclass
from itertools import combinations_with_replacement, product
from math import comb, prod

import numpy as np


@dataclass(frozen=True)
class Format:
    """A term has one vector for each of `lengths`. In a form its one vector is raised to `degree`."""

    lengths: tuple[int, ...]
    degree: int = 1

    @staticmethod
    def of_tensors(*shape: int) -> "Format":
        """Modes are sorted, since their order changes no dimension and no count."""
        if len(shape) < 2 or min(shape) < 1:
            raise ValueError(f"a shape needs two or more modes of length 1 or more, not {list(shape)}")
        return Format(tuple(sorted(shape)))

    @staticmethod
    def of_forms(variables: int, degree: int) -> "Format":
        """Homogeneous polynomials, which are the symmetric tensors of order `degree`."""
        if variables < 1 or degree < 1:
            raise ValueError(f"variables and degree must be 1 or more, not {variables} and {degree}")
        return Format((variables,), degree)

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
                f"{self} is too large: it has {self.entries:,} entries, and {task} takes {entries:,}"
            )

    def __str__(self) -> str:
        if self.symmetric:
            return f"degree {self.degree} in {self.lengths[0]} variable{'s' * (self.lengths[0] > 1)}"
        return "×".join(map(str, self.lengths))
