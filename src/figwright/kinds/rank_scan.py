"""Fit, core consistency and agreement between starts at each rank, and the rank that they suggest.

The suggestion is the highest rank that is `stable`, whose last term explains more than it would of noise, and
which has a core consistency of 50 or more, or else halves the residual sum of squares. It is a rule of thumb.
Every list runs along `rank`.

Results:
rank: the ranks examined
fit: the percentage of the sum of squares of the observed cells that the best start explains
error: its relative error
core_consistency: its core consistency, at most 100; null where the rank leaves the core undetermined
agreement: among the starts that reach the best fit; null when fewer than two do
converged: how many starts converge on the best fit
verdict: `stable`, `start_dependent`, `diverging` or `undecided`, as `cp_diagnosis` gives it
suggested: the suggested rank; null if none qualifies
"""

from typing import Annotated, Any

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field

import figwright
from figwright import charts
from figwright.numerics import rank_choice
from figwright.targets.examined import Examined, FittedRank

TITLE = "Fit, core consistency and agreement between starts, by rank"
CAPTION = """The best of {{ settings.starts | counted("start") }} at each rank. {% if suggested is none %}No
rank is both stable and clear of the noise.{% else %} {% set chosen = at(rank=suggested) %}The scan suggests
rank {{ suggested }}, which explains {{ chosen.fit | fixed(2) }}% and is reached by {{ chosen.converged }} of
{{ settings.starts | counted("start") }}.{% endif %} A core consistency below 0 is drawn as a ring at 0."""


class Settings(Examined):
    ranks: Annotated[list[FittedRank], Field(min_length=1, max_length=30)] | None = None
    """The ranks to try. By default, from 1 until more terms gain next to nothing, and at most to 12."""


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    tensor = settings.specimen(rng).tensor
    ranks = settings.ranks and sorted(set(settings.ranks))
    rungs = rank_choice.scan(tensor, lambda rank: settings.examine(tensor, rank, rng), ranks)
    errors = np.array([rung.found.best.error for rung in rungs])
    return {
        "rank": [rung.rank for rung in rungs],
        "fit": figwright.within(100 * (1 - errors**2), rel=1e-7),
        "error": figwright.within(errors, rel=1e-6, abs=1e-9),
        "core_consistency": figwright.within([rung.core_consistency for rung in rungs], rel=1e-4, abs=1e-3),
        "agreement": figwright.within([rung.found.agreement for rung in rungs], abs=1e-5),
        "converged": [rung.found.converged for rung in rungs],
        "verdict": [rung.found.verdict for rung in rungs],
        "suggested": rank_choice.suggested(rungs),
    }


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    ranks, consistency = results["rank"], np.array(results["core_consistency"], float)
    along = charts.Axis("rank", ticks=ranks)
    left, right = charts.panels(figure, 2)
    error = charts.log("relative error", floor=1e-12)
    charts.plot(left, x=along, y=error, height=150).line(ranks, results["error"], markers=True)
    core = charts.plot(right, x=along, y=charts.Axis("core consistency", limits=(0, 100)), height=150)
    core.line(ranks, consistency.clip(0), colour=1, markers=True)
    core.points(ranks[consistency < 0], 0, colour=1, hollow=True)
    words = [verdict.replace("_", "-") for verdict in results["verdict"]]
    charts.bars(
        figure,
        [f"rank {rank}: {word}" for rank, word in zip(ranks, words, strict=True)],
        results["converged"],
        x=charts.Axis("starts that converge on the best fit", limits=(0, settings.starts)),
        notes=["" if cosine is None else f"agreement {cosine:.3f}" for cosine in results["agreement"]],
        colours=["green" if word == "stable" else "muted" for word in words],
    )
