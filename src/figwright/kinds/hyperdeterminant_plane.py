"""The sign of the hyperdeterminant as two entries of a 2×2×2 tensor vary and the other six stay.

Where it is positive the tensor has rank 2, and where it is negative its real rank is 3. Each sign is exact,
with every number taken as the decimal that it prints as.

Results:
positive: how many cells have a positive hyperdeterminant at their centre
negative: how many have a negative one
zero: how many have exactly zero, which does not settle the rank
share: the share of the cells that are positive
area_share: the share of the square that is positive, by integration
base_at: the base's own values of the two entries
signs: the cells as text, a row at a time from the bottom, in +, - and 0
"""

from typing import Annotated, Any, Self

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field, model_validator

import figwright
from figwright import charts
from figwright.numerics.hyperdeterminant import plane_signs, positive_area
from figwright.numerics.streams import stream
from figwright.targets import Border, Target

TITLE = "The sign of the hyperdeterminant on a plane of 2×2×2 tensors"
CAPTION = """Of {{ settings.cells }}×{{ settings.cells }} cells, {{ positive | counted("has", "have") }} a
{{ colour("positive", 0) }} hyperdeterminant, {{ negative }} a {{ colour("negative", 1) }} one and {{ zero }}
exactly zero. The positive share is {{ share }} by counting, and {{ area_share }} by integration."""

Bit = Annotated[int, Field(ge=0, le=1)]
SYMBOLS = "-0+"


class Settings(figwright.Settings):
    base: Target = Border()
    """The 2×2×2 tensor that supplies the other six entries."""
    across: tuple[Bit, Bit, Bit] = (1, 1, 1)
    """The indices of the entry that varies from left to right."""
    up: tuple[Bit, Bit, Bit] = (0, 0, 0)
    """The indices of the entry that varies from bottom to top."""
    span: float = Field(default=2.0, ge=1e-12, le=1e12)
    """Both entries run from minus this to plus this."""
    cells: int = Field(default=64, ge=1, le=1000)
    """The number of cells along each side."""

    @model_validator(mode="after")
    def _spans_a_plane(self) -> Self:
        if self.across == self.up:
            raise ValueError(f"across and up must be different entries, and both are {list(self.up)}")
        return self


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    base = settings.base.make(stream(rng, "target")).tensor
    if base.shape != (2, 2, 2):
        raise figwright.BadInput(f"the base must be 2×2×2, not {'×'.join(map(str, base.shape))}")
    signs = plane_signs(base, settings.across, settings.up, span=settings.span, cells=settings.cells)
    area = positive_area(base, settings.across, settings.up, span=settings.span)
    return {
        "positive": np.count_nonzero(signs > 0),
        "negative": np.count_nonzero(signs < 0),
        "zero": np.count_nonzero(signs == 0),
        "share": np.mean(signs > 0),
        "area_share": figwright.within(area, abs=1e-5),
        "base_at": [base[settings.across], base[settings.up]],
        "signs": ["".join(row) for row in np.array(list(SYMBOLS))[signs + 1].tolist()],
    }


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    plane = charts.plane(
        figure,
        np.array([list(row) for row in results["signs"]]),
        {"+": "positive: rank 2", "-": "negative: rank 3", "0": "zero"},
        extent=(-settings.span, settings.span) * 2,
        x=f"entry {settings.across}",
        y=f"entry {settings.up}",
    )
    x, y = results["base_at"]
    if max(abs(x), abs(y)) <= settings.span:
        plane.note(x, y, "W" if isinstance(settings.base, Border) else "base")
