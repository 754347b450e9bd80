"""How many numbers each format holds as the number of modes grows, with all lengths and all ranks equal.

The counts are exact integers. For the small orders they are also taken from real decompositions.

Results:
orders: the numbers of modes, from 2 to `order`, along which the other lists run
dense: nᵈ, the number of entries
tucker: rᵈ + dnr
train: (d − 2)nr² + 2nr
cp: dnr
counted: `dense`, `tucker` and `train` as the sizes of actual arrays; null past 200,000 entries or 17 modes
"""

from typing import Any, Self

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field, model_validator

import figwright
from figwright import charts
from figwright.numerics.streams import stream
from figwright.numerics.train import train_storage, tt_svd
from figwright.numerics.tucker import hosvd, tucker_storage

TITLE = "The storage of four formats against the number of modes"
CAPTION = """{% set last = at(orders=settings.order) %}Modes of length {{ settings.length }} at rank
{{ settings.rank }}. With {{ settings.order }} modes there {{ "is" if last.dense == 1 else "are" }}
{{ last.dense if last.dense < 1e9 else last.dense | sig(3) }}
{{ colour("entry" if last.dense == 1 else "entries", 0) }}; {{ colour("Tucker", 1) }} holds
{{ last.tucker if last.tucker < 1e9 else last.tucker | sig(3) }} numbers, the {{ colour("train", 2) }}
{{ last.train }} and {{ colour("CP", 3) }} {{ last.cp }}. Lines are formulas, and any rings are the sizes of
computed arrays."""

MOST_ENTRIES_COUNTED = 200_000
FORMATS = {"dense": "every entry", "tucker": "Tucker", "train": "train", "cp": "CP"}


class Settings(figwright.Settings):
    length: int = Field(default=20, ge=1, le=10_000)
    """The length of every mode."""
    order: int = Field(default=20, ge=2, le=64)
    """The largest number of modes."""
    rank: int = Field(default=4, ge=1)
    """The rank of every mode, of every cut and of the CP decomposition."""

    @model_validator(mode="after")
    def _rank_fits(self) -> Self:
        if self.rank > self.length:
            raise ValueError(f"a mode of length {self.length} cannot have rank {self.rank}")
        return self


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    n, r, orders = settings.length, settings.rank, range(2, settings.order + 1)
    counted = [_count(n, d, r, rng) if max(n, 2) ** d <= MOST_ENTRIES_COUNTED else {} for d in orders]
    return {
        "orders": list(orders),
        "dense": [n**d for d in orders],
        "tucker": [tucker_storage([n] * d, [r] * d) for d in orders],
        "train": [train_storage([n] * d, [r] * (d - 1)) for d in orders],
        "cp": [d * n * r for d in orders],
        "counted": {name: [sizes.get(name) for sizes in counted] for name in ("dense", "tucker", "train")},
    }


def _count(length: int, order: int, rank: int, rng: np.random.Generator) -> dict[str, int]:
    tensor = stream(rng, "target", order).standard_normal([length] * order)
    core, bases = hosvd(tensor, rank, sequential=True)
    return {
        "dense": tensor.size,
        "tucker": sum(part.size for part in (core, *bases)),
        "train": sum(part.size for part in tt_svd(tensor, max_rank=rank).cores),
    }


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    series = {label: results[name] for name, label in FORMATS.items()}
    plot = charts.lines(figure, results["orders"], series, x="modes", y=charts.log("numbers stored"))
    for colour, name in enumerate(("dense", "tucker", "train")):
        plot.points(results["orders"], results["counted"][name], colour=colour, hollow=True)
