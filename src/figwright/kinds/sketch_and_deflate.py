"""Peeling a matrix in rounds with a random sketch that is kept, half redrawn, or drawn afresh.

A round multiplies what is left by the sketch, and removes the part in the span of the product. Norms are
Frobenius, relative to the whole matrix. Each of `kept`, `half` and `fresh` holds the last four results.

Results:
round: 0, 1, 2, …, the rounds done; the lists run along it
optimum: the least that any approximation of the rank reached could leave
left: the norm of what is left
reported: that norm as the sketch for the next round estimates it
seen: the mean over the rounds after the first of reported over left
predicted_seen: the square root of the share of the sketch's columns that are new
"""

from typing import Any, Self

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field, model_validator

import figwright
from figwright import charts
from figwright.numerics.low_rank import Deflation, deflate_in_rounds
from figwright.numerics.matrices import with_singular_values
from figwright.numerics.streams import stream
from figwright.numerics.subspaces import tail_norm

TITLE = "What a reused sketch reports, and what it leaves"
CAPTION = """A {{ settings.size }}×{{ settings.size }} matrix with singular values
$i^{-\\val{settings.decay}}$, after {{ settings.rounds | counted("round") }} of {{ settings.columns }}
columns. A {{ colour("fresh", 0) }} sketch reports {{ fresh.reported | last }} and leaves
{{ fresh.left | last }}; a {{ colour("half redrawn", 1) }} one reports {{ half.reported | last }} and leaves
{{ half.left | last }}; a {{ colour("kept", 2) }} one reports {{ kept.reported | last }} and leaves
{{ kept.left | last }}. The least possible is {{ optimum | last }}."""


class Settings(figwright.Settings):
    size: int = Field(default=64, ge=3, le=1500)
    """The number of rows and of columns of the matrix."""
    decay: float = Field(default=1.0, ge=0, le=3)
    """The i-th singular value is 1 over i to this power."""
    columns: int = Field(default=8, ge=2)
    """The number of columns of the sketch."""
    rounds: int = Field(default=5, ge=1, le=50)
    """How many times to sketch and deflate."""

    @model_validator(mode="after")
    def _something_is_left(self) -> Self:
        if self.columns * self.rounds >= self.size:
            raise ValueError(
                f"columns × rounds must be below size ({self.size}), or nothing is left to measure"
            )
        return self


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    values = np.arange(1.0, settings.size + 1) ** -settings.decay
    matrix = with_singular_values(values, stream(rng, "matrix"))
    rounds, columns = np.arange(settings.rounds + 1), settings.columns
    results: dict[str, Any] = {
        "round": rounds,
        "optimum": [tail_norm(values, columns * done) / tail_norm(values, 0) for done in rounds.tolist()],
    }
    for name, redrawn in (("fresh", columns), ("half", columns // 2), ("kept", 0)):
        run = deflate_in_rounds(matrix, columns, settings.rounds, stream(rng, "sketch"), redrawn=redrawn)
        results[name] = _with_tolerances(run, columns, redrawn)
    return results


def _with_tolerances(run: Deflation, columns: int, redrawn: int) -> dict[str, Any]:
    """From the second round on, an old column adds a direction of pure rounding error to what is removed."""
    # With 8 columns, those directions move a norm by up to 11% from one CPU to another.
    slack = {"abs": 1e-14} if redrawn == columns else {"rel": round(0.6 / columns**0.5, 2)}

    def rough(value: object) -> object:
        return figwright.within(value, **slack)

    sensed = rough if redrawn else figwright.noise
    return {
        "left": [*run.left[:2], *map(rough, run.left[2:])],
        "reported": [run.reported[0], *map(sensed, run.reported[1:])],
        "seen": sensed(np.mean(run.reported[1:] / run.left[1:])),
        "predicted_seen": np.sqrt(redrawn / columns),
    }


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    labels = {"fresh": "fresh", "half": "half redrawn", "kept": "kept"}
    titles = {"reported": "What the sketch reports", "left": "What is really left"}
    for key, panel in zip(titles, charts.panels(figure, titles.values()), strict=True):
        series = {label: results[name][key] for name, label in labels.items()}
        norm = charts.log("relative norm", floor=1e-17)
        plot = charts.lines(panel, results["round"], series, x="rounds done", y=norm, markers=True)
    plot.reference(results["round"], results["optimum"], "least possible")
