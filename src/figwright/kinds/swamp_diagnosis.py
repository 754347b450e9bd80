"""How often tests for a swamp raise an alarm, on targets that have a best fit and on targets that have none.

The elasticity η(a, b) is ln(growth of the largest term) / ln(fall of the error) from sweep a to sweep b.
It tends to ½ on the tensor W. Each run has its own start and, in a random family, its own target.

Results:
crossed: for each case, as are all of these; the runs with η above ¼ over any ten sweeps up to `early`
above: the runs with η above ¼ over the second half of the first `early` sweeps
in_band: the runs with that η between 0.35 and 0.6
boundary: the runs with η in that band over the second half of the first `late` sweeps
slow: the other runs whose error is above 1e-10 at sweep `late`, and fell less than tenfold in that half
ordinary: the rest of the runs
growing: the runs whose largest term grew faster than the tenth root of the sweep, in the last half of all
growth_exponent: the median power of the sweep at which it grew then
sweep: the sweeps at which the elasticity is kept
elasticity: the median of η over the second half of each of them
lower_quartile: the lower quartile of the same
upper_quartile: its upper quartile
"""

from functools import partial
from typing import Any, Literal, Self

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field, model_validator

import figwright
from figwright import charts
from figwright.numerics import cp
from figwright.numerics.decompose import decompose
from figwright.numerics.elasticity import (
    BOUNDARY_BAND,
    VERDICTS,
    elasticity,
    growth_exponent,
    in_band,
    verdict,
)
from figwright.numerics.hyperdeterminant import hyperdeterminant
from figwright.numerics.streams import stream
from figwright.numerics.traces import round_sweeps, stacked
from figwright.records.formatting import counted
from figwright.targets import Border, Case, CaseName, Planted

TITLE = "Tests for a swamp, and how often each raises an alarm"
CAPTION = """{% if settings.show == "elasticity" %}The median elasticity over the second half of the
sweeps so far, with its quartiles; the grey band marks a boundary. {% endif %}Runs in the band at sweep
{{ settings.late }}, out of {{ settings.runs }}: {% for name in settings.cases %}
{{ colour(name, loop.index0) if settings.show == "elasticity" else name }}
{{ results[name].boundary }}{{ "." if loop.last else ";" }}{% endfor %}"""

THRESHOLD, WINDOW, GROWING = 0.25, 10, 0.1
MOST_SWEEPS_IN_ALL = 10_000_000


class Population(Case):
    """A family of targets, and the number of terms to fit to each."""

    negative_hyperdeterminant: bool = False
    """Draw a 2×2×2 target again until its hyperdeterminant is negative, so that its real rank is 3."""


class Settings(figwright.Settings):
    cases: dict[CaseName, Population] = Field(
        default={
            "border": Population(target=Border(), rank=2),
            "collinear": Population(target=Planted(collinearity=0.9)),
            "benign": Population(),
        },
        min_length=1,
        max_length=12,
    )
    """The families, by name, each with its `target` and `rank`."""
    runs: int = Field(default=200, ge=1, le=10_000)
    """The number of runs in each case."""
    early: int = Field(default=50, gt=WINDOW)
    """The sweep at which the early tests are read."""
    late: int = Field(default=200, ge=2)
    """The sweep at which a run is called boundary, slow or ordinary."""
    sweeps: int = Field(default=2000, ge=2)
    """The length of each run."""
    show: Literal["elasticity", "alarms"] = "elasticity"
    """Draw the elasticity against the sweep, or each test's share of alarms."""

    @model_validator(mode="after")
    def _runs_are_long_enough(self) -> Self:
        if max(self.early, self.late) > self.sweeps:
            raise ValueError(
                f"early ({self.early}) and late ({self.late}) must not exceed sweeps ({self.sweeps})"
            )
        if self.runs * self.sweeps > MOST_SWEEPS_IN_ALL:
            raise ValueError(f"runs times sweeps may be at most {MOST_SWEEPS_IN_ALL:,}")
        return self


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    return {name: _diagnose(_fits(name, settings, rng), settings) for name in settings.cases}


