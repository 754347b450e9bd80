"""How much of an HOSVD's core lies on its diagonal, and what keeping only the diagonal costs.

For a matrix the core is diagonal and this is the SVD. Errors are relative.

Results:
shape: the length of each mode
ranks: 1 to `rank`, along which the three lists run
core_errors: the error with the whole core, at each rank
diagonal_errors: the error with its diagonal alone
predicted_errors: the same by Pythagoras, as the root of 1 − Σ(diagonal entry)²/‖tensor‖²
core_error: the last of `core_errors`
diagonal_error: the last of `diagonal_errors`
share: the diagonal's share of the squared norm of the core, at `rank`
overlap: the largest inner product of two parallel slices of that core, over its squared norm
tied: whether two singular values that matter are equal, so that rounding chooses the diagonal
"""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

import figwright
from figwright import charts
from figwright.numerics import cores
from figwright.numerics.norms import relative_distance
from figwright.numerics.streams import stream
from figwright.numerics.tucker import hosvd, mode_spectra
from figwright.targets import Hilbert, Rank, Target

TITLE = "The error of an HOSVD with its whole core, and with the core's diagonal alone"
CAPTION = """At rank {{ settings.rank }}, the diagonal holds {{ share | percent(1) }} of the squared norm of
the core of this {{ shape | join("×") }} tensor. The {{ colour("diagonal alone", 1) }} leaves an error of
{{ diagonal_error }} and the {{ colour("whole core", 0) }} leaves {{ core_error }}.
{% if tied %}Two singular values are equal, so another HOSVD could have another diagonal.{% endif %}"""


class Settings(figwright.Settings):
    target: Target = Hilbert()
    """The tensor."""
    rank: Rank = 6
    """The largest rank to which the modes are cut. A shorter mode is kept whole."""


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    tensor = settings.target.make_nonzero(stream(rng, "target")).tensor
    tensor = tensor / np.linalg.norm(tensor)
    largest = hosvd(tensor, settings.rank)
    ranks = list(range(1, settings.rank + 1))
    tuckers = [largest.truncated(rank) for rank in ranks]
    whole = [relative_distance(tensor, tucker.full()) for tucker in tuckers]
    alone = [cores.diagonal_error(tensor, tucker) for tucker in tuckers]
    held = np.array([np.sum(cores.diagonal(tucker.core) ** 2) for tucker in tuckers])
    core_size = np.sum(largest.core**2) or 1.0
    errors = {
        "core_errors": whole,
        "diagonal_errors": alone,
        "core_error": whole[-1],
        "diagonal_error": alone[-1],
    }
    return {
        "shape": tensor.shape,
        "ranks": ranks,
        **{name: figwright.within(value, abs=1e-12) for name, value in errors.items()},
        # Subtracting from 1 leaves half the digits.
        "predicted_errors": figwright.within(np.sqrt(np.maximum(1 - held, 0)), abs=1e-7),
        "share": figwright.within(held[-1] / core_size, abs=1e-12),
        "overlap": figwright.within(cores.largest_overlap(largest.core) / core_size, abs=1e-12),
        "tied": any(cores.has_tie(values[: settings.rank + 1]) for values in mode_spectra(tensor)),
    }


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    series = {"whole core": results["core_errors"], "diagonal alone": results["diagonal_errors"]}
    error = charts.log("relative error", floor=1e-16)
    plot = charts.lines(figure, results["ranks"], series, x="rank", y=error, markers=True)
    resolved = results["predicted_errors"] > 1e-6
    if resolved.any():
        predicted = results["predicted_errors"][resolved]
        plot.points(results["ranks"][resolved], predicted, "by Pythagoras", colour="ink", hollow=True)
