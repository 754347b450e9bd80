"""Undoing a blur with Tikhonov's filter, with truncation and with no filter.

The signal is a smooth bump and a step. Each of `tikhonov`, `truncation` and `unfiltered` holds an `error`,
relative to the signal, and a `misfit`, relative to the data; the first two also their `factors` along `index`
and their `solution` along `position`. Lists are thinned to at most 128 entries.

Results:
index: the places of the singular values
singular_values: those of the blur
smallest: the last of them
kept: how many exceed `level`
unseen: the share of the signal's norm in the directions that truncation drops
position: the points of [0, 1] at which the signal is stored
signal: the truth
tikhonov: the solution that keeps σ²/(σ² + λ²) of each component
truncation: the solution that keeps the components with σ > λ
unfiltered: the solution that keeps them all
route_difference: the relative distance from Tikhonov's solution by filtering to the same by least squares
"""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field

import figwright
from figwright import charts
from figwright.numerics import filters
from figwright.numerics.constructions import with_noise
from figwright.numerics.matrices import gaussian_blur, midpoints
from figwright.numerics.norms import relative_distance
from figwright.numerics.streams import stream

TITLE = "Two filters for undoing a blur"
CAPTION = """A signal of {{ settings.size }} samples, blurred over {{ settings.width }} of them, with noise of
{{ settings.noise }} times its norm. {{ kept | counted("singular value exceeds", "singular values exceed") }}
$\\lambda = \\val{settings.level}$. The relative error is {{ tikhonov.error }} with
{{ colour("Tikhonov’s filter", 0) }}, {{ truncation.error }} with {{ colour("truncation", 1) }}, and
{{ unfiltered.error }} with no filter (not drawn)."""

MOST_STORED = 128
ROUNDING = 1e-14


class Settings(figwright.Settings):
    size: int = Field(default=64, ge=4, le=1500)
    """The number of samples."""
    width: float = Field(default=2.5, ge=0.1, le=100)
    """The standard deviation of the blur, in samples."""
    noise: float = Field(default=1e-3, ge=0, le=1)
    """The norm of the noise, relative to the blurred signal."""
    level: float = Field(default=1e-3, ge=1e-9, lt=1)
    """λ: the singular value at which both filters turn from keeping to dropping."""


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    position, blur = midpoints(settings.size), gaussian_blur(settings.size, settings.width)
    signal = np.exp(-(((position - 0.3) / 0.08) ** 2)) + 0.7 * ((position > 0.55) & (position < 0.8))
    data = with_noise(blur @ signal, settings.noise, stream(rng, "noise"))
    svd = np.linalg.svd(blur)
    factors = {
        "tikhonov": filters.tikhonov_factors(svd.S, settings.level),
        "truncation": filters.truncation_factors(svd.S, settings.level),
        "unfiltered": np.ones(settings.size),
    }
    solutions = {name: filters.filtered_solution(svd, data, shares) for name, shares in factors.items()}
    scores = {
        name: {
            "error": relative_distance(signal, solution),
            "misfit": relative_distance(data, blur @ solution),
        }
        for name, solution in solutions.items()
    }
    stored = np.unique(np.linspace(0, settings.size - 1, MOST_STORED).round().astype(int))
    # Rounding is magnified by 1/λ, in a solution whose size may be that of the noise over λ.
    slack = max(1e-12, 10 * ROUNDING / settings.level)
    entry_slack = slack * max(1, settings.noise / settings.level)
    filtered = {
        name: {
            **{key: figwright.within(x, rel=max(1e-8, slack), abs=1e-12) for key, x in scores[name].items()},
            "factors": figwright.within(factors[name][stored], abs=slack),
            "solution": figwright.within(solutions[name][stored], abs=entry_slack),
        }
        for name in ("tikhonov", "truncation")
    }
    by_least_squares = filters.tikhonov_solution(blur, data, settings.level)
    components = svd.Vh @ signal
    return {
        "index": stored + 1,
        "singular_values": figwright.within(svd.S[stored], abs=ROUNDING),
        "smallest": figwright.within(svd.S[-1], abs=ROUNDING / 10),
        "kept": int(factors["truncation"].sum()),
        "unseen": figwright.within(
            relative_distance(components, factors["truncation"] * components), abs=slack
        ),
        "position": position[stored],
        "signal": signal[stored],
        **filtered,
        "unfiltered": _unfiltered(scores["unfiltered"], svd.S[-1]),
        "route_difference": figwright.noise(relative_distance(by_least_squares, solutions["tikhonov"])),
    }


def _unfiltered(scores: dict[str, Any], smallest: float) -> dict[str, Any]:
    """Its error has digits only if it comes from the noise, through a singular value above rounding."""
    has_digits = smallest > ROUNDING and scores["error"] * smallest > 1e-10
    error = figwright.within(scores["error"], rel=0.01) if has_digits else figwright.noise(scores["error"])
    return {"error": error, "misfit": figwright.noise(scores["misfit"])}


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    tikhonov, truncation = results["tikhonov"], results["truncation"]
    shares = charts.Axis("share of each component that is kept", limits=(0, 1))
    top = charts.plot(figure, x="singular values, largest first", y=shares, height=130)
    top.line(results["index"], tikhonov["factors"], "Tikhonov")
    top.line(results["index"], truncation["factors"], "truncation")
    solutions = {"Tikhonov": tikhonov["solution"], "truncation": truncation["solution"]}
    bottom = charts.lines(figure, results["position"], solutions, x="position", y="recovered signal")
    bottom.reference(results["position"], results["signal"], "truth", colour="ink", dash="solid")
