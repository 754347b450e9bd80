"""How far from orthogonal four QR factorisations leave Q, and how well each reproduces the matrix.

The matrices have singular values spaced evenly on a log scale. Each of the methods `classical`, `modified`,
`twice` (classical, with a second pass) and `householder` holds the results below.

Results:
loss: along `conditions`, the median over the draws of the 2-norm of QᵀQ − I
residual: along `conditions`, the largest over the draws of ‖A − QR‖/‖A‖
power: the slope of log loss against log condition, where theory keeps the loss under 1%; else null
predicted_power: that slope in theory
"""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field

import figwright
from figwright import charts
from figwright.numerics import gram_schmidt
from figwright.numerics.matrices import with_singular_values
from figwright.numerics.streams import stream
from figwright.targets.lists import Distinct

TITLE = "Loss of orthogonality against the condition number"
CAPTION = """QR of {{ settings.size }}×{{ settings.size }} matrices, {{ settings.draws }} at each condition
number. The median loss of orthogonality reaches {{ classical.loss | max }} for {{ colour("classical", 0) }}
Gram–Schmidt, {{ modified.loss | max }} for {{ colour("modified", 1) }}, {{ twice.loss | max }} for
{{ colour("classical done twice", 2) }} and {{ householder.loss | max }} for {{ colour("Householder", 3) }}.
The worst residual of classical Gram–Schmidt is {{ classical.residual | max }}."""

UNIT_ROUNDOFF = 2.0**-53
# Each with the power of the condition number at which theory says that its loss grows.
METHODS: dict[str, tuple[Callable[[np.ndarray], gram_schmidt.Factorisation], int]] = {
    "classical": (gram_schmidt.classical, 2),
    "modified": (gram_schmidt.modified, 1),
    "twice": (partial(gram_schmidt.classical, passes=2), 0),
    "householder": (gram_schmidt.householder, 0),
}
LABELS = {
    "classical": "classical",
    "modified": "modified",
    "twice": "classical, twice",
    "householder": "Householder",
}


class Settings(figwright.Settings):
    size: int = Field(default=8, ge=2, le=200)
    """The number of rows and of columns."""
    conditions: Annotated[list[Annotated[float, Field(ge=1, le=1e14)]], Distinct] = Field(
        default=[1e2, 1e4, 1e6, 1e8, 1e10, 1e12], min_length=1, max_length=30
    )
    """The condition numbers."""
    draws: int = Field(default=21, ge=1, le=100)
    """How many random matrices to factorise at each condition number."""


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    stacks = [_matrices(settings, condition, rng) for condition in settings.conditions]
    conditions, results = np.array(settings.conditions), {}
    for name, (factorise, power) in METHODS.items():
        losses, residuals = [], []
        for stack in stacks:
            basis, triangle = factorise(stack)
            losses.append(np.median(gram_schmidt.orthogonality_loss(basis)))
            residuals.append(gram_schmidt.residual(stack, basis, triangle).max())
        rising = UNIT_ROUNDOFF * conditions**power < 0.01
        results[name] = {
            "loss": [_with_tolerance(loss, settings) for loss in losses],
            "residual": figwright.noise(residuals),
            "power": figwright.within(
                _slope(conditions[rising], np.array(losses)[rising]), abs=_slack(settings)
            ),
            "predicted_power": power,
        }
    return results


def _matrices(settings: Settings, condition: float, rng: np.random.Generator) -> np.ndarray:
    values, source = np.geomspace(1, 1 / condition, settings.size), stream(rng, "matrix", repr(condition))
    return np.array([with_singular_values(values, source) for _ in range(settings.draws)])


def _slope(conditions: np.ndarray, losses: np.ndarray) -> float | None:
    """Rounding errors scatter by a decade, so a slope over fewer than three says nothing."""
    if not len(conditions) or conditions.max() < 1e3 * conditions.min():
        return None
    return float(np.polyfit(np.log(conditions), np.log(np.maximum(losses, UNIT_ROUNDOFF)), 1)[0])


def _with_tolerance(loss: float, settings: Settings) -> object:
    """A loss is rounding until it is total, and then its first digit repeats."""
    return figwright.within(loss, rel=_slack(settings)) if loss > 0.9 else figwright.noise(loss)


def _slack(settings: Settings) -> float:
    """Each CPU rounds the matrices its own way. With 21 draws that moves a slope by up to 0.09."""
    return round(1 / settings.draws**0.5, 2)


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    conditions, across = settings.conditions, charts.log("condition number κ")
    loss = charts.log("loss of orthogonality, ‖QᵀQ − I‖", floor=1e-17)
    losses = {label: results[name]["loss"] for name, label in LABELS.items()}
    above = charts.lines(figure, conditions, losses, x=across, y=loss, markers=True, sort=True)
    for power, label in ((2, "εκ²"), (1, "εκ")):
        ends = np.array([min(conditions), min(max(conditions), UNIT_ROUNDOFF ** (-1 / power))])
        if ends[0] < ends[1]:
            above.reference(ends, UNIT_ROUNDOFF * ends**power, label)
    residual = charts.log("residual, ‖A − QR‖ / ‖A‖", limits=(1e-17, 1e-13), floor=1e-17)
    worst = np.max([results[name]["residual"] for name in LABELS], axis=0)
    below = charts.plot(figure, x=across, y=residual, height=80, sort=True)
    below.line(conditions, worst, "worst of all four", colour="ink", markers=True)
