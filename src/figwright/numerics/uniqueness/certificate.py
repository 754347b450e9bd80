"""The criteria in order of cost, until one decides."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, product
from math import prod
from typing import Literal

from numpy.typing import ArrayLike

from figwright.numerics.arrays import MOST_MODES
from figwright.numerics.norms import unit_columns
from figwright.numerics.secants.fields import Floating
from figwright.numerics.uniqueness.arithmetic import (
    ROUNDING,
    Arithmetic,
    Exact,
    Factors,
    Finding,
    Rounded,
    as_matrices,
)
from figwright.numerics.uniqueness.compound import compound_test, exchange_witness, refined_test
from figwright.numerics.uniqueness.contact import contact_test
from figwright.numerics.uniqueness.kruskal import KRank, Kruskal, k_rank, kruskal
from figwright.numerics.uniqueness.necessary import check_rival, excess_parameters, redundant_term

MAX_RANK = 200
MAX_GROUPINGS = 4

Verdict = Literal["unique", "not_unique", "undecided"]
Attempt = tuple[str, Verdict, Finding]


@dataclass(frozen=True)
class Certificate:
    verdict: Verdict
    criterion: str | None
    """Which one decided: a key of `attempts`."""
    reason: str
    attempts: dict[str, str]
    """What each criterion found, in the order tried."""
    k_ranks: tuple[int, ...]
    """Lower bounds, where a factor has too many sets of columns to try."""
    kruskal_needed: int
    tolerance: float | None
    """None for whole numbers, which are treated exactly."""
    margin: float | None
    """For floats found unique: the smallest singular value, with unit columns, that the proof rests on."""
    witness: Factors | None
    """Another decomposition of the same tensor, if the verdict came from one."""

    @property
    def kruskal_sum(self) -> int:
        return sum(self.k_ranks)


def certify(
    factors: Sequence[ArrayLike], *, tolerance: float = 1e-8, rival: Sequence[ArrayLike] | None = None
) -> Certificate:
    """Is the sum of these terms a sum of as few in no other way, real or complex, order and scale aside?

    `factors` holds a matrix a mode, with a column a term. Whole numbers are treated exactly. Floats are
    `unique` only with a margin above `tolerance`, and `not_unique` only if they are so to within rounding.
    `rival` is a suspected second decomposition, to be checked.
    """
    if not ROUNDING <= tolerance < 1:
        raise ValueError(f"the tolerance must be at least {ROUNDING} and under 1, not {tolerance}")
    given, other = _read(factors, rival)
    exact = given[0].dtype == object
    arithmetic = Exact() if exact else Rounded(Floating(tolerance))
    scaled = given if exact else [unit_columns(factor) for factor in given]
    compressed = [arithmetic.compress(factor) for factor in scaled]
    k_ranks = [k_rank(factor, arithmetic) for factor in compressed]
    condition = Kruskal.of(k_ranks, given[0].shape[1])

    def attempts() -> Iterator[Attempt]:
        if condition.rank == 1 and condition.guaranteed:
            yield "rank_one", "unique", Finding(True, "a single term is its own tensor", 1.0)
        yield "kruskal", "unique", kruskal(compressed, k_ranks, arithmetic)
        yield from _necessary_conditions(scaled, arithmetic if exact else Rounded(Floating(ROUNDING)))
        if len(given) == 3:
            yield from _beyond_kruskal(compressed, k_ranks, arithmetic)
        if len(given) == 3 and exact:
            yield "exchange", "not_unique", exchange_witness(given, compressed, k_ranks)
        if len(given) > 3:
            yield from _grouped(compressed, arithmetic)
        if other:
            # A second fit of the same terms may differ by more than the tolerance, and is no witness.
            coarse = arithmetic if exact else Rounded(Floating(tolerance**0.5))
            yield "rival", "not_unique", check_rival(given, other, coarse)

    (criterion, verdict, finding), reasons = _first_to_decide(attempts())
    return Certificate(
        verdict=verdict,
        criterion=criterion or None,
        reason=finding.reason,
        attempts=reasons,
        k_ranks=condition.k_ranks,
        kruskal_needed=condition.needed,
        tolerance=None if exact else tolerance,
        margin=finding.margin if verdict == "unique" and not exact else None,
        witness=finding.witness,
    )


def _read(factors: Sequence[ArrayLike], rival: Sequence[ArrayLike] | None) -> tuple[Factors, Factors]:
    given = as_matrices(factors)
    if given[0].shape[1] > MAX_RANK:
        raise ValueError(f"{given[0].shape[1]} terms are too many to certify: the limit is {MAX_RANK}")
    if len(given) > MOST_MODES:
        raise ValueError(f"{len(given)} modes are too many to certify: the limit is {MOST_MODES}")
    if rival is None:
        return given, []
    other = as_matrices(rival)
    if list(map(len, other)) != list(map(len, given)):
        raise ValueError(f"the rival has shape {list(map(len, other))}, not {list(map(len, given))}")
    if (given[0].dtype == object) == (other[0].dtype == object):
        return given, other
    return [f.astype(complex) for f in given], [f.astype(complex) for f in other]


def _first_to_decide(attempts: Iterator[Attempt]) -> tuple[Attempt, dict[str, str]]:
    reasons = {}
    for criterion, verdict, finding in attempts:
        reasons[criterion] = finding.reason
        if finding.decides:
            return (criterion, verdict, finding), reasons
    return ("", "undecided", Finding(False, "no criterion decides")), reasons


def _necessary_conditions(factors: Factors, arithmetic: Arithmetic) -> Iterator[Attempt]:
    compressed = [arithmetic.compress(factor) for factor in factors]
    yield "redundant_term", "not_unique", redundant_term(compressed, arithmetic)
    yield "parameter_count", "not_unique", excess_parameters(compressed, arithmetic)


def _beyond_kruskal(factors: Factors, k_ranks: list[KRank], arithmetic: Arithmetic) -> Iterator[Attempt]:
    yield "compound", "unique", compound_test(factors, k_ranks, arithmetic)
    yield "compound_refined", "unique", refined_test(factors, k_ranks, arithmetic)
    yield "contact_locus", "unique", contact_test(factors, arithmetic.field)


def _grouped(factors: Factors, arithmetic: Arithmetic) -> Iterator[Attempt]:
    """A second decomposition would still be one with the modes merged into three groups."""
    for groups in _groupings([len(factor) for factor in factors], factors[0].shape[1]):
        merged = [arithmetic.merge([factors[mode] for mode in group]) for group in groups]
        k_ranks = [k_rank(factor, arithmetic) for factor in merged]
        names = " | ".join(" ".join(str(mode + 1) for mode in group) for group in groups)
        first: Attempt = "grouped_kruskal", "unique", kruskal(merged, k_ranks, arithmetic)
        for criterion, verdict, finding in chain([first], _beyond_kruskal(merged, k_ranks, arithmetic)):
            reason = f"with modes grouped as {names}, {finding.reason}"
            yield criterion, verdict, finding._replace(reason=reason)


def _groupings(lengths: list[int], rank: int) -> list[list[list[int]]]:
    """The most promising few: those whose groups have room for the largest k-ranks."""
    modes = range(len(lengths))
    # Past eight modes there are too many ways, so later modes follow the earlier ones.
    labels = (
        row for row in product(range(3), repeat=min(len(lengths), 8)) if [*dict.fromkeys(row)] == [0, 1, 2]
    )
    ways = [[[mode for mode in modes if row[mode % 8] == label] for label in range(3)] for row in labels]

    def room(groups: list[list[int]]) -> tuple[int, int]:
        sizes = [min(rank, prod(lengths[mode] for mode in group)) for group in groups]
        return min(*sizes, 2), sum(sizes)

    return sorted(ways, key=room, reverse=True)[:MAX_GROUPINGS]
