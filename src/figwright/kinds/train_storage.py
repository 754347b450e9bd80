"""The storage that TT-SVD needs as a tensor gains modes.

The tensor of d modes is the target with every later index held at 0.

Results:
orders: the numbers of modes, from 2 up, along which the other lists run
entries: how many numbers the tensor holds
storage: how many its train holds
predicted: how many a train holds whose ranks are all `rank`, or as near to it as the shape allows
largest_rank: the largest rank of the train
saving: `entries` over `storage`
error: the relative error of the train
"""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field

import figwright
from figwright import charts
from figwright.numerics.norms import relative_distance
from figwright.numerics.streams import stream
from figwright.numerics.train import full_ranks, train_storage, tt_svd
from figwright.targets import Rank, SineSum, Target

TITLE = "The storage of a tensor train as the tensor gains modes"
CAPTION = """{% set last = at(orders=orders | max) %}With {{ orders | max }} modes the tensor has
{{ last.entries }} {{ colour("entry" if last.entries == 1 else "entries", 0) }}. Its {{ colour("train", 1) }}
holds {{ last.storage }} numbers, with a largest rank of {{ last.largest_rank }} and an error of
{{ last.error }}. A train of rank {{ settings.rank }} holds {{ last.predicted }}."""


class Settings(figwright.Settings):
    target: Target = SineSum(shape=(6,) * 6)
    """The tensor with all its modes."""
    rank: Rank = 2
    """The rank of the train to compare with. A sine of a sum has rank 2 at every cut."""
    tolerance: float = Field(default=1e-10, ge=1e-14, lt=1)
    """A singular value is kept if it exceeds this share of the largest at its cut."""


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    whole = settings.target.make_nonzero(stream(rng, "target")).tensor
    orders = range(2, whole.ndim + 1)
    rows = [_split(whole.reshape(*whole.shape[:order], -1)[..., 0], settings) for order in orders]
    columns = {name: [row[name] for row in rows] for name in rows[0]}
    return {"orders": list(orders), **columns, "error": figwright.within(columns["error"], abs=1e-13)}


def _split(tensor: np.ndarray, settings: Settings) -> dict[str, Any]:
    train = tt_svd(tensor, tolerance=settings.tolerance)
    storage = train_storage(tensor.shape, train.ranks)
    expected_ranks = [min(settings.rank, most) for most in full_ranks(tensor.shape)]
    return {
        "entries": tensor.size,
        "storage": storage,
        "predicted": train_storage(tensor.shape, expected_ranks),
        "largest_rank": max(train.ranks),
        "saving": tensor.size / storage,
        "error": relative_distance(tensor, train.full()),
    }


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    orders = results["orders"]
    plot = charts.plot(figure, x="modes", y=charts.log("numbers stored"))
    plot.line(orders, results["entries"], "every entry", markers=True)
    plot.reference(orders, results["predicted"], f"rank {settings.rank}")
    plot.points(orders, results["storage"], "train")
