"""The families that are made from a formula, a random stream or typed entries."""

from math import prod
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, field_validator, model_validator

from figwright.numerics import constructions
from figwright.targets.family import LARGEST_ENTRY, Family, Rank, Shape, Specimen, check_shape
from figwright.targets.lists import Distinct
lazy from figwright.numerics.cp import reconstruct

MOST_TERM_ENTRIES = 200_000_000

SequencePlaces = Annotated[
    tuple[Annotated[int, Field(ge=1, le=1_000_000)], ...], Field(min_length=1, max_length=100), Distinct
]


def _built_from(factors: list[np.ndarray]) -> Specimen:
    return Specimen(reconstruct(factors), factors)


class Planted(Family):
    """A sum of random rank-one terms, so that the answer is known."""

    family: Literal["planted"] = "planted"
    """A sum of random rank-one terms."""
    shape: Shape = (6, 6, 6)
    """The length of each mode."""
    rank: Rank = 3
    """The number of terms."""
    collinearity: float = Field(default=0.0, ge=0, le=1 - 1e-12)
    """0 gives standard normal factors; anything else gives unit columns with that cosine between them."""
    noise: float = Field(default=0.0, ge=0, le=1e6)
    """The norm of added normal noise, relative to the norm of the tensor."""

    @model_validator(mode="after")
    def _can_be_built(self) -> Self:
        if (size := prod(self.shape) * self.rank) > MOST_TERM_ENTRIES:
            raise ValueError(f"entries times rank may be at most {MOST_TERM_ENTRIES:,}, not {size:,}")
        if self.collinearity and self.rank > min(self.shape):
            raise ValueError(
                f"{self.rank} collinear terms need every mode to have a length of at least {self.rank}, "
                f"and the shortest has {min(self.shape)}"
            )
        return self

    def load(self, rng: np.random.Generator) -> Specimen:
        factors = constructions.planted_factors(self.shape, self.rank, rng, collinearity=self.collinearity)
        return Specimen(constructions.with_noise(_built_from(factors).tensor, self.noise, rng), factors)


class Border(Family):
    """The tensor W, which has rank 3 and no best approximation of rank 2."""

    family: Literal["border"] = "border"
    """The 2×2×2 tensor with ones at (0,0,1), (0,1,0) and (1,0,0)."""

    def load(self, rng: np.random.Generator) -> Specimen:
        return _built_from(constructions.border_factors())


class BorderSequence(Family):
    """A tensor of rank 2 that is close to W."""

    family: Literal["border_sequence"] = "border_sequence"
    """n(e₁ + e₂/n)^⊗3 − n·e₁^⊗3."""
    n: float = Field(default=16.0, ge=1, le=1e8)
    """The place in the sequence. The distance to W is about √3/n."""

    def load(self, rng: np.random.Generator) -> Specimen:
        return _built_from(constructions.border_sequence_factors(self.n))


class Shaped(Family):
    shape: Shape = (12, 12, 12)
    """The length of each mode."""


class Hilbert(Shaped):
    """The Hilbert tensor."""

    family: Literal["hilbert"] = "hilbert"
    """1/(1 + i + j + k + …), with indices from 0."""

    def load(self, rng: np.random.Generator) -> Specimen:
        return Specimen(constructions.hilbert(self.shape))


class Smooth(Shaped):
    """The Hilbert tensor, one step further from its pole."""

    family: Literal["smooth"] = "smooth"
    """1/(2 + i + j + k + …), with indices from 0."""

    def load(self, rng: np.random.Generator) -> Specimen:
        return Specimen(constructions.hilbert(self.shape, shift=2))


class Wave(Shaped):
    """A fast plane wave. No unfolding has rank above 2."""

    family: Literal["wave"] = "wave"
    """sin(i + j + k + …), with indices from 1."""

    def load(self, rng: np.random.Generator) -> Specimen:
        return Specimen(constructions.sine_of_sum(self.shape, phase=len(self.shape)))


class SineSum(Shaped):
    """A slow plane wave. No unfolding has rank above 2."""

    family: Literal["sine_sum"] = "sine_sum"
    """sin((i + j + k + …)/5), with indices from 0."""

    def load(self, rng: np.random.Generator) -> Specimen:
        return Specimen(constructions.sine_of_sum(self.shape, frequency=1 / 5))


class Product(Shaped):
    """A tensor of rank one."""

    family: Literal["product"] = "product"
    """1/((1 + i)(1 + j)(1 + k)…), with indices from 0."""

    def load(self, rng: np.random.Generator) -> Specimen:
        return _built_from(constructions.product_factors(self.shape))


class Noise(Shaped):
    """A tensor with no structure."""

    family: Literal["noise"] = "noise"
    """Independent standard normal entries."""

    def load(self, rng: np.random.Generator) -> Specimen:
        return Specimen(rng.standard_normal(self.shape))


class Entries(Family):
    """A tensor typed out in full."""

    family: Literal["entries"] = "entries"
    """The numbers in `values`."""
    values: list[Any] = Field(default=[[[1, 0], [0, 0]], [[0, 0], [0, 1]]])
    """Nested lists of numbers, with the first index outermost."""

    @field_validator("values")
    @classmethod
    def _form_a_tensor(cls, values: list[Any]) -> list[Any]:
        cells = np.array(values, dtype=object)
        for cell in cells.flat:
            if isinstance(cell, list | tuple):
                raise ValueError(f"the lists are ragged: those at depth {cells.ndim + 1} differ in length")
            if isinstance(cell, bool) or not isinstance(cell, int | float) or not abs(cell) <= LARGEST_ENTRY:
                raise ValueError(f"an entry must be a number of size {LARGEST_ENTRY:g} or less, not {cell!r}")
        check_shape(cells.shape)
        return values

    def load(self, rng: np.random.Generator) -> Specimen:
        return Specimen(np.array(self.values, dtype=float))
