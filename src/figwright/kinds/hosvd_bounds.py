"""The error of the truncated higher-order SVD, between the two bounds that its singular values give.

Errors are relative. A mode shorter than a rank is kept whole.

Results:
shape: the length of each mode
error: the error of the HOSVD at each rank
improved: the error after orthogonal iteration from it
lower: the largest of the modes' discarded tails, which no tensor of that rank can beat
upper: the root of the sum of the squared tails, which the HOSVD cannot exceed
storage: how many numbers the core and bases hold
over_lower: `error`, `improved` and `upper`, each divided by `lower`; null where that is below 1e-13
between_bounds: whether both errors lie between the bounds at every rank, to within rounding
"""

from typing import Annotated, Any

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field

import figwright
from figwright import charts
from figwright.numerics.norms import relative_distance
from figwright.numerics.streams import stream
from figwright.numerics.tucker import error_bounds, hosvd, mode_spectra, orthogonal_iteration, tucker_storage
from figwright.targets import Hilbert, Rank, Target
from figwright.targets.lists import Rising

TITLE = "The error of the truncated HOSVD, and its two bounds"
CAPTION = """{% set rank = settings.ranks[((settings.ranks | length) - 1) // 2] %}
{% set here = at(ranks=rank) %} A {{ shape | join("×") }} tensor, with every mode cut to one rank. At rank
{{ rank }} the {{ colour("HOSVD", 0) }} has an error of {{ here.error }}, against bounds of {{ here.lower }}
and {{ here.upper }}; after {{ settings.sweeps | counted("sweep") }} of
{{ colour("orthogonal iteration", 1) }} it is {{ here.improved }}."""

ROUNDING = 1e-14


class Settings(figwright.Settings):
    target: Target = Hilbert()
    """The tensor."""
    ranks: Annotated[list[Rank], Rising] = Field(default=list(range(1, 11)), min_length=1, max_length=100)
    """The ranks to try, each for every mode at once."""
    sweeps: int = Field(default=10, ge=0, le=1000)
    """The sweeps of orthogonal iteration that follow each HOSVD."""


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    tensor = settings.target.make_nonzero(stream(rng, "target")).tensor
    spectra, norm = mode_spectra(tensor), np.linalg.norm(tensor)
    lower, upper = np.transpose([error_bounds(spectra, rank) for rank in settings.ranks]) / norm
    largest = hosvd(tensor, max(settings.ranks))
    tuckers = [largest.truncated(rank) for rank in settings.ranks]
    error = np.array([relative_distance(tensor, tucker.full()) for tucker in tuckers])
    better = (orthogonal_iteration(tensor, tucker, sweeps=settings.sweeps) for tucker in tuckers)
    improved = np.array([relative_distance(tensor, tucker.full()) for tucker in better])
    errors = {"error": error, "improved": improved, "upper": upper}
    slack = 10 * ROUNDING
    return {
        "shape": tensor.shape,
        **{
            name: figwright.within(values, abs=ROUNDING)
            for name, values in (errors | {"lower": lower}).items()
        },
        "storage": [tucker_storage(tensor.shape, tucker.core.shape) for tucker in tuckers],
        "over_lower": {name: [*map(_ratio, values, lower, strict=True)] for name, values in errors.items()},
        "between_bounds": all(np.all((lower - slack <= e) & (e <= upper + slack)) for e in (error, improved)),
    }


def _ratio(error: float, lower: float) -> object:
    if lower < 10 * ROUNDING:
        return None
    # A power of ten, so that the tolerance itself is the same on every CPU.
    return figwright.within(error / lower, rel=max(1e-8, 10 ** np.floor(np.log10(ROUNDING / lower))))


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    ranks, ratios = settings.ranks, results["over_lower"]
    above = charts.plot(figure, x="rank", y=charts.log("relative error", floor=1e-16), height=190)
    above.reference(ranks, results["lower"], "lower bound")
    above.line(ranks, results["error"], "HOSVD", markers=True)
    if all(ratio is None for ratio in ratios["error"]):
        return
    below = charts.plot(figure, x="rank", y="error over the lower bound", height=150)
    below.reference(ranks, 1, "lower bound")
    below.reference(ranks, ratios["upper"], "upper bound")
    below.line(ranks, ratios["error"], "HOSVD", markers=True)
    below.points(ranks, ratios["improved"], "iterated", hollow=True)
