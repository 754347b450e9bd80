"""ALS and the algebraic methods on one tensor with known terms, alone and as starts for ALS.

Fit is 1 − ‖tensor − model‖/‖tensor‖. Score is the mean, over matched terms, of the product of their
absolute cosines with the planted ones, mode by mode.

Results:
shape: the length of each mode
rank: the number of planted terms, which is the number sought
planted_fit: the fit of the planted terms themselves; a higher fit is fitted noise
repeated_score: for collinear terms, the score in closed form of their mean direction, repeated; else null
name: for each method, as are all that follow; what figures call it
fits: the fit of each run
scores: the score of each run
fit: the best fit
score: the best score, which only someone who knows the answer can choose
chosen_score: the score of the run with the best fit
clean_error: that run's relative error against the tensor without its noise
term_error: the largest relative error of any of its terms
complex_pairs: how many conjugate pairs of eigenvalues it met
polished_fit: the fit after ALS from that run
polished_score: the score after ALS from that run
polish_sweeps: the sweeps that ALS took from it
"""

from typing import Any, Literal

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field

import figwright
from figwright import charts
from figwright.numerics import cp
from figwright.numerics.algebraic import Solution
from figwright.numerics.comparison import NAMES, Method, score, term_error
from figwright.numerics.streams import stream
from figwright.targets import Planted, Target
from figwright.targets.compared import Methods, planted_terms, solutions

TITLE = "The fit and the score of ALS and of algebraic methods"
CAPTION = """A {{ shape | join("×") }} tensor of rank {{ rank }}, whose planted terms have a fit of
{{ planted_fit | fixed(3) }}. {{ {"runs": "Best scores", "terms": "Worst term of each best-fitting run",
"polish": "Scores after ALS from each best-fitting run"}[settings.show] }}:
{% for method in settings.methods %}{% set its = results[method] %}{{ its.name }}
{% if settings.show == "terms" %}{{ its.term_error }}{% elif settings.show == "polish" %}
{{ its.polished_score | fixed(3) }}{% else %}{{ its.score | fixed(3) }}{% endif %}{{
"." if loop.last else ";" }} {% endfor %}"""


class Published(figwright.Settings):
    """A method's best fit and best score, as someone else measured them."""

    fit: float = Field(default=1.0, le=1)
    """The fit."""
    score: float = Field(default=1.0, ge=0, le=1)
    """The score."""


class Settings(figwright.Settings):
    target: Target = Planted(shape=(25, 20, 15), rank=10, collinearity=0.8, noise=0.2)
    """The tensor, from a family whose terms are known."""
    methods: Methods = Field(default=["als", "als_early", "de_lathauwer", "dtld", "two_slices", "rank_one"])
    """The methods. `als_early` stops once a sweep lowers the squared error by 1e-8 of the start's;
    `rank_one` repeats the leading term, and `random` is a start that no work has been done on."""
    runs: int = Field(default=10, ge=1, le=200)
    """The number of runs of each method that draws anything at random."""
    sweeps: int = Field(default=1500, ge=1, le=1_000_000)
    """The most sweeps that any run of ALS may use."""
    published: dict[Method, Published] = Field(default={})
    """Figures from elsewhere to mark beside ours, by method."""
    show: Literal["runs", "terms", "polish"] = "runs"
    """Draw each run's fit and score, each method's worst term, or what ALS makes of each as a start."""


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    target = settings.target.make_nonzero(stream(rng, "target"))
    tensor, planted = target.tensor, planted_terms(target)
    rank = planted[0].shape[1]
    results = {
        "shape": tensor.shape,
        "rank": rank,
        "planted_fit": 1 - cp.relative_error(tensor, planted),
        "repeated_score": _repeated_score(settings.target),
    }
    for method in settings.methods:
        found = solutions(
            method, tensor, rank, stream(rng, "runs"), runs=settings.runs, sweeps=settings.sweeps
        )
        results[method] = {"name": NAMES[method], **_describe(found, tensor, planted, settings.sweeps)}
    return results


def _repeated_score(target: Target) -> float | None:
    if not (isinstance(target, Planted) and target.collinearity):
        return None
    return (target.collinearity + (1 - target.collinearity) / target.rank) ** (len(target.shape) / 2)


def _describe(found: list[Solution], tensor: cp.Array, planted: cp.Factors, sweeps: int) -> dict[str, Any]:
    fits = np.array([1 - cp.relative_error(tensor, solution.factors) for solution in found])
    scores = np.array([score(planted, solution.factors) for solution in found])
    best = int(np.argmax(fits >= fits.max() - 1e-8))  # the first of a tie, so that rounding does not choose
    [polished] = cp.als(tensor, [found[best].factors], sweeps=sweeps)
    error = term_error(planted, found[best].factors)
    worst = figwright.noise(error) if error < 1e-9 else figwright.within(error, rel=1e-4, abs=1e-11)
    measured = {
        "fits": fits,
        "scores": scores,
        "fit": fits.max(),
        "score": scores.max(),
        "chosen_score": scores[best],
        "clean_error": cp.relative_error(cp.reconstruct(planted), found[best].factors),
        "polished_fit": 1 - polished.error,
        "polished_score": score(planted, polished.factors),
    }
    return {name: figwright.within(value, rel=1e-6, abs=1e-12) for name, value in measured.items()} | {
        "term_error": worst,
        "complex_pairs": found[best].complex_pairs,
        "polish_sweeps": figwright.within(polished.sweeps, abs=1),
    }


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    labels = [NAMES[method] for method in settings.methods]

    def column(name: str) -> list[Any]:
        return [results[method][name] for method in settings.methods]

    if settings.show == "terms":
        errors = column("term_error")
        notes = [charts.number(error, digits=1) for error in errors]
        charts.bars(figure, labels, errors, x=charts.log("error of the worst term", floor=1e-16), notes=notes)
    elif settings.show == "polish":
        scores = {"alone": column("chosen_score"), "then ALS": column("polished_score")}
        charts.bars(figure, labels, scores, x="score")
        charts.bars(figure, labels, column("polish_sweeps"), x="sweeps of ALS", colours=[1] * len(labels))
    else:
        fit = charts.strips(figure, labels, column("fits"), x="fit")
        fit.rule(results["planted_fit"], "planted terms")
        scored = charts.strips(figure, labels, column("scores"), x=charts.Axis("score", limits=(0, 1)))
        if results["repeated_score"] is not None:
            scored.rule(results["repeated_score"], "mean direction")
        for rows, name in ((fit, "fit"), (scored, "score")) if settings.published else ():
            quoted = [getattr(settings.published.get(method), name, None) for method in settings.methods]
            rows.marks(quoted, "published best", colour="orange")
