"""The condition number of an ALS step along the border sequence, and whether it explains a slow fit.

Every member of the sequence has an exact fit of rank 2. The control starts ALS at that answer, where only
rounding, magnified by the step's conditioning, can move it. Random starts have to find the answer.

Results:
condition: the condition number of the step's normal equations at the answer, with unit columns, at each n
exact_condition: 2n² + 1 at each n
discrepancy: the largest relative difference between the two
drift: the largest error of any sweep from the answer, at each n
random_error: the median error of the random starts after the last sweep, at each n
swamp_error: the same on W, which has no answer
"""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field

import figwright
from figwright import charts
from figwright.numerics import border, cp
from figwright.numerics.conditioning import step_condition
from figwright.numerics.constructions import border_factors, border_sequence_factors
from figwright.numerics.streams import stream
from figwright.targets import SequencePlaces

TITLE = "The conditioning of an ALS step, and the error that it can explain"
CAPTION = """{% set last = at(n=settings.n | max) %}At $n$ = {{ settings.n | max }} the step's condition
number is {{ last.condition }}, against $2n^2+1$ = {{ last.exact_condition }}. In
{{ settings.sweeps | counted("sweep") }} {{ colour("from the answer", 1) }} the error drifts to about
{{ last.drift }}. {{ colour("From a random start", 0) }} it ends at {{ last.random_error }}, and on W itself
at {{ swamp_error }} (medians of {{ settings.starts }})."""

EPSILON = np.finfo(float).eps


class Settings(figwright.Settings):
    n: SequencePlaces = (2, 4, 8, 16, 32, 64, 128, 256, 512, 1024)
    """The places in the border sequence."""
    sweeps: int = Field(default=300, ge=1, le=100_000)
    """The number of sweeps in each run."""
    starts: int = Field(default=9, ge=1, le=200)
    """The number of random starts, which are the same at every n."""
    ridge: float = Field(default=0.0, ge=0, le=1)
    """A ridge on every solve, such as the 1e-14 that is sometimes added for safety."""


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    starts = cp.random_starts(stream(rng, "starts"), (2, 2, 2), 2, settings.starts)

    def run(answer: cp.Factors, starts: list[list[cp.Array]]) -> list[cp.Fit]:
        options: dict[str, Any] = {"tolerance": 0, "ridge": settings.ridge, "balance": False, "trace": True}
        return cp.als(cp.reconstruct(answer), starts, sweeps=settings.sweeps, **options)

    def typical_error(answer: cp.Factors) -> float:
        return float(np.median([fit.error for fit in run(answer, starts)]))

    def drift(answer: list[cp.Array], condition: float) -> object:
        largest, rounding = run(answer, [answer])[0].error_trace.max(), 10 * EPSILON * condition
        # Only a ridge can move the fit by more than rounding does, and then its digits repeat.
        if settings.ridge:
            return figwright.within(largest, abs=max(rounding, 1e-12))
        return figwright.noise(largest)

    answers = [border_sequence_factors(n) for n in settings.n]
    condition = np.array([step_condition(answer[:-1]) for answer in answers])
    exact = border.sequence_condition(settings.n)
    return {
        "condition": figwright.within(condition, rel=max(1e-8, 10 * EPSILON * exact.max())),
        "exact_condition": exact.astype(int),
        "discrepancy": figwright.noise(np.abs(condition / exact - 1).max()),
        "drift": list(map(drift, answers, exact, strict=True)),
        "random_error": figwright.within([typical_error(answer) for answer in answers], abs=1e-12),
        "swamp_error": figwright.within(typical_error(border_factors()), abs=1e-12),
    }


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    n, exact = settings.n, results["exact_condition"]
    above = charts.plot(
        figure, x=charts.log(), y=charts.log("condition number of the step"), height=130, sort=True
    )
    above.reference(n, exact, "2n² + 1")
    above.points(n, results["condition"], colour="ink")
    error = charts.log("relative error", floor=1e-16)
    below = charts.plot(figure, x=charts.log("n"), y=error, height=210, sort=True)
    below.line(n, results["random_error"], "from random starts", markers=True)
    below.line(n, results["drift"], "from the answer", markers=True)
    below.reference(n, EPSILON * exact, "rounding × condition")
