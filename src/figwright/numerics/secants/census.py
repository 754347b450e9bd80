"""The contact-locus test over every format up to a size, at the highest rank that could be unique."""

from collections.abc import Iterator
from itertools import count, takewhile
from typing import Literal, NamedTuple

import numpy as np

from figwright.numerics.secants.formats import Format
from figwright.numerics.secants.terracini import Secant, secant

Status = Literal["defective", "contact", "out_of_reach"]


class Failure(NamedTuple):
    """`defective`: the rank has too small a dimension, so there are infinitely many decompositions.
    `contact`: the contact locus is a curve or more, which leaves uniqueness open.
    `out_of_reach`: there are too few normals for the test to pass, whatever the truth."""

    format: Format
    rank: int
    status: Status
    secant: Secant


def tensor_formats(order: int, entries: int) -> list[Format]:
    """Smallest first. Once the last mode is past the balance point, a longer one changes nothing."""
    formats = (Format(shape) for shape in _shapes(order, entries, 2))
    return sorted((f for f in formats if f.lengths[-1] <= f.balance_point + 1), key=lambda f: f.entries)


def form_formats(entries: int) -> list[Format]:
    """Of degree 3 and up in three or more variables, smallest first. Sylvester settled binary forms."""

    def small_enough(formats: Iterator[Format]) -> Iterator[Format]:
        return takewhile(lambda format: format.entries <= entries, formats)

    cubics = small_enough(Format.of_forms(variables, 3) for variables in count(3))
    formats = [
        f for cubic in cubics for f in small_enough(Format(cubic.lengths, degree) for degree in count(3))
    ]
    return sorted(formats, key=lambda format: format.entries)


def highest_candidate(format: Format) -> int:
    """The highest rank with fewer parameters than entries, and below the balance point if that binds."""
    rank = (format.entries - 1) // format.term_parameters
    unbalanced = not format.symmetric and format.lengths[-1] > format.balance_point
    return min(rank, format.balance_point - 1) if unbalanced else rank


def proved_rank(format: Format, rng: np.random.Generator) -> tuple[int, list[Failure]]:
    """The highest rank at which the test proves generic uniqueness, and the failures above it."""
    failures: list[Failure] = []
    for rank in range(highest_candidate(format), 0, -1):
        found = secant(format, rank, rng)
        if found.contact == 0:
            return rank, failures
        failures.append(Failure(format, rank, _status(format, rank, found), found))
    return 0, failures


def _status(format: Format, rank: int, found: Secant) -> Status:
    if found.contact is None:
        return "defective"
    # Each normal's Hessian has a zero block for the last mode, so it can pin only so many of its directions.
    normals = format.entries - rank * format.term_parameters
    unpinned = format.lengths[-1] - 1 - normals * sum(length - 1 for length in format.lengths[:-1])
    return "out_of_reach" if not format.symmetric and found.contact == unpinned else "contact"


def _shapes(order: int, entries: int, shortest: int) -> Iterator[tuple[int, ...]]:
    if order == 0:
        yield ()
        return
    for length in takewhile(lambda length: length**order <= entries, count(shortest)):
        yield from ((length, *rest) for rest in _shapes(order - 1, entries // length, length))
