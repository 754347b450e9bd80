"""Where a ratings tensor is observed, and which ratings it holds. Only counts are recorded.

Results:
shape: users, items and bins of time
cells: how many cells are observed
share: their share of the tensor
pair_share: the share of pairs of a user and an item that are rated at some time
busiest_share: the share of ratings that fall in their user's busiest bin
by_bin: the number of ratings in each bin
busiest_by_bin: how many of those are by users whose busiest bin it is
levels: the values that ratings take, or the middles of ten ranges of them
by_level: the number of ratings at each
"""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from figwright import charts
from figwright.numerics.streams import stream
from figwright.targets.ratings import Ratings

TITLE = "When the ratings were given, and what they were"
CAPTION = """The {{ cells }} {% if not (settings.dataset or settings.path) %}simulated {% endif %}ratings fill
{{ share | percent(1) }} of the {{ shape | join("×") }} tensor, and {{ busiest_share | percent(0) }} of them
fall in their user's busiest bin of time."""


class Settings(Ratings):
    pass


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    cells = settings.cells(stream(rng, "ratings"))
    users, items, bins = cells.shape
    counts = np.zeros((users, bins), int)
    np.add.at(counts, tuple(cells.indices[::2]), 1)
    levels, by_level = np.unique(cells.values, return_counts=True)
    if len(levels) > 10:
        by_level, edges = np.histogram(cells.values, 10)
        levels = (edges[1:] + edges[:-1]) / 2
    return {
        "shape": cells.shape,
        "cells": len(cells),
        "share": cells.share,
        "pair_share": np.unique(cells.indices[:2], axis=1).shape[1] / (users * items),
        "busiest_share": counts.max(axis=1).sum() / len(cells),
        "by_bin": counts.sum(axis=0),
        "busiest_by_bin": np.bincount(counts.argmax(axis=1), counts.max(axis=1), bins).astype(int),
        "levels": levels,
        "by_level": by_level,
    }


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    when, what = charts.panels(figure, ["By bin of time", "By rating"])
    bins = charts.bars(
        when,
        range(1, len(results["by_bin"]) + 1),
        results["by_bin"],
        x="ratings",
        notes=_counts(results["by_bin"]),
    )
    bins.marks(results["busiest_by_bin"], "in their user's busiest bin")
    levels = [charts.number(level) for level in results["levels"]]
    charts.bars(what, levels, results["by_level"], x="ratings", notes=_counts(results["by_level"]))


def _counts(counts: np.ndarray) -> list[str]:
    return [f"{count:,}" for count in counts]
