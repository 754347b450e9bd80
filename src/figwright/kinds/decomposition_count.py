"""How many decompositions a general complex tensor has, found by computing them.

A perfect format, with as many parameters as entries, is searched by monodromy; one with fewer, by
Levenberg–Marquardt from many starts. Where the exact dimension is below the parameters there are
infinitely many, and nothing is tracked. A count is a lower bound: read it with `stop` and `quiet`.
The default shape is 3×3×5.

Results:
format: the shape, or the degree and variables, in words
rank: the number of terms
count: the distinct decompositions found; null if there are infinitely many
finite: whether there are finitely many
freedom: the dimension of the set of decompositions
method: monodromy, multistart, or dimension if there are infinitely many
stop: quiet (nothing new for a while), budget (cut short), failures (quiet, but much failed) or infinite
quiet: the loops or starts since the last new decomposition
tried: the paths tracked, or the starts
failed: those that reached no decomposition of their own
rounds: numbers of loops or starts
found: along rounds, the count so far
residual: the largest relative error of any decomposition counted
"""

from typing import Any, Self

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field, model_validator

import figwright
from figwright import charts
from figwright.numerics.counting.count import count_decompositions, generic_rank, require_countable
from figwright.numerics.counting.search import Count
from figwright.numerics.streams import stream
from figwright.targets.formats import OfFormat

TITLE = "The decompositions of a general tensor, as they are found"
CAPTION = """{% if not finite %}At rank {{ rank }}, {{ format }} has infinitely many decompositions: a family
of dimension {{ freedom }}.{% else %}{% set round = "loop" if method == "monodromy" else "start" %}At rank
{{ rank }}, the count for {{ format }} is at least {{ count }}. {% if method == "monodromy" %}Paths tracked:
{{ tried }}; failed: {{ failed }}. {% else %}Of {{ tried }} starts, {{ failed }} did not converge.{% endif %}
{% if stop == "quiet" %}The last {{ quiet | counted(round) }} found nothing new.
{% elif stop == "budget" %}The budget ran out before the count had settled. {% else %}That is too many for the
count to be trusted.{% endif %}{% endif %}"""


class Settings(OfFormat):
    default_shape = (3, 3, 5)

    rank: int | None = Field(default=None, ge=1)
    """The number of terms. By default the generic rank."""
    paths: int | None = Field(default=None, ge=1, le=1_000_000)
    """The budget of monodromy. By default 20,000 paths, or 600 for a format of over 100 entries."""
    patience: int | None = Field(default=None, ge=1, le=100)
    """Stop after this many loops with nothing new. By default 10, or 5 from a count of 30, or 3 from 300."""
    starts: int = Field(default=200, ge=2, le=10_000)
    """The starts to try, where there are fewer parameters than entries."""

    @model_validator(mode="after")
    def _countable(self) -> Self:
        require_countable(self.format)
        return self


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    format = settings.format
    rank = settings.rank or generic_rank(format, stream(rng, "rank"))
    search = count_decompositions(
        format,
        rank,
        stream(rng, "search"),
        paths=settings.paths,
        patience=settings.patience,
        starts=settings.starts,
    )
    return {
        "format": str(format),
        "rank": rank,
        "count": search.count,
        "finite": search.count is not None,
        "freedom": search.freedom,
        "method": search.method,
        "stop": search.stop,
        "quiet": search.quiet,
        "tried": search.tried,
        "failed": search.failed,
        **_progress(search),
        "residual": search.count and figwright.noise(search.residual),
    }


def _progress(search: Count) -> dict[str, list[int]]:
    """Every loop, but of many starts only those on either side of a discovery."""
    found, last = search.found, len(search.found) - 1
    rounds = [k for k in range(last + 1) if last <= 50 or k in (0, last) or found[k - 1] < found[k + 1]]
    return {"rounds": rounds, "found": [found[k] for k in rounds]}


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    if not results["finite"]:
        parameters = results["rank"] * settings.format.term_parameters
        sizes = [parameters, parameters - results["freedom"], results["freedom"]]
        charts.bars(figure, ["parameters", "fixed by the tensor", "left free"], sizes, x="dimensions")
        return
    rounds, looping = results["rounds"], results["method"] == "monodromy"
    found = charts.Axis("decompositions found", limits=(0, None))
    plot = charts.plot(figure, x="loops" if looping else "starts", y=found)
    if results["quiet"]:
        plot.span(x=(rounds[-1] - results["quiet"], rounds[-1]), label="nothing new")
    plot.line(rounds, results["found"], f"{results['count']:,} found", markers=looping)
