"""The error of a truncated SVD beside the singular values that predict it, and beside random rivals.

The matrix has singular values spaced evenly on a log scale down from 1. A rival of rank k projects it on
the span of k random combinations of its columns. Errors are absolute.

Results:
rank: the ranks tried, at most 12 of them; the lists below run along it
error: the 2-norm of what the truncated SVD leaves
predicted: the first singular value left out
frobenius_error: the Frobenius norm of what it leaves
frobenius_predicted: the norm of all the singular values left out
best_rival: the least 2-norm error among the rivals
worst_rival: the greatest
discrepancy: the largest difference between an error and its prediction, in either norm
closer_rivals: how many rivals, over all ranks, beat the truncated SVD by more than rounding
"""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field

import figwright
from figwright import charts
from figwright.numerics.low_rank import deflate, spectral_norms, truncations
from figwright.numerics.matrices import with_singular_values
from figwright.numerics.streams import stream
from figwright.numerics.subspaces import tail_norm

TITLE = "The error of the best approximation of each rank"
CAPTION = """A {{ settings.size }}×{{ settings.size }} matrix with singular values from 1 down to
{{ settings.smallest }}. The error of the {{ colour("truncated SVD", 0) }} and the first singular value that
it leaves out differ by about {{ discrepancy }} at worst. Of the {{ colour("random rivals", 1) }},
{{ settings.rivals }} at each rank, {{ closer_rivals or "none" }} came closer."""

MOST_RANKS = 12
ROUNDING = 1e-14


class Settings(figwright.Settings):
    size: int = Field(default=12, ge=2, le=300)
    """The number of rows and of columns."""
    smallest: float = Field(default=1e-9, ge=1e-12, le=1)
    """The smallest singular value."""
    rivals: int = Field(default=30, ge=1, le=100)
    """How many random approximations to try at each rank."""


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    values = np.geomspace(1, settings.smallest, settings.size)
    matrix = with_singular_values(values, stream(rng, "matrix"))
    ranks = np.unique(np.linspace(1, settings.size - 1, MOST_RANKS).round().astype(int))
    remainders = matrix - np.array(list(truncations(matrix, ranks)))
    errors = np.array([spectral_norms(remainders), np.linalg.matrix_norm(remainders)])
    predicted = np.array([values[ranks], [tail_norm(values, rank) for rank in ranks]])
    sketches = (stream(rng, "rivals", k).standard_normal((settings.rivals, settings.size, k)) for k in ranks)
    rivals = np.array([spectral_norms(deflate(matrix, sketch)) for sketch in sketches])
    # A rival's span rests on the smallest singular values, and magnifies rounding by their reciprocal.
    slack = max(1e-8, 10 * ROUNDING / settings.smallest)
    return {
        "rank": ranks,
        "error": figwright.within(errors[0], abs=ROUNDING),
        "predicted": predicted[0],
        "frobenius_error": figwright.within(errors[1], abs=ROUNDING),
        "frobenius_predicted": predicted[1],
        "best_rival": figwright.within(rivals.min(axis=1), rel=slack),
        "worst_rival": figwright.within(rivals.max(axis=1), rel=slack),
        "discrepancy": figwright.noise(np.abs(errors - predicted).max()),
        "closer_rivals": int(np.sum(rivals < errors[0][:, None] - ROUNDING)),
    }


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    rank = results["rank"]
    plot = charts.plot(figure, x="rank", y=charts.log("error in the 2-norm"))
    plot.band(rank, results["best_rival"], results["worst_rival"], "random rivals", colour=1)
    plot.reference(rank, results["predicted"], "next singular value")
    plot.points(rank, results["error"], "truncated SVD", colour=0)
