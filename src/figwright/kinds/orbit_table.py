"""The eight orbits of real 2×2×2 tensors, and how many tensors of small integers lie in each.

Everything is computed in exact arithmetic, except the three ranks, which are known for each orbit. "matrix m"
is a matrix of rank 2 times a vector in mode m. A "pair" is two terms, real or complex conjugate.

Results:
orbit: the name of each orbit
unfolding_ranks: its three unfolding ranks, as text
hyperdeterminant: the hyperdeterminant of its simplest member
dimension: its dimension, out of 8
real_rank: its rank over the reals
complex_rank: its rank over the complex numbers
border_rank: the least rank of real tensors that come arbitrarily close to it
count: how many of the tensors lie in it
total: how many tensors there are
"""

from typing import Any, Self

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field, model_validator

import figwright
from figwright import charts
from figwright.numerics.hyperdeterminant import hyperdeterminant
from figwright.numerics.orbits import ORBITS, census, orbit_dimension, unfolding_ranks

TITLE = "The orbits of 2×2×2 tensors with small integer entries"
CAPTION = """The {{ total | counted("tensor") }} with integer entries from {{ settings.lowest }} to
{{ settings.highest }}, by orbit. The hyperdeterminant is positive for {{ at(orbit="real pair").count }} and
negative for {{ at(orbit="complex pair").count }}; of the rest,
{{ at(orbit="W").count | counted("is", "are") }} W in other bases."""

MOST_VALUES = 5


class Settings(figwright.Settings):
    lowest: int = Field(default=-1, ge=-1000, le=1000)
    """The least entry."""
    highest: int = Field(default=1, ge=-1000, le=1000)
    """The greatest entry, at most 4 more than the least."""

    @model_validator(mode="after")
    def _can_be_counted(self) -> Self:
        if not 0 <= self.highest - self.lowest < MOST_VALUES:
            raise ValueError(f"highest must be from {self.lowest} to {self.lowest + MOST_VALUES - 1}")
        return self


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    counts = census(range(settings.lowest, settings.highest + 1))
    return {
        "orbit": [orbit.name for orbit in ORBITS],
        "unfolding_ranks": [", ".join(map(str, unfolding_ranks(orbit.tensor))) for orbit in ORBITS],
        "hyperdeterminant": [hyperdeterminant(orbit.tensor) for orbit in ORBITS],
        "dimension": [orbit_dimension(orbit.tensor) for orbit in ORBITS],
        "real_rank": [orbit.real_rank for orbit in ORBITS],
        "complex_rank": [orbit.complex_rank for orbit in ORBITS],
        "border_rank": [orbit.border_rank for orbit in ORBITS],
        "count": counts,
        "total": counts.sum(),
    }


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    ranks = results["real_rank"]
    notes = [f"{count:,}, of rank {rank}" for count, rank in zip(results["count"], ranks, strict=True)]
    colours = [{2: "blue", 3: "orange"}.get(rank, "muted") for rank in ranks]
    charts.bars(figure, results["orbit"], results["count"], notes=notes, colours=colours, x="tensors")
