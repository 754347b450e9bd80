"""The contact-locus test on every format up to a size, to find where generic uniqueness stops early.

Each format is tested at the highest rank with fewer parameters than entries (and below the balance
point, if its last mode is longer than that), then at lower ranks until it passes. A pass is a proof.
Modes have length 2 or more, and the last is at most one past the balance point.

Results:
formats: how many were tested
passed: how many passed at the first rank tried
defective: those that failed by having too small a dimension, as "format at rank r"
contact: those that failed by a contact locus of positive dimension
out_of_reach: those with too few normals for the test to pass, which says nothing of their uniqueness
failures: for each of the three, `formats`, `ranks`, `entries` and `contact` (its dimension) as lists
entries: the entries of each format
proved_ranks: along entries, the highest rank at which uniqueness is proved
"""

from functools import partial
from typing import Annotated, Any, Self, get_args

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field, model_validator

import figwright
from figwright import charts
from figwright.numerics.secants.census import Failure, Status, form_formats, proved_rank, tensor_formats
from figwright.numerics.secants.formats import Format
from figwright.numerics.secants.terracini import require_within_reach
from figwright.numerics.streams import stream

TITLE = "A census of formats by the contact-locus test"
CAPTION = """Of {{ formats | counted("format") }} with up to {{ settings.entries }} entries,
{{ passed | counted("is", "are") }} proved unique at the highest rank tried.
{% if defective | length %}{{ colour("Defective", "red") }}: {{ defective }}.{% endif %}
{% if contact | length %}With a {{ colour("contact locus", "blue") }}: {{ contact }}.{% endif %}
{% if out_of_reach | length %}{{ colour("Out of the test's reach", "orange") }}:
{{ out_of_reach | length }}.{% endif %}"""

# A format costs about its entries squared. This much is a few minutes.
MAX_WORK = 3e9
COLOURS = {"defective": "red", "contact": "blue", "out_of_reach": "orange"}


class Settings(figwright.Settings):
    entries: int = Field(default=300, ge=8, le=2000)
    """The most entries that a format may have."""
    orders: tuple[Annotated[int, Field(ge=3, le=10)], ...] = Field(default=(3,), min_length=1)
    """The numbers of modes."""
    symmetric: bool = False
    """Test forms of every degree from 3, in 3 or more variables, instead."""

    @property
    def formats(self) -> list[Format]:
        if self.symmetric:
            return form_formats(self.entries)
        return [
            format for order in sorted(set(self.orders)) for format in tensor_formats(order, self.entries)
        ]

    @model_validator(mode="after")
    def _affordable(self) -> Self:
        formats = self.formats
        if not formats:
            raise ValueError(f"no such format has as few as {self.entries} entries")
        if sum(format.entries**2 for format in formats) > MAX_WORK:
            raise ValueError(
                f"a census of these {len(formats):,} formats is too large: lower entries or orders"
            )
        for format in formats:
            require_within_reach(format)
        return self


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    formats = settings.formats
    outcomes = figwright.spread(partial(_outcome, rng), formats)
    failures = [failure for _, above in outcomes for failure in above]
    by_status = {status: [f for f in failures if f.status == status] for status in get_args(Status)}
    return {
        "formats": len(formats),
        "passed": sum(not above for _, above in outcomes),
        **{status: [f"{f.format} at rank {f.rank}" for f in group] for status, group in by_status.items()},
        "failures": {status: _columns(group) for status, group in by_status.items()},
        "entries": [format.entries for format in formats],
        "proved_ranks": [rank for rank, _ in outcomes],
    }


def _outcome(rng: np.random.Generator, format: Format) -> tuple[int, list[Failure]]:
    return proved_rank(format, stream(rng, str(format)))


def _columns(failures: list[Failure]) -> dict[str, list]:
    return {
        "formats": [str(failure.format) for failure in failures],
        "ranks": [failure.rank for failure in failures],
        "entries": [failure.format.entries for failure in failures],
        "contact": [failure.secant.contact for failure in failures],
    }


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    failures = {
        status: group["entries"] for status, group in results["failures"].items() if len(group["formats"])
    }
    samples = [results["entries"], *failures.values()]
    charts.strips(
        figure,
        ["all formats", *(status.replace("_", " ") for status in failures)],
        samples,
        x=charts.log("entries"),
        notes=[str(len(sample)) for sample in samples],
        colours=["muted", *(COLOURS[status] for status in failures)],
    )
