"""Choose the method that suits a format and rank."""

import numpy as np

from figwright.numerics.counting.search import Count
from figwright.numerics.secants.formats import Format
from figwright.numerics.secants.terracini import require_within_reach, secant_dimensions
lazy from figwright.numerics.counting.decompositions import Space
lazy from figwright.numerics.counting.monodromy import monodromy
lazy from figwright.numerics.counting.multistart import multistart

MAX_ENTRIES = 200
MAX_DEGREE = 40


def usual_paths(format: Format) -> int:
    """Enough to finish every known count of up to 100 entries. Larger formats cost more a path."""
    return 20_000 if format.entries <= 100 else 600


def generic_rank(format: Format, rng: np.random.Generator) -> int:
    require_countable(format)
    return len(secant_dimensions(format, rng))


def perfect_rank(format: Format) -> int:
    """The rank with as many parameters as entries, which must also fill the space."""
    rank = generic_rank(format, np.random.default_rng(0))
    if rank * format.term_parameters != format.entries:
        raise ValueError(
            f"{format} is not perfect: at its generic rank it has infinitely many decompositions"
        )
    return rank


def require_countable(format: Format) -> None:
    if format.degree > MAX_DEGREE:
        raise ValueError(f"{format} is too large: counting takes degrees up to {MAX_DEGREE}")
    format.require_at_most(MAX_ENTRIES, "counting")
    require_within_reach(format)


def count_decompositions(
    format: Format,
    rank: int,
    rng: np.random.Generator,
    *,
    paths: int | None = None,
    patience: int | None = None,
    starts: int = 200,
) -> Count:
    """The ways to write a general complex tensor of this rank as a sum of that many terms.

    `paths` and `patience` bound the monodromy of a perfect format, and `starts` the search in any other.
    """
    if min(rank, starts, 1 if paths is None else paths, 1 if patience is None else patience) < 1:
        raise ValueError("the rank, paths, patience and starts must each be 1 or more")
    require_countable(format)
    dimension = secant_dimensions(format, rng)[:rank][-1]
    if freedom := rank * format.term_parameters - dimension:
        return Count(None, "dimension", "infinite", freedom=freedom)

    if dimension == format.entries:
        return monodromy(Space(format, rank), rng, paths=paths or usual_paths(format), patience=patience)
    return multistart(Space(format, rank), rng, starts=starts)
