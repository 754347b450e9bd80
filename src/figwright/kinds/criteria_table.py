"""The most terms that each criterion certifies for one n×n×n tensor with random whole-number factors.

Each is tried alone, in exact arithmetic, from the highest rank that could be unique down to n.

Results:
kruskal: along sizes, by Kruskal's condition; null if no rank passes
compound: along sizes, by the compound-matrix test, without its refinement
contact_locus: along sizes, by the contact locus with the Koszul smoothness certificate
generic: along sizes, the highest rank at which almost every tensor is proved unique
"""

from typing import Annotated, Any

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field

import figwright
from figwright import charts
from figwright.numerics.secants.census import proved_rank
from figwright.numerics.secants.formats import Format
from figwright.numerics.streams import stream
from figwright.numerics.uniqueness.reach import CRITERIA, highest_certified
from figwright.targets.lists import Distinct

TITLE = "The most terms that each criterion certifies"
CAPTION = """The highest rank certified for random factors; the best in each row is tinted. At $n$ =
{{ settings.sizes | last }}, Kruskal's condition reaches {{ kruskal | last | counted("term") }}, the compound
test {{ compound | last }} and the contact locus {{ contact_locus | last }}. Almost every such tensor is
unique up to {{ generic | last }}."""


class Settings(figwright.Settings):
    sizes: Annotated[tuple[Annotated[int, Field(ge=3, le=9)], ...], Distinct] = Field(
        default=(4, 5, 6, 7, 8, 9), min_length=1, max_length=7
    )
    """The values of n. Past 9 the compound matrices and Koszul flattenings are too large."""


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    sizes = settings.sizes
    certified = {name: [highest_certified(name, n, stream(rng, name, n)) for n in sizes] for name in CRITERIA}
    return certified | {
        "generic": [proved_rank(Format((n, n, n)), stream(rng, "generic", n))[0] for n in sizes]
    }


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    ranks = [[results[name][row] or 0 for name in CRITERIA] for row in range(len(settings.sizes))]
    charts.table(
        figure,
        [["best" if rank == max(row) else "" for rank in row] + [""] for row in ranks],
        text=[
            [str(rank or "none") for rank in (*row, truth)]
            for row, truth in zip(ranks, results["generic"], strict=True)
        ],
        rows=[f"{n}×{n}×{n}" for n in settings.sizes],
        columns=["Kruskal", "compound", "contact locus", "generic"],
        colours={"best": "green"},
    )
