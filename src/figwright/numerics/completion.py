"""Ways to predict the missing cells of a tensor whose first two modes are who rated and what was rated.

Each takes the known cells and the wanted ones, and returns a prediction for each wanted cell.
"""

from collections.abc import Sequence

import numpy as np
lazy from scipy.sparse import csr_array, hstack
lazy from scipy.sparse.linalg import lsqr

from figwright.numerics import cp
from figwright.numerics.low_rank import truncations
from figwright.numerics.observed import Cells, observed_als


def hold_out(cells: Cells, share: float, rng: np.random.Generator) -> tuple[Cells, Cells]:
    """The cells to fit, and a random `share` of them to test on."""
    held = np.zeros(len(cells), bool)
    held[rng.choice(len(cells), int(share * len(cells)), replace=False)] = True
    if held.all() or not held.any():
        raise ValueError(f"{len(cells)} cells are too few to hold out a share of {share}")
    return cells[~held], cells[held]


def rmse(predictions: cp.Array, cells: Cells) -> float:
    return float(np.sqrt(np.mean((predictions - cells.values) ** 2)))


def by_mean(known: Cells, wanted: Cells) -> cp.Array:
    return np.full(len(wanted), known.values.mean())


def by_biases(known: Cells, wanted: Cells, *, ridge: float = 5.0) -> cp.Array:
    """The mean, plus an offset for each index of the first two modes, by ridge regression."""

    def design(cells: Cells) -> csr_array:
        ones, rows = np.ones(len(cells)), np.arange(len(cells))
        return hstack(
            [csr_array((ones, (rows, cells.indices[m])), (len(cells), cells.shape[m])) for m in (0, 1)]
        )

    mean = known.values.mean()
    offsets = lsqr(design(known), known.values - mean, damp=np.sqrt(ridge), atol=1e-14, btol=1e-14)[0]
    return mean + design(wanted) @ offsets


def by_flattened_svd(known: Cells, wanted: Cells, *, rank: int) -> cp.Array:
    """Average away every mode past the second, fill the holes with the mean, and truncate the SVD."""
    mean, pairs = known.values.mean(), tuple(known.indices[:2])
    sums, counts = np.zeros(known.shape[:2]), np.zeros(known.shape[:2])
    np.add.at(sums, pairs, known.values - mean)
    np.add.at(counts, pairs, 1)
    (closest,) = truncations(mean + sums / np.maximum(counts, 1), [rank])
    return closest[tuple(wanted.indices[:2])]


def by_refilling(known: Cells, wanted: Cells, starts: Sequence[cp.Factors], *, sweeps: int = 15) -> cp.Array:
    """Fill the holes with the mean; then, from each start in turn, fit the array and fill them again."""
    filled = known.to_tensor(known.values.mean())
    for start in starts:
        filled = cp.als(filled, [start], sweeps=sweeps, tolerance=0)[0].to_tensor()
        filled[tuple(known.indices)] = known.values
    return filled[tuple(wanted.indices)]


def by_cp(
    known: Cells, wanted: Cells, starts: Sequence[cp.Factors], *, shrinkage: float, sweeps: int
) -> cp.Array:
    """CP on the known cells alone, from the starts' magnitudes: a row of predictions for each start."""
    # From mixed signs, groups of users and bins settle on opposite ones, and no sweep reconciles them.
    starts = [[np.abs(factor) for factor in start] for start in starts]
    fits = observed_als(known, starts, sweeps=sweeps, tolerance=0, shrinkage=shrinkage)
    return np.array([wanted.predicted(fit.to_start()) for fit in fits])


def best_shrinkage(
    known: Cells, held: Cells, start: cp.Factors, choices: Sequence[float], *, sweeps: int
) -> float:
    """The choice under which `by_cp` predicts the held cells best."""
    return min(
        choices, key=lambda choice: rmse(by_cp(known, held, [start], shrinkage=choice, sweeps=sweeps), held)
    )
