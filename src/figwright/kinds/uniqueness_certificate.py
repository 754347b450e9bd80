"""Whether one given decomposition is the only one of its tensor, and by which criterion.

`unique` comes only with a proof, and `not_unique` only with a witness or a violated necessary
condition. Other decompositions may be complex. Whole numbers are treated exactly.

Results:
verdict: unique, not_unique or undecided
criterion: the one that decided, a name in attempts; null if none did
reason: what it found, in words
attempts: what each criterion found, in the order tried
shape: the rows of each factor
rank: the number of terms
k_ranks: of each factor; lower bounds if there were too many sets of columns to try
kruskal_sum: their sum
kruskal_needed: the sum that Kruskal's condition asks for
exact: whether every entry was a whole number
tolerance: the tolerance used; null if exact
margin: for floats found unique, the smallest singular value that the proof rests on; else null
witness: the factors of a second decomposition, if the verdict came from one; fractions are text
"""

from typing import Annotated, Any

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field, FiniteFloat, field_validator

import figwright
from figwright import charts
from figwright.numerics.uniqueness import certify
from figwright.numerics.uniqueness.arithmetic import ROUNDING, as_matrices
from figwright.numerics.uniqueness.certificate import MAX_RANK

TITLE = "A certificate of uniqueness for one decomposition"
CAPTION = """This decomposition of a {{ shape | join("×") }} tensor, of length {{ rank }}, is
**{{ verdict | replace("_", " ") }}**: {{ reason }}. {% if exact %}The arithmetic is exact.
{% elif margin %}The margin is {{ margin }}, against a tolerance of {{ tolerance }}.
{% else %}The tolerance is {{ tolerance }}.{% endif %}"""

Matrices = list[list[Annotated[list[int | FiniteFloat], Field(max_length=MAX_RANK)]]]


class Settings(figwright.Settings):
    factors: Matrices = [  # noqa: RUF012
        [[1, 0, 0, 1, 1], [0, 1, 0, 1, 2], [0, 0, 1, 1, 3]],
        [[1, 0, 0, 1, 1], [0, 1, 0, 1, 3], [0, 0, 1, 1, 5]],
        [[1, 0, 0, 0, 0], [0, 1, 0, 0, 0], [0, 0, 1, 0, 0], [0, 0, 0, 1, 0], [0, 0, 0, 0, 1]],
    ]
    """A matrix for each mode, as a list of rows, with a column for each term."""
    tolerance: float = Field(default=1e-8, ge=ROUNDING, lt=1)
    """For floats, with columns scaled to length 1: a proof may rest only on singular values above this."""
    rival: Matrices | None = None
    """The factors of a suspected second decomposition, to be checked as a witness."""

    @field_validator("factors", "rival")
    @classmethod
    def _are_factors(cls, factors: Matrices | None) -> Matrices | None:
        if factors is not None:
            as_matrices(factors)
        return factors


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    try:
        certificate = certify(settings.factors, tolerance=settings.tolerance, rival=settings.rival)
    except ValueError as error:
        raise figwright.BadInput(str(error)) from error
    witness = settings.rival if certificate.criterion == "rival" else None
    if certificate.witness and not witness:
        witness = [factor.astype(str).tolist() for factor in certificate.witness]
    return {
        "verdict": certificate.verdict,
        "criterion": certificate.criterion,
        "reason": certificate.reason,
        "attempts": certificate.attempts,
        "shape": [len(factor) for factor in settings.factors],
        "rank": len(settings.factors[0][0]),
        "k_ranks": list(certificate.k_ranks),
        "kruskal_sum": certificate.kruskal_sum,
        "kruskal_needed": certificate.kruskal_needed,
        "exact": certificate.tolerance is None,
        "tolerance": certificate.tolerance,
        "margin": certificate.margin and figwright.within(certificate.margin, rel=1e-6, abs=1e-14),
        "witness": witness,
    }


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    verdict = results["verdict"].replace("_", " ")
    left, right = charts.panels(figure, ["Kruskal's condition", "Criteria, in the order tried"])
    sums = [results["kruskal_sum"], results["kruskal_needed"]]
    notes = [
        " + ".join(map(str, results["k_ranks"])) if len(results["shape"]) <= 4 else str(sums[0]),
        str(sums[1]),
    ]
    charts.bars(left, ["k-ranks", "needed"], sums, x="sum", notes=notes, colours=[0, "muted"])
    charts.table(
        right,
        [[verdict if name == results["criterion"] else "no verdict"] for name in results["attempts"]],
        rows=[name.replace("_", " ").replace("kruskal", "Kruskal") for name in results["attempts"]],
        columns=[f"{'×'.join(map(str, results['shape']))}, rank {results['rank']}"],
        colours={"unique": "green", "not unique": "red"},
    )
