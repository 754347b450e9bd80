"""How far real paths get with and without the gamma trick, in a perfect format.

Each path carries the decomposition of one real tensor along the segment to another, and then along the
segment to that other times a random complex number γ of size 1.
The default shape is 2×2×2.

Results:
format: the shape, or the degree and variables, in words
arrived_real: the paths that arrived with no γ
arrived_gamma: those that arrived with it
times: points along the segment
alive_real: along times, the paths with no γ that got that far
alive_gamma: along times, those with it
"""

from typing import Any, Self

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field, model_validator

from figwright import charts
from figwright.numerics.counting.count import perfect_rank
from figwright.numerics.streams import stream
from figwright.targets.formats import OfFormat
lazy from figwright.numerics.counting.gamma import real_paths

TITLE = "Paths that survive, with and without the gamma trick"
CAPTION = """For {{ format }}, {{ arrived_real }} of {{ settings.paths | counted("path") }} between real
tensors arrived along the {{ colour("real segment", 1) }}, and {{ arrived_gamma }} when the target was
{{ colour("turned by γ", 0) }}."""


class Settings(OfFormat):
    default_shape = (2, 2, 2)

    paths: int = Field(default=50, ge=1, le=2000)
    """The number of pairs of tensors."""

    @model_validator(mode="after")
    def _perfect(self) -> Self:
        perfect_rank(self.format)
        return self


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    streams = [stream(rng, "path", path) for path in range(settings.paths)]
    reached = real_paths(settings.format, streams)
    times = np.arange(21) / 20
    real, gamma = (reached.T[:, :, None] >= times).sum(axis=1)
    return {
        "format": str(settings.format),
        "arrived_real": real[-1],
        "arrived_gamma": gamma[-1],
        "times": times,
        "alive_real": real,
        "alive_gamma": gamma,
    }


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    alive = {"turned by γ": results["alive_gamma"], "real segment": results["alive_real"]}
    paths = charts.Axis("paths still going", limits=(0, None))
    charts.lines(figure, results["times"], alive, x="share of the way", y=paths)
