"""The dimension of the tensors of each rank, exactly, by Terracini's lemma over a prime field.

A rank is defective if its dimension is below both its parameters and the entries. Reaching the
expected dimension is a proof; a shortfall is what two random draws agreed on. Ranks are complex ranks.
The default shape is 3×3×3.

Results:
format: the shape, or the degree and variables, in words
entries: the dimension of the whole space
term_parameters: the parameters of one term
ranks: from 1 to the generic rank
dimensions: along ranks, the dimension of the tensors of that rank
expected: along ranks, the parameters, or the entries if those are fewer
contact: along ranks, the dimension of the contact locus; 0 proves generic uniqueness, null is not applicable
generic_rank: the first rank that fills the space
expected_rank: the first rank with as many parameters as entries
defective_ranks: those whose dimension falls short
unique_up_to: the highest rank with a contact locus of dimension 0
"""

from typing import Any, Self

import numpy as np
from matplotlib.figure import Figure
from pydantic import model_validator

from figwright import charts
from figwright.numerics.secants.terracini import (
    contact_dimensions,
    expected_dimension,
    require_within_reach,
    secant_dimensions,
)
from figwright.targets.formats import OfFormat

TITLE = "The dimension of the tensors of each rank"
CAPTION = """For {{ format }} the space has {{ entries | counted("dimension") }}, and a term has
{{ term_parameters | counted("parameter") }}. The {{ colour("measured dimension", 0) }} fills it at rank
{{ generic_rank }}; counting parameters predicts {{ expected_rank }}. {% if defective_ranks | length %}Ranks
that fall short of the count: {{ defective_ranks }}.{% else %}No rank falls short of the count.{% endif %}"""


class Settings(OfFormat):
    default_shape = (3, 3, 3)

    @model_validator(mode="after")
    def _within_reach(self) -> Self:
        require_within_reach(self.format)
        return self


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    format = settings.format
    dimensions = secant_dimensions(format, rng)
    ranks = range(1, len(dimensions) + 1)
    expected = [expected_dimension(format, rank) for rank in ranks]
    contact = contact_dimensions(format, dimensions, rng)
    return {
        "format": str(format),
        "entries": format.entries,
        "term_parameters": format.term_parameters,
        "ranks": list(ranks),
        "dimensions": dimensions,
        "expected": expected,
        "contact": contact,
        "generic_rank": ranks[-1],
        "expected_rank": expected.index(format.entries) + 1,
        "defective_ranks": [rank for rank in ranks if dimensions[rank - 1] < expected[rank - 1]],
        "unique_up_to": contact.count(0),
    }


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    ranks, dimensions = results["ranks"], results["dimensions"]
    plot = charts.plot(figure, x="rank", y=charts.Axis("dimension", limits=(0, None)))
    plot.rule(y=results["entries"], label="whole space")
    plot.reference(ranks, ranks * results["term_parameters"], "parameters")
    plot.line(ranks, dimensions, "measured", markers=len(ranks) <= 40)
    for rank in results["defective_ranks"][:1]:
        plot.note(rank, dimensions[rank - 1], f"{dimensions[rank - 1]}, not {results['expected'][rank - 1]}")
    for rank, contact in zip(ranks, results["contact"], strict=True):
        if contact:
            plot.note(rank, dimensions[rank - 1], f"contact dimension {contact}")
