"""The ridge of one start.

The solver keeps unit columns, but a ridge acts on the norms that the columns would have had. So these
are tracked beside them: shares[m, j] is the squared norm of column j in mode m, up to a factor for
the whole mode. Balancing then changes the shares alone, and leaves the contractions valid.
"""

from typing import Any

from figwright.numerics.cp.kernel.lanes import inner

TINY = 1e-280  # keeps a dead term from dividing by zero


@inner
def weigh(shares: Any, mode: int, stiffness: Any) -> None:
    """A ridge of 1 for unit columns: the mean of the true Gram matrix's diagonal over each entry of it."""
    mean = 0.0
    for term in range(len(stiffness)):
        diagonal = 1.0
        for other in range(len(shares)):
            if other != mode:
                diagonal *= shares[other, term]
        stiffness[term] = diagonal + TINY
        mean += stiffness[term] / len(stiffness)
    for term in range(len(stiffness)):
        stiffness[term] = mean / stiffness[term]


@inner
def reshare(shares: Any, mode: int, stiffness: Any, squares: Any) -> None:
    """The mode just solved for takes whatever part of each term's size the others do not hold."""
    largest = TINY
    for term in range(len(squares)):
        shares[mode, term] = squares[term] * stiffness[term]
        largest = max(largest, shares[mode, term])
    for term in range(len(squares)):
        shares[mode, term] /= largest


@inner
def balance(shares: Any, squares: Any) -> None:
    for term in range(len(squares)):
        share = squares[term] ** (1 / len(shares))
        for mode in range(len(shares)):
            shares[mode, term] = share
