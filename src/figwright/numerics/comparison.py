"""Ways of finding CP factors, behind one call, and a score for how near each comes to the planted ones."""

from typing import Literal

import numpy as np

from figwright.numerics import cp
from figwright.numerics.algebraic import Solution, de_lathauwer, dtld, simultaneous_diagonalisation
from figwright.numerics.streams import stream
from figwright.numerics.tucker import hosvd, orthogonal_iteration

Method = Literal["als", "als_early", "de_lathauwer", "dtld", "two_slices", "rank_one", "random"]
NAMES: dict[Method, str] = {
    "als": "ALS",
    "als_early": "ALS stopped early",
    "de_lathauwer": "De Lathauwer",
    "dtld": "DTLD",
    "two_slices": "two slices",
    "rank_one": "one term repeated",
    "random": "random start",
}

# A common rule ends ALS when a sweep lowers the squared error by this share of the start's.
EARLY_STOP = 1e-8


def solve(
    method: Method, tensor: cp.Array, rank: int, rng: np.random.Generator, *, runs: int, sweeps: int
) -> list[Solution]:
    """`runs` solutions, or just one from a method that draws nothing at random. `sweeps` limits ALS."""
    if method == "dtld":
        return [dtld(tensor, rank)]
    if method == "rank_one":
        return [Solution(repeated_term(tensor, rank), 0)]
    if method in ("de_lathauwer", "two_slices"):
        direct = de_lathauwer if method == "de_lathauwer" else simultaneous_diagonalisation
        return [direct(tensor, rank, stream(rng, method, run)) for run in range(runs)]
    starts = cp.random_starts(rng, tensor.shape, rank, runs)
    if method == "random":
        return [Solution(start, 0) for start in starts]
    if method == "als_early":
        return [Solution(_stopped_early(tensor, start, sweeps).to_start(), 0) for start in starts]
    return [Solution(fit.to_start(), 0) for fit in cp.als(tensor, starts, sweeps=sweeps)]


def repeated_term(tensor: cp.Array, rank: int) -> list[cp.Array]:
    """The leading rank-one term, shared out among `rank` equal ones: an answer that separates nothing."""
    core, bases = orthogonal_iteration(tensor, hosvd(tensor, 1))
    return cp.balanced([np.tile(basis, rank) for basis in bases], np.full(rank, core.item() / rank))


def score(planted: cp.Factors, found: cp.Factors) -> float:
    """The mean congruence of matched terms, the closest pair being matched first. Weights play no part.

    It is kinder than `cp.agreement`, which reports the worst term.
    """
    cosines = cp.congruence(planted, found)
    total = 0.0
    for _ in range(min(cosines.shape)):
        row, column = np.unravel_index(cosines.argmax(), cosines.shape)
        total += cosines[row, column]
        cosines[row], cosines[:, column] = -1, -1
    return total / len(cosines)


def term_error(planted: cp.Factors, found: cp.Factors) -> float:
    """The largest relative distance from a planted term to its partner, size and sign included."""
    return max(
        cp.relative_error(cp.reconstruct(_term(planted, term)), _term(found, partner))
        for term, partner in enumerate(cp.match_terms(planted, found))
    )


def _term(factors: cp.Factors, column: int) -> list[cp.Array]:
    return [factor[:, [column]] for factor in factors]


def _stopped_early(tensor: cp.Array, start: cp.Factors, sweeps: int) -> cp.Fit:
    initial = cp.relative_error(tensor, start) ** 2
    # The error is at most 1, so the rule has fired by the time that the error changes this little.
    (whole,) = cp.als(tensor, [start], sweeps=sweeps, tolerance=EARLY_STOP * initial / 2, trace=True)
    small = np.flatnonzero(-np.diff(whole.error_trace**2) <= EARLY_STOP * initial)
    return cp.als(tensor, [start], sweeps=int(small[0]) + 2, tolerance=0)[0] if small.size else whole