def _fits(name: str, settings: Settings, rng: np.random.Generator) -> list[cp.Fit]:
    case, probe = settings.cases[name], stream(rng, "target", name)
    # A run whose error no longer changes has nothing more to show.
    fit = partial(decompose, sweeps=settings.sweeps, tolerance=1e-14, trace=True)
    untouched = probe.bit_generator.state
    tensor = _draw_target(name, case, probe)
    starts = cp.random_starts(stream(rng, "starts", name), tensor.shape, case.rank, settings.runs)
    if probe.bit_generator.state == untouched:  # nothing in the target is random, so one batch serves
        return fit(tensor, starts)
    tensors = (_draw_target(name, case, stream(probe, run)) for run in range(settings.runs))
    return [fit(own, [start])[0] for own, start in zip(tensors, starts, strict=True)]


def _draw_target(name: str, case: Population, rng: np.random.Generator) -> np.ndarray:
    for _ in range(200):
        tensor = case.target.make_nonzero(rng, holes=True).tensor
        if not case.negative_hyperdeterminant:
            return tensor
        if tensor.shape != (2, 2, 2) or np.isnan(tensor).any():
            break
        if hyperdeterminant(tensor) < 0:
            return tensor
    raise figwright.BadInput(f'the target of "{name}" gives no 2×2×2 tensor with a negative hyperdeterminant')


def _diagnose(fits: list[cp.Fit], settings: Settings) -> dict[str, Any]:
    errors = stacked((fit.error_trace for fit in fits), settings.sweeps)
    terms = stacked((fit.term_trace for fit in fits), settings.sweeps)
    ends, kept = np.arange(WINDOW, settings.early) + 1, round_sweeps(settings.sweeps)[1:]
    early = elasticity(errors, terms, settings.early // 2, settings.early)
    verdicts, growth = verdict(errors, terms, settings.late), growth_exponent(terms, settings.sweeps)
    quartiles = np.percentile(elasticity(errors, terms, kept // 2, kept), [25, 50, 75], axis=0)
    lower, median, upper = (figwright.within(values, rel=1e-4, abs=1e-6) for values in quartiles)
    return {
        "crossed": np.sum(np.any(elasticity(errors, terms, ends - WINDOW, ends) > THRESHOLD, axis=1)),
        "above": np.sum(early > THRESHOLD),
        "in_band": np.sum(in_band(early)),
        **{name: np.sum(verdicts == name) for name in VERDICTS},
        "growing": np.sum(growth > GROWING),
        "growth_exponent": figwright.within(np.median(growth), abs=1e-6),
        "sweep": kept,
        "elasticity": median,
        "lower_quartile": lower,
        "upper_quartile": upper,
    }


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    if settings.show == "alarms":
        tests = {
            "crossed": f"above ¼ at any sweep to {settings.early}",
            "boundary": f"in the band at sweep {settings.late}",
            "growing": f"still growing at sweep {settings.sweeps}",
        }
        counts = {label: [results[name][test] for name in settings.cases] for test, label in tests.items()}
        charts.bars(figure, settings.cases, counts, x=f"alarms in {counted(settings.runs, 'run')}")
        return
    # Where the error has all but stopped falling the elasticity is huge, and would flatten the band.
    reach = max(
        abs(results[name][f"{side}_quartile"]).max() for name in settings.cases for side in ("lower", "upper")
    )
    up = charts.Axis("elasticity", limits=(-2, 2) if reach > 2 else (None, None))
    plot = charts.plot(figure, x=charts.log("sweep"), y=up)
    plot.span(y=BOUNDARY_BAND).rule(y=0.5, label="limit on W")
    for colour, name in enumerate(settings.cases):
        case = results[name]
        plot.band(case["sweep"], case["lower_quartile"], case["upper_quartile"], colour=colour)
        plot.line(case["sweep"], case["elasticity"], name)
