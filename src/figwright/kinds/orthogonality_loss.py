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

TITLE = "Loss of orthogonality against the condition number"
CAPTION = """QR of {{ settings.size }}×{{ settings.size }} matrices, {{ settings.draws }} at each condition
number. The median loss of orthogonality reaches {{ classical.loss | max }} for {{ colour("classical", 0) }}
Gram–Schmidt, {{ modified.loss | max }} for {{ colour("modified", 1) }}, {{ twice.loss | max }} for
{{ colour("classical done twice", 2) }} and {{ householder.loss | max }} for {{ colour("Householder", 3) }}.
The worst residual of classical Gram–Schmidt is {{ classical.residual | max }}."""

EPSILON = 2.0**-53
METHODS: dict[str, tuple[Callable[[np.ndarray], gram_schmidt.Factorisation], int]] = {
    "classical": (gram_schmidt.classical, 2),
    "modified": (gram_schmidt.modified, 1),
    "twice": (partial(gram_schmidt.classical, passes=2), 0),
    "householder": (gram_schmidt.householder, 0),
}


class Settings(figwright.Settings):
    size: int = Field(default=8, ge=2, le=200)
    """The number of rows and of columns."""
    conditions: list[Annotated[float, Field(ge=1, le=1e14)]] = Field(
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
        rising = EPSILON * conditions**power < 0.01
        results[name] = {
            "loss": [_declared(loss, settings) for loss in losses],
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
    return float(np.polyfit(np.log(conditions), np.log(np.maximum(losses, EPSILON)), 1)[0])


def _declared(loss: float, settings: Settings) -> object:
    """A loss is rounding until it is total, and then its first digit repeats."""
    return figwright.within(loss, rel=_slack(settings)) if loss > 0.9 else figwright.noise(loss)


def _slack(settings: Settings) -> float:
    """Each CPU rounds the matrices its own way. With 21 draws that moves a slope by up to 0.09."""
    return round(1 / settings.draws**0.5, 2)


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    order = np.argsort(settings.conditions)
    conditions = np.array(settings.conditions)[order]
    names = {
        "classical": "classical",
        "modified": "modified",
        "twice": "classical, twice",
        "householder": "Householder",
    }
    axis = charts.log("condition number κ")
    losses = {label: results[name]["loss"][order] for name, label in names.items()}
    plot = charts.lines(
        figure,
        conditions,
        losses,
        x=axis,
        y=charts.log("loss of orthogonality, ‖QᵀQ − I‖", floor=1e-17),
        markers=True,
    )
    for power, label in ((2, "εκ²"), (1, "εκ")):
        ends = np.array([conditions[0], min(conditions[-1], EPSILON ** (-1 / power))])
        if ends[0] < ends[1]:
            plot.reference(ends, EPSILON * ends**power, label)
    worst = np.max([results[name]["residual"][order] for name in names], axis=0)
    below = charts.plot(
        figure,
        x=axis,
        y=charts.log("residual, ‖A − QR‖ / ‖A‖", limits=(1e-17, 1e-13), floor=1e-17),
        height=80,
    )
    below.line(conditions, worst, "worst of all four", colour="ink", markers=True)
