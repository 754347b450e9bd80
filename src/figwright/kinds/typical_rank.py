"""How often a random 2×2×2 tensor has real rank 2 and not 3, by the sign of its hyperdeterminant.

With standard normal entries the chance is π/4 (Bergqvist, 2013).
More draws leave the earlier ones as they were.

Results:
share: the share of the draws that have rank 2
rank_two: how many have rank 2
rank_three: how many do not
standard_error: the standard deviation of the share of this many normal draws
drawn: the numbers of draws at which the running share is kept
running_share: the share of that many first draws
"""

from typing import Any, Literal

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field

import figwright
from figwright import charts
from figwright.numerics.hyperdeterminant import hyperdeterminant
from figwright.numerics.streams import stream

TITLE = "The share of random 2×2×2 tensors that have rank two"
CAPTION = """Of {{ settings.draws | counted("tensor") }} with {{ settings.entries }} entries,
{{ rank_two | counted("has", "have") }} rank 2: a {{ colour("share", 0) }} of {{ share | fixed(4) }}. Normal
entries give $\\pi/4$, or {{ (pi / 4) | fixed(4) }}, with a standard error of {{ standard_error | sig(2) }} at
this many draws."""

NORMAL_SHARE = np.pi / 4
BATCH = 20_000


class Settings(figwright.Settings):
    draws: int = Field(default=20_000, ge=1, le=20_000_000)
    """The number of random tensors."""
    entries: Literal["normal", "uniform", "positive"] = "normal"
    """Each entry is standard normal, uniform on [−1, 1], or uniform on [0, 1]."""


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    source = stream(rng, "target")
    batches = [min(BATCH, settings.draws - done) for done in range(0, settings.draws, BATCH)]
    positive = np.concatenate([hyperdeterminant(_tensors(settings, size, source)) > 0 for size in batches])
    grid = np.rint(10 ** np.arange(1, np.log10(settings.draws), 1 / 16)).astype(int)
    drawn = np.union1d(grid, [settings.draws])
    counts = np.array([np.count_nonzero(positive[:count]) for count in drawn])
    return {
        "share": counts[-1] / settings.draws,
        "rank_two": counts[-1],
        "rank_three": settings.draws - counts[-1],
        "standard_error": _standard_error(settings.draws),
        "drawn": drawn,
        "running_share": counts / drawn,
    }


def _tensors(settings: Settings, count: int, rng: np.random.Generator) -> np.ndarray:
    if settings.entries == "normal":
        return rng.standard_normal((count, 2, 2, 2))
    return rng.uniform(0 if settings.entries == "positive" else -1, 1, (count, 2, 2, 2))


def _standard_error(draws: int | np.ndarray) -> np.ndarray:
    return np.sqrt(NORMAL_SHARE * (1 - NORMAL_SHARE) / draws)


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    drawn = results["drawn"]
    reach = 2 * _standard_error(drawn)
    plot = charts.plot(
        figure, x=charts.log("tensors drawn"), y=charts.Axis("share with rank 2", limits=(None, 1))
    )
    plot.band(drawn, NORMAL_SHARE - reach, NORMAL_SHARE + reach, "two standard errors", colour="muted")
    plot.rule(y=NORMAL_SHARE, label="π/4")
    plot.line(drawn, results["running_share"], f"{settings.entries} entries")
