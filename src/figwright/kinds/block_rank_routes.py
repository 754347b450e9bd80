"""Three answers to what rank a block of the kernel 1/(y − x) needs: a bound, a series, and the SVD.

The points x and y fill two unit intervals a gap apart. Errors are relative, in the Frobenius norm.

Results:
rank: 1, 2, 3, …; the three lists run along it
bound: qᵏ/(1 − q) at rank k, where q = 1/(1 + gap)
expansion: the error of the geometric series cut to that rank
svd: the error of the best approximation of that rank
slopes: for `bound`, `expansion` and `svd`, the decades that a rank adds to errors above 1e-12, or null
predicted_slope: the same for the SVD, from Zolotarev's closed form for dense points
"""

from itertools import islice
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field

import figwright
from figwright import charts
from figwright.numerics import far_field
from figwright.numerics.subspaces import singular_values, tail_norm

TITLE = "Three routes to the rank of a smooth block"
CAPTION = """The kernel $1/(y-x)$ on {{ settings.points }} points in each of two unit intervals,
{{ settings.gap }} apart. At rank {{ rank | max }} the {{ colour("bound", 2) }} promises {{ bound | last }},
the {{ colour("series", 1) }} reaches {{ expansion | last }} and the {{ colour("SVD", 0) }} reaches
{{ svd | last }}. The thin line falls at Zolotarev’s rate, {{ -predicted_slope }} decades a rank."""

ROUNDING = 1e-14
FITTED_ABOVE = 1e-12


class Settings(figwright.Settings):
    points: int = Field(default=128, ge=2, le=2000)
    """How many points each interval holds."""
    gap: float = Field(default=1.0, ge=1e-3, le=1e3)
    """The distance between the intervals, whose length is 1."""
    highest_rank: int = Field(default=14, ge=1, le=60)
    """The highest rank to try."""


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    block = far_field.block(settings.points, settings.gap)
    norm, values = np.linalg.norm(block), singular_values(block)
    ranks = np.arange(1, settings.highest_rank + 1)
    series = islice(far_field.expansions(settings.points, settings.gap), settings.highest_rank)
    errors = {
        "bound": far_field.expansion_bound(ranks, settings.gap),
        "expansion": np.array([np.linalg.norm(block - partial) for partial in series]) / norm,
        "svd": np.array([tail_norm(values, rank) for rank in ranks.tolist()]) / norm,
    }
    slopes = {
        route: far_field.decades_per_rank(error[error > FITTED_ABOVE]) for route, error in errors.items()
    }
    return {
        "rank": ranks,
        "bound": errors["bound"],
        "expansion": figwright.within(errors["expansion"], abs=ROUNDING),
        "svd": figwright.within(errors["svd"], abs=ROUNDING),
        "slopes": figwright.within(slopes, rel=1e-4),
        "predicted_slope": np.log10(far_field.best_rate(settings.gap)),
    }


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    rank = results["rank"]
    plot = charts.plot(figure, x="rank", y=charts.log("relative error", floor=1e-16))
    predicted = results["svd"][0] * 10 ** (results["predicted_slope"] * (rank - 1))
    plot.reference(rank[predicted > 1e-16], predicted[predicted > 1e-16], "Zolotarev’s rate")
    plot.points(rank, results["svd"], "SVD")
    plot.line(rank, results["expansion"], "series", markers=True)
    plot.line(rank, results["bound"], "bound")
