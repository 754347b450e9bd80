"""What a search for decompositions reports."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np

Method = Literal["dimension", "monodromy", "multistart"]
Stop = Literal["infinite", "quiet", "budget", "failures"]


@dataclass(frozen=True)
class Count:
    """A lower bound on the decompositions of a general tensor over the complex numbers, with its evidence."""

    count: int | None
    """None if there are infinitely many."""
    method: Method
    stop: Stop
    """`quiet`: the last loops or starts found nothing new. `budget`: the search was cut short.
    `failures`: it was quiet, but too many paths or starts failed for that to mean much."""
    found: list[int] = field(default_factory=list)
    """The count after 0, 1, 2, … loops or starts."""
    tried: int = 0
    """Paths or starts."""
    failed: int = 0
    """Those that ended at no decomposition, or at one that another path of the same edge had reached."""
    freedom: int = 0
    """The dimension of the set of decompositions."""
    tensor: np.ndarray | None = None
    """Flattened, with modes in rising length, and of norm 1. A form's entries are `Format.exponents`."""
    terms: list[np.ndarray] = field(default_factory=list)
    """Each decomposition of `tensor`, as a matrix with a flattened term in each column."""

    @property
    def quiet(self) -> int:
        """Loops or starts since the last new decomposition."""
        return quiet_run(self.found)

    @property
    def residual(self) -> float:
        """The largest relative error among the decompositions."""
        return max(
            (float(np.linalg.norm(terms.sum(axis=1) - self.tensor)) for terms in self.terms), default=0.0
        )


def quiet_run(found: list[int]) -> int:
    return len(found) - 1 - found.index(found[-1]) if found else 0
