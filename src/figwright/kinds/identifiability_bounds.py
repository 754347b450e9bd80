"""Three formulas for the rank up to which almost every tensor has one decomposition, beside the truth.

Results:
shapes: along sizes, the format
entries: along sizes, its entries
basis_changes: along sizes, the parameters in a change of basis of every mode, less the scales that cancel
kruskal: along sizes, Kruskal's bound; null where a bound does not apply
domanov: along sizes, the square-root bound of Domanov and De Lathauwer
strassen: along sizes, the bound of Strassen and of Bocci, Chiantini and Ottaviani
proved: along sizes, the highest rank that the contact-locus test proves unique
ceiling: along sizes, the highest rank with no more parameters than entries
"""

from typing import Annotated, Any, Self

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field, PositiveInt, model_validator

import figwright
from figwright import charts
from figwright.numerics.secants.bounds import domanov_bound, kruskal_bound, strassen_bound
from figwright.numerics.secants.census import proved_rank
from figwright.numerics.secants.formats import Format
from figwright.numerics.secants.terracini import require_within_reach
from figwright.numerics.streams import stream

TITLE = "Three bounds on generic uniqueness, against the truth"
CAPTION = """For {{ shapes | last }}, the {{ colour("contact locus", 0) }} proves generic uniqueness up to
rank {{ proved | last }}. {% if kruskal | last %}{{ colour("Kruskal's bound", 1) }} reaches
{{ kruskal | last }}.{% endif %} {% if domanov | last %}Domanov and De Lathauwer's
{{ colour("square-root bound", 2) }} reaches {{ domanov | last }}.{% endif %}
{% if strassen | last %}{{ colour("Strassen's", 3) }} reaches {{ strassen | last }}.{% endif %}
A bound is drawn only where it applies."""

LABELS = {"proved": "contact locus", "kruskal": "Kruskal", "domanov": "square root", "strassen": "Strassen"}


class Settings(figwright.Settings):
    sizes: tuple[Annotated[int, Field(ge=3)], ...] = Field(
        default=tuple(range(3, 11)), min_length=1, max_length=20
    )
    """The values of n, rising."""
    proportions: tuple[PositiveInt, PositiveInt, PositiveInt] = (1, 1, 1)
    """The length of each mode, as a multiple of n."""

    @property
    def formats(self) -> list[Format]:
        return [Format.of_tensors(*(size * part for part in self.proportions)) for size in self.sizes]

    @model_validator(mode="after")
    def _rising_and_within_reach(self) -> Self:
        if list(self.sizes) != sorted(set(self.sizes)):
            raise ValueError("sizes must rise")
        require_within_reach(self.formats[-1])
        return self


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    formats = settings.formats
    return {
        "shapes": [str(format) for format in formats],
        "entries": [format.entries for format in formats],
        "basis_changes": [sum(length**2 for length in format.lengths) - 2 for format in formats],
        "kruskal": [kruskal_bound(*format.lengths) for format in formats],
        "domanov": [domanov_bound(*format.lengths) for format in formats],
        "strassen": [strassen_bound(*format.lengths) for format in formats],
        "proved": [proved_rank(format, stream(rng, str(format)))[0] for format in formats],
        "ceiling": [format.entries // format.term_parameters for format in formats],
    }


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    shape = "×".join(f"{part}n".removeprefix("1" * (part == 1)) for part in settings.proportions)
    plot = charts.plot(
        figure, x=f"n, for the format {shape}", y=charts.Axis("highest rank", limits=(0, None))
    )
    for colour, (name, label) in enumerate(LABELS.items()):
        if any(results[name]):
            plot.line(settings.sizes, results[name], label, colour=colour, markers=True)
