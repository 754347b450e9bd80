"""The last pivot of QR with column pivoting on Kahan's matrix, beside its smallest singular value.

The columns tie at every step. LAPACK is given the matrix with column j shrunk by (1 − 1e-7)ʲ, so that
rounding does not break the ties; everything else is of the matrix itself.

Results:
last_pivot: along `sizes`, as are the rest: the last diagonal entry of R, from LAPACK
predicted_pivot: the matrix's own last diagonal entry, (1 − c²) to the power (n − 1)/2
moved: how many columns the pivoting moved
smallest: the smallest singular value
ratio: the last diagonal entry over the smallest singular value
ratio_bound: a closed form that the ratio cannot be below
best_pivot: the last pivot in the best order of the columns
"""

from typing import Annotated, Any

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field

import figwright
from figwright import charts
from figwright.numerics.low_rank import column_pivoting, least_last_pivot
from figwright.numerics.matrices import kahan, kahan_ratio_bound
from figwright.targets.lists import Distinct

TITLE = "Column pivoting on Kahan’s matrix"
CAPTION = """{% set last = at(sizes=settings.sizes | max) %}Kahan’s matrix with $c = \\val{settings.cosine}$.
At size {{ settings.sizes | max }}, pivoting moves {{ last.moved | counted("column") }} and leaves a
{{ colour("last pivot", 0) }} of {{ last.last_pivot }}. The {{ colour("smallest singular value", 1) }} is
{{ last.smallest }}, and the {{ colour("best order", 2) }} of the columns would end on {{ last.best_pivot }}.
Thin lines are closed forms: the pivot, and a bound on the singular value."""

TILT = 1e-7


class Settings(figwright.Settings):
    sizes: Annotated[list[Annotated[int, Field(ge=2, le=400)]], Distinct] = Field(
        default=[10, 20, 30, 40], min_length=1, max_length=40
    )
    """The numbers of rows and columns."""
    cosine: float = Field(default=0.35, gt=0, le=0.7)
    """Kahan’s c: each row holds −c times its diagonal entry to the right of it."""


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    sizes, cosine = settings.sizes, settings.cosine
    pivotings = [column_pivoting(kahan(size, cosine, tilt=TILT)) for size in sizes]
    # Inverting this triangle adds only positive numbers, so it is accurate far below the SVD's floor.
    inverses = [np.linalg.inv(kahan(size, cosine)) for size in sizes]
    smallest = np.array([1 / np.linalg.norm(inverse, 2) for inverse in inverses])
    predicted = np.sqrt(1 - cosine**2) ** (np.array(sizes) - 1)
    return {
        "last_pivot": [pivoting.last_pivot for pivoting in pivotings],
        "predicted_pivot": predicted,
        "moved": [pivoting.moved for pivoting in pivotings],
        "smallest": smallest,
        "ratio": predicted / smallest,
        "ratio_bound": [kahan_ratio_bound(size, cosine) for size in sizes],
        "best_pivot": [least_last_pivot(inverse) for inverse in inverses],
    }


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    sizes = settings.sizes
    plot = charts.plot(figure, x="size of the matrix", y=charts.log("distance from singular"), sort=True)
    plot.reference(sizes, results["predicted_pivot"])
    plot.reference(sizes, results["predicted_pivot"] / results["ratio_bound"])
    plot.points(sizes, results["last_pivot"], "last pivot")
    plot.points(sizes, results["smallest"], "smallest singular value")
    plot.points(sizes, results["best_pivot"], "last pivot in the best order", hollow=True)
