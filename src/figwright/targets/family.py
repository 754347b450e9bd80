"""What every family of targets has in common."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from typing import Annotated

import numpy as np
from pydantic import AfterValidator, Field

from figwright.records.settings import Settings
from figwright.records.values import BadInput

MAX_ENTRIES = 20_000_000
MAX_ORDER = 20
MAX_RANK = 500
# Norms square the entries, and squares must stay inside the range of a float.
LARGEST_ENTRY = 1e100


def check_shape(shape: tuple[int, ...]) -> tuple[int, ...]:
    if not 2 <= len(shape) <= MAX_ORDER:
        raise ValueError(f"a target has from 2 to {MAX_ORDER} modes, not {len(shape)}")
    if not 1 <= prod(shape) <= MAX_ENTRIES:
        raise ValueError(f"a target has from 1 to {MAX_ENTRIES:,} entries, not {prod(shape):,}")
    return shape


def _check_name(name: str) -> str:
    if name.startswith("$"):
        raise ValueError(f'"{name}" will name a result, so it cannot start with "$"')
    return name


Name = Annotated[str, Field(min_length=1, max_length=40), AfterValidator(_check_name)]
Shape = Annotated[tuple[Annotated[int, Field(ge=1)], ...], AfterValidator(check_shape)]
Rank = Annotated[int, Field(ge=1, le=MAX_RANK)]


@dataclass(frozen=True)
class Specimen:
    """A target's tensor, with whatever else is known about it."""

    tensor: np.ndarray
    factors: list[np.ndarray] | None = None
    """The factors that it was built from, before any noise: one matrix a mode, one column a term."""
    modes: Sequence[str] | None = None
    """The name of each mode."""
    labels: Sequence[Sequence[str] | Sequence[float] | None] | None = None
    """For each mode, what its indices stand for."""

    def factors_of_rank(self, rank: int) -> list[np.ndarray] | None:
        """The known factors, if they have this many terms."""
        return self.factors if self.factors and self.factors[0].shape[1] == rank else None


class Family(Settings):
    """A way to get a tensor. A family writes `load`; a kind calls `make`."""

    @abstractmethod
    def load(self, rng: np.random.Generator) -> Specimen:
        """The tensor as it is, with NaN in any cell that is missing."""

    def make(self, rng: np.random.Generator) -> Specimen:
        """The tensor, refused unless every cell is there and its norm can be taken."""
        specimen = self.load(rng)
        if missing := np.count_nonzero(np.isnan(specimen.tensor)):
            raise BadInput(
                f"the target is missing {missing:,} of its {specimen.tensor.size:,} cells, "
                "and this kind needs them all"
            )
        if 0 < (peak := np.abs(specimen.tensor).max()) < 1 / LARGEST_ENTRY:
            raise BadInput(
                f"the target's largest entry is {peak:g} in size, and this kind needs "
                f"{1 / LARGEST_ENTRY:g} or more. Change its units"
            )
        return specimen

    def make_nonzero(self, rng: np.random.Generator, *, holes: bool = False) -> Specimen:
        """The same for a kind that measures terms or relative errors, of which a zero tensor has none.

        A kind that only fits, by `decompose`, can allow `holes`.
        """
        specimen = self.load(rng) if holes else self.make(rng)
        if not np.any(np.abs(specimen.tensor) > 0):
            raise BadInput("every entry of the target is zero, so there is nothing to fit")
        return specimen
