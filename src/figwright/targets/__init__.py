"""The tensors that kinds work on. A `Target` is a setting, and `target.make(rng)` is its tensor."""

from typing import Annotated

from pydantic import AfterValidator, Field

from figwright.records.settings import Settings
from figwright.targets.family import Family, Name, Rank, Shape, Specimen
from figwright.targets.stored import Dataset, File
from figwright.targets.synthetic import (
    Border,
    BorderSequence,
    Entries,
    Hilbert,
    Noise,
    Planted,
    Product,
    SequencePlaces,
    SineSum,
    Smooth,
    Wave,
)

__all__ = [
    "Border",
    "BorderSequence",
    "Case",
    "CaseName",
    "Cases",
    "Dataset",
    "Entries",
    "Family",
    "File",
    "Hilbert",
    "Noise",
    "Planted",
    "Product",
    "Rank",
    "SequencePlaces",
    "Shape",
    "SineSum",
    "Smooth",
    "Specimen",
    "Target",
    "Wave",
]

Target = Annotated[
    Planted
    | Border
    | BorderSequence
    | Hilbert
    | Smooth
    | Wave
    | SineSum
    | Product
    | Noise
    | Entries
    | File
    | Dataset,
    Field(discriminator="family"),
]


class Case(Settings):
    """A tensor, and the number of terms to fit to it."""

    target: Target = Planted()
    """The tensor."""
    rank: Rank = 3
    """The number of terms in the fit."""


def _check_case_name(name: str) -> str:
    if name in ("at", "colour", "results", "settings"):
        raise ValueError(f'a case cannot be called "{name}", which has its own meaning in captions')
    return name


CaseName = Annotated[Name, AfterValidator(_check_case_name)]
Cases = Annotated[dict[CaseName, Case], Field(min_length=1, max_length=12)]
