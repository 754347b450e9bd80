"""How near each method comes to the planted terms as the noise grows.

A problem keeps its terms and the direction of its noise at every level. Each number is a median over the
problems, of the best-fitting of a method's runs. Score is the mean, over matched terms, of the product of
their absolute cosines with the planted ones.

Results:
name: for each method, as are all of these; what figures call it
score: the score at each of `noises`
term_error: the largest relative error of any term, at each of `noises`
clean_error: the relative error against the tensor without the noise, at each of `noises`
with_complex_pairs: how many of the problems gave it complex eigenvalues, at each of `noises`
"""

from typing import Annotated, Any

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field

import figwright
from figwright import charts
from figwright.numerics import cp
from figwright.numerics.comparison import NAMES, Method, score, term_error
from figwright.numerics.constructions import with_noise
from figwright.numerics.streams import stream
from figwright.targets import Planted, Specimen, Target
from figwright.targets.compared import Methods, planted_terms, solutions
from figwright.targets.lists import Rising

TITLE = "How far each method's terms are from the planted ones, against the noise"
CAPTION = """{% set noise = settings.noises[(settings.noises | length) // 2] %} Medians of
{{ settings.problems | counted("problem") }}. Scores with noise of {{ noise }} times the tensor’s norm:
{% for method in settings.methods %}{{ colour(results[method].name, loop.index0) }}
{{ results[method].at(noises=noise).score | fixed(3) }}{{ "." if loop.last else ";" }} {% endfor %}"""


class Settings(figwright.Settings):
    target: Target = Planted(shape=(25, 20, 15), rank=10, collinearity=0.8)
    """The tensor before the noise is added, from a family whose terms are known."""
    noises: Annotated[list[Annotated[float, Field(ge=0, le=100)]], Rising] = Field(
        default=[1e-5, 1e-4, 1e-3, 1e-2, 5e-2, 0.2], min_length=1, max_length=50
    )
    """The norms of the noise, relative to the tensor's."""
    methods: Methods = Field(default=["als", "de_lathauwer", "dtld", "two_slices"])
    """The methods, as in method_comparison."""
    problems: int = Field(default=5, ge=1, le=200)
    """The number of problems at each level of noise."""
    runs: int = Field(default=1, ge=1, le=200)
    """The number of runs of each method that draws anything at random."""
    sweeps: int = Field(default=1500, ge=1, le=1_000_000)
    """The most sweeps that any run of ALS may use."""


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    problems = [stream(rng, "problem", number) for number in range(settings.problems)]
    targets = [settings.target.make_nonzero(stream(own, "target")) for own in problems]
    results: dict[str, Any] = {}
    for method in settings.methods:
        outcomes = [
            [_attempt(method, target, noise, own, settings) for noise in settings.noises]
            for target, own in zip(targets, problems, strict=True)
        ]
        # Each has a row for each problem and a column for each noise.
        scores, term_errors, clean_errors, pairs = np.moveaxis(np.array(outcomes), -1, 0)
        results[method] = {
            "score": _median(scores),
            "term_error": _median(term_errors),
            "clean_error": _median(clean_errors),
            "name": NAMES[method],
            "with_complex_pairs": np.count_nonzero(pairs, axis=0),
        }
    return results


def _attempt(
    method: Method, target: Specimen, noise: float, rng: np.random.Generator, settings: Settings
) -> tuple[float, float, float, int]:
    planted, noisy = planted_terms(target), with_noise(target.tensor, noise, stream(rng, "noise"))
    found = solutions(method, noisy, planted[0].shape[1], rng, runs=settings.runs, sweeps=settings.sweeps)
    factors, pairs = min(found, key=lambda solution: cp.relative_error(noisy, solution.factors))
    clean_error = cp.relative_error(target.tensor, factors)
    return score(planted, factors), term_error(planted, factors), clean_error, pairs


def _median(by_problem: np.ndarray) -> object:
    return figwright.within(np.median(by_problem, axis=0), rel=1e-6, abs=1e-9)


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    noises = np.array(settings.noises)
    above = charts.plot(
        figure, x=charts.log(), y=charts.log("error of the worst term", floor=1e-16), height=200
    )
    below = charts.plot(
        figure, x=charts.log("relative noise"), y=charts.Axis("score", limits=(0, 1)), height=140
    )
    above.reference(noises[noises > 0], noises[noises > 0], "the noise")
    for method in settings.methods:
        above.line(noises, results[method]["term_error"], NAMES[method], markers=True)
        below.line(noises, results[method]["score"], NAMES[method], markers=True)
