"""ALS under a ridge that fades: max(last, first × rateᵏ) in sweep k + 1.

Every schedule has the same target and the same starts. Each number is a median over the starts.

Results:
error: for each schedule, as are all of these; the relative error at the end
largest_term: the norm of the largest term at the end
settled: whether most starts stopped moving before the sweeps ran out
exact_after: the first sweep at which the median error is below 1e-10, or null
lost_a_term: how many starts ended with a term below a millionth of their largest
predicted_error: for two terms on W, the error in closed form under the last ridge held for ever; else null
predicted_term: the size of the terms in the same closed form; else null
sweep: the sweeps at which the traces are kept
error_trace: the error after each of them
term_trace: the norm of the largest term after each of them
"""

from typing import Any, Self

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field, model_validator

import figwright
from figwright import charts
from figwright.numerics import border, cp
from figwright.numerics.decompose import decompose
from figwright.numerics.elasticity import EXACT
from figwright.numerics.streams import stream
from figwright.numerics.traces import first_below, round_sweeps, stacked
from figwright.targets import Border, CaseName, Rank, Target

TITLE = "The error and the largest term under ridges that fade"
CAPTION = """Medians of {{ settings.starts | counted("start") }}, after at most
{{ settings.sweeps | counted("sweep") }}:
{% for name in settings.schedules %}{% set run = results[name] %}{{ colour(name, loop.index0) }} leaves an
error of {{ run.error }} and a largest term of {{ run.largest_term }}{% if run.lost_a_term %}, with a term
lost in {{ run.lost_a_term }} of the starts{% endif %}{{ "." if loop.last else ";" }} {% endfor %}"""


class Schedule(figwright.Settings):
    """A ridge that falls geometrically to a floor."""

    first: float = Field(default=0.0, ge=0, le=1e6)
    """The ridge of the first sweep."""
    rate: float = Field(default=0.99, gt=0, le=1)
    """What it is multiplied by after each sweep."""
    last: float = Field(default=0.0, ge=0, le=1e6)
    """The ridge below which it does not fall."""

    @model_validator(mode="after")
    def _falls(self) -> Self:
        if self.last > self.first:
            raise ValueError(f"the last ridge, {self.last:g}, is above the first, {self.first:g}")
        return self


class Settings(figwright.Settings):
    target: Target = Border()
    """The tensor."""
    rank: Rank = 2
    """The number of terms in the fit."""
    schedules: dict[CaseName, Schedule] = Field(
        default={
            "unridged": Schedule(),
            "fast": Schedule(first=0.1, rate=0.9, last=1e-14),
            "slow": Schedule(first=0.1, last=1e-14),
            "floored": Schedule(first=0.1, last=1e-4),
        },
        min_length=1,
        max_length=6,
    )
    """The schedules, by name, each with its `first` ridge, its `rate` and its `last` ridge."""
    sweeps: int = Field(default=3000, ge=1, le=100_000)
    """The most sweeps that a start may use."""
    starts: int = Field(default=24, ge=1, le=200)
    """The number of random starts."""


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    tensor = settings.target.make_nonzero(stream(rng, "target"), holes=True).tensor
    starts = cp.random_starts(stream(rng, "starts"), tensor.shape, settings.rank, settings.starts)
    on_w = isinstance(settings.target, Border) and settings.rank == 2
    results = {}
    for name, schedule in settings.schedules.items():
        ridges = np.maximum(schedule.last, schedule.first * schedule.rate ** np.arange(settings.sweeps))
        # The usual tolerance would halt a slow fit just short of ten digits.
        fits = decompose(tensor, starts, sweeps=settings.sweeps, tolerance=1e-14, ridge=ridges, trace=True)
        error, term = border.penalised_optimum(ridges[-1]) if on_w and ridges[-1] > 1e-100 else (None, None)
        results[name] = _describe(fits, settings) | {"predicted_error": error, "predicted_term": term}
    return results


def _describe(fits: list[cp.Fit], settings: Settings) -> dict[str, Any]:
    errors = np.median(stacked((fit.error_trace for fit in fits), settings.sweeps), axis=0)
    terms = np.median(stacked((fit.term_trace for fit in fits), settings.sweeps), axis=0)
    kept, exact_after = round_sweeps(settings.sweeps), first_below(errors, EXACT)
    return {
        "error": figwright.within(errors[-1], abs=1e-12),
        "largest_term": figwright.within(terms[-1], rel=1e-7),
        "settled": 2 * sum(fit.stop != "budget" for fit in fits) > len(fits),
        "exact_after": exact_after and figwright.within(exact_after, abs=1),
        "lost_a_term": sum(fit.live_terms < settings.rank for fit in fits),
        "sweep": kept,
        "error_trace": figwright.within(errors[kept - 1], abs=1e-12),
        "term_trace": figwright.within(terms[kept - 1], rel=1e-7),
    }


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    panels = {
        "error": charts.plot(figure, x=charts.log(), y=charts.log("relative error", floor=1e-15), height=190),
        "term": charts.plot(figure, x=charts.log("sweep"), y=charts.log("largest term"), height=140),
    }
    for quantity, plot in panels.items():
        for colour, name in enumerate(settings.schedules):
            run = results[name]
            plot.line(run["sweep"], run[f"{quantity}_trace"], name)
            # Only a run that has settled can be held to the closed form.
            if run["predicted_error"] is not None and run["settled"]:
                plot.points(settings.sweeps, run[f"predicted_{quantity}"], colour=colour, hollow=True)
