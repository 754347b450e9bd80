"""The rank of a noisy matrix at each of several thresholds on its singular values.

Results:
index: 1, 2, 3, …; the singular values run along it
singular_values: those of the noisy matrix
planted: those of the matrix before the noise
ranks: along `thresholds`, how many singular values exceed the threshold times the first
gap: the last planted singular value over the next, both with the noise
largest_shift: the most that the noise moved a singular value, which Weyl's inequality bounds by `noise`
"""

from typing import Annotated, Any, Self

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field, model_validator

import figwright
from figwright import charts
from figwright.numerics.matrices import perturbation, with_singular_values
from figwright.numerics.streams import stream
from figwright.numerics.subspaces import numerical_rank, singular_values
from figwright.targets.lists import Distinct

TITLE = "The rank of a noisy matrix depends on the threshold"
CAPTION = """The {{ colour("singular values", 0) }} of a {{ settings.size }}×{{ settings.size }} matrix of
{{ colour("planted", 1) }} rank {{ settings.rank }}, plus noise of norm {{ settings.noise }}. After the first
{{ settings.rank }} they drop by a factor of {{ gap }}. Counting those above {{ settings.thresholds }} times
the largest gives a rank of {{ ranks }}."""

ROUNDING = 1e-14


class Settings(figwright.Settings):
    size: int = Field(default=10, ge=2, le=500)
    """The number of rows and of columns."""
    rank: int = Field(default=4, ge=1)
    """The rank before the noise, below `size`."""
    smallest: float = Field(default=0.1, ge=1e-12, le=1)
    """The last planted singular value. They are spaced evenly on a log scale down from 1."""
    noise: float = Field(default=2e-8, ge=1e-13, le=10)
    """The 2-norm of the noise."""
    thresholds: Annotated[list[Annotated[float, Field(ge=1e-14, lt=1)]], Distinct] = Field(
        default=[1e-10, 1e-6], min_length=1, max_length=6
    )
    """The shares of the largest singular value at which to count the rank."""

    @model_validator(mode="after")
    def _rank_is_deficient(self) -> Self:
        if self.rank >= self.size:
            raise ValueError(f"rank must be below size ({self.size}), not {self.rank}")
        return self


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    size, rank = settings.size, settings.rank
    planted = np.pad(np.geomspace(1, settings.smallest, rank), (0, size - rank))
    clean = with_singular_values(planted, stream(rng, "matrix"))
    values = singular_values(clean + perturbation(size, settings.noise, stream(rng, "noise")))
    return {
        "index": np.arange(1, size + 1),
        "singular_values": figwright.within(values, abs=ROUNDING),
        "planted": planted,
        "ranks": [numerical_rank(values, threshold) for threshold in settings.thresholds],
        "gap": figwright.within(values[rank - 1] / values[rank], rel=max(1e-8, ROUNDING / settings.noise)),
        "largest_shift": figwright.within(np.abs(values - planted).max(), abs=ROUNDING),
    }


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    index, values = results["index"], results["singular_values"]
    plot = charts.plot(figure, x="index", y=charts.log("singular value"))
    for threshold, rank in zip(settings.thresholds, results["ranks"], strict=True):
        plot.rule(y=threshold * values[0], label=f"at {charts.number(threshold)}: rank {rank}")
    plot.reference(index, settings.noise, "norm of the noise", colour=2)
    plot.points(index[: settings.rank], results["planted"][: settings.rank], "planted", colour=1, hollow=True)
    plot.points(index, values, "with noise", colour=0)
