"""One long run of ALS for each case: the error, and the size of the largest term, as the sweeps go by.

In a swamp the error falls ever more slowly while two terms grow and cancel. Every sweep is run.

Results:
error: for each case, as are all of these; the relative error after the last sweep
largest_term: the norm of the largest term then
growth: that norm over what it was after sweep 20
power: the p for which error × term^p is most nearly constant; null if the fit is exact or stops growing
least_cosine: the least cosine between two terms, near −1 when they cancel; null for one term
exact_after: the first sweep with an error below 1e-10, or null
sweep: the sweeps at which the traces are kept
error_trace: the error after each of them
term_trace: the norm of the largest term after each of them
"""

from typing import Any, Literal

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field

import figwright
from figwright import charts
from figwright.numerics import border, cp
from figwright.numerics.decompose import decompose
from figwright.numerics.elasticity import EXACT
from figwright.numerics.streams import stream
from figwright.numerics.terms import least_cosine, swamp_power
from figwright.numerics.traces import first_below, round_sweeps
from figwright.targets import Border, Case, CaseName, Planted

TITLE = "The error and the largest term of a long fit"
CAPTION = """After {{ settings.sweeps | counted("sweep") }}:
{% for name in settings.cases %}{% set case = results[name] %}{{ colour(name, loop.index0) }} has an error of
{{ case.error }} and a largest term of {{ case.largest_term }}{% if loop.last %}.{% else %};{% endif %}
{% endfor %}"""

GROWTH_FROM = 20


class Run(Case):
    """A tensor, the number of terms to fit to it, and how."""

    start: Literal["random", "mirrored"] = "random"
    """Standard normal factors or, for two terms of shape 2×2×2, a mirrored pair that needs no seed."""
    ridge: float = Field(default=0.0, ge=0, le=1e6)
    """A ridge on every solve, relative to the mean diagonal of its Gram matrix."""


class Settings(figwright.Settings):
    cases: dict[CaseName, Run] = Field(
        default={"border": Run(target=Border(), rank=2), "benign": Run(target=Planted(), rank=3)},
        min_length=1,
        max_length=6,
    )
    """The runs, by name, each with its `target` and `rank`."""
    sweeps: int = Field(default=20_000, ge=1, le=2_000_000)
    """The number of sweeps in each run."""
    show: Literal["traces", "law"] = "traces"
    """Draw both traces against the sweep, or the error against the largest term."""


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    return {name: _measure_run(name, run, settings.sweeps, rng) for name, run in settings.cases.items()}


def _measure_run(name: str, run: Run, sweeps: int, rng: np.random.Generator) -> dict[str, Any]:
    tensor = run.target.make_nonzero(stream(rng, "target", name), holes=True).tensor
    if run.start == "random":
        starts = cp.random_starts(stream(rng, "starts", name), tensor.shape, run.rank, 1)
    elif (tensor.shape, run.rank) == ((2, 2, 2), 2):
        starts = [border.mirrored_start()]
    else:
        raise figwright.BadInput(f'the mirrored start of "{name}" needs a 2×2×2 target and a rank of 2')
    [fit] = decompose(tensor, starts, sweeps=sweeps, tolerance=0, ridge=run.ridge, trace=True)
    errors, terms = fit.error_trace, fit.term_trace
    kept = round_sweeps(fit.sweeps)
    early = terms[min(GROWTH_FROM, fit.sweeps) - 1]
    exact_after = first_below(errors, EXACT)
    cosine = least_cosine(fit)
    return {
        "error": figwright.within(fit.error, abs=1e-12),
        "largest_term": fit.largest_term,
        "growth": fit.largest_term / early if early else None,
        "power": swamp_power(errors, terms),
        "least_cosine": None if cosine is None else figwright.within(cosine, abs=1e-9),
        "exact_after": exact_after and figwright.within(exact_after, abs=1),
        "sweep": kept,
        "error_trace": figwright.within(errors[kept - 1], abs=1e-12),
        "term_trace": terms[kept - 1],
    }


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    error, term = charts.log("relative error", floor=1e-15), charts.log("largest term")
    runs = {name: results[name] for name in settings.cases}
    if settings.show == "traces":
        above = charts.plot(figure, x=charts.log(), y=error, height=190)
        below = charts.plot(figure, x=charts.log("sweep"), y=term, height=150)
        for name, run in runs.items():
            above.line(run["sweep"], run["error_trace"], name)
            below.line(run["sweep"], run["term_trace"], name)
        return
    plot = charts.plot(figure, x=term, y=error)
    for name, run in runs.items():
        plot.line(run["term_trace"], run["error_trace"], name)
    on_w = [
        runs[name]["term_trace"]
        for name, run in settings.cases.items()
        if isinstance(run.target, Border) and run.rank == 2
    ]
    if on_w:
        sizes = np.array([np.min(on_w), np.max(on_w)])
        plot.reference(sizes, border.SWAMP_CONSTANT / sizes**2, "1/(4√3 × term²)")
