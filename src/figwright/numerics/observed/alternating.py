"""Alternating least squares in which every row of a factor has its own normal equations."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from math import prod, sqrt

import numpy as np
from numpy.typing import ArrayLike

from figwright.numerics import cp
from figwright.numerics.cp.algebra import column_norms
from figwright.numerics.cp.inputs import check_budget, checked_ridges, checked_starts
from figwright.numerics.observed.cells import Cells
from figwright.numerics.observed.fibres import Fibres

# Numbers in the largest work array: what a batch of starts aims for, and what one start may need.
BATCH_SIZE, LARGEST_SIZE = 4_000_000, 100_000_000
# Below this error the shortcut from the normal equations loses digits, so we subtract.
SHORTCUT = 1e-2


def observed_als(
    cells: Cells,
    starts: Sequence[cp.Factors],
    *,
    sweeps: int,
    tolerance: float = 1e-12,
    ridge: ArrayLike = 0.0,
    penalty: cp.Penalty = "ridge",
    balance: bool = True,
    trace: bool = False,
    nonnegative: bool = False,
    shrinkage: float = 0.0,
) -> list[cp.Fit]:
    """`cp.als` on these cells alone. A sweep costs in proportion to their number, and errors are over them.

    `shrinkage` penalises the squared norm of every factor, in the units of the data, which `ridge` does not.
    A `nonnegative` fit begins from the magnitudes of its start. An index with no cell gets a row of zeros.
    """
    if len(cells.shape) < 2 or len(cells) == 0 or not np.isfinite(cells.values).all():
        raise ValueError("the tensor needs two or more modes, at least one observed cell, and no infinity")
    if not shrinkage >= 0 or penalty not in ("ridge", "terms"):
        raise ValueError('the shrinkage must be 0 or more, and the penalty "ridge" or "terms"')
    check_budget(sweeps, tolerance)
    stacks = checked_starts(starts, cells.shape)
    unit = float(column_norms(cells.values)) / sqrt(len(cells)) or 1.0
    ridges = np.outer(checked_ridges(ridge), [0, penalty == "ridge", penalty == "terms"])
    if shrinkage:
        ridges[:, 0] = shrinkage * unit ** (2 / len(cells.shape) - 2)
    problem = _Problem(replace(cells, values=cells.values / unit), nonnegative)
    table = np.stack([problem.table(start) for start in zip(*stacks, strict=True)], axis=-1)
    schedule = _Schedule(sweeps, tolerance, ridges, balance, trace)
    batch = problem.batch(table.shape[1])
    fits = [
        fit
        for first in range(0, len(starts), batch)
        for fit in _descend(problem, table[..., first : first + batch].copy(), schedule)
    ]
    return [replace(fit, weights=fit.weights * unit, term_trace=fit.term_trace * unit) for fit in fits]


@dataclass(frozen=True)
class _Schedule:
    sweeps: int
    tolerance: float
    ridges: cp.Array
    balance: bool
    trace: bool


class _Problem:
    """Cells of root mean square 1. A table holds every factor of every start: row, term, start."""

    def __init__(self, cells: Cells, nonnegative: bool) -> None:
        self.cells, self.nonnegative = cells, nonnegative
        self.rows = [slice(*ends) for ends in pairwise(accumulate(cells.shape, initial=0))]
        self.fibres = [Fibres(cells, mode, self.rows) for mode in range(len(cells.shape))]
        self.square = float(cells.values @ cells.values)

    def batch(self, rank: int) -> int:
        longest = max(sum(self.cells.shape), *(len(fibres.links) for fibres in self.fibres))
        if (size := longest * rank * (rank + 1) // 2) > LARGEST_SIZE:
            raise ValueError(
                f"rank {rank} is too high for a fit to these cells: it needs {size:,} numbers at once"
            )
        return max(1, BATCH_SIZE // size)

    def table(self, start: cp.Factors) -> cp.Array:
        """The start, with its largest term as large as the whole tensor would be."""
        sizes, units = cp.normalised(start)
        table = np.vstack(cp.balanced(units, sizes / (sizes.max() or 1) * sqrt(prod(self.cells.shape))))
        return np.abs(table) if self.nonnegative else table

    def factors(self, table: cp.Array, start: int) -> list[cp.Array]:
        return [table[rows, :, start] for rows in self.rows]

    def sweep(self, table: cp.Array, ridges: cp.Array, lower: tuple[np.ndarray, ...]) -> cp.Array:
        """Update each mode in place, and return the errors. `lower` lists the pairs of terms."""
        from figwright.numerics.observed.kernels import solve_rows

        def pairs(rows: slice) -> cp.Array:
            return table[rows].take(lower[0], axis=1) * table[rows].take(lower[1], axis=1)

        products = pairs(slice(None))
        for rows, fibres in zip(self.rows, self.fibres, strict=True):
            if self.cells.share < 1:
                grams = fibres.contract(fibres.seen, products)
            else:
                shared = prod(products[other].sum(axis=0) for other in self.rows if other != rows)
                grams = np.tile(shared, (rows.stop - rows.start, 1, 1))
            rights = fibres.contract(fibres.values, table)
            explained = solve_rows(grams, rights, table[rows], ridges, self.nonnegative)
            products[rows] = pairs(rows)
        errors = np.sqrt(np.maximum(1 - explained / (self.square or 1), 0))
        for start in np.flatnonzero((errors < SHORTCUT) | (self.square == 0)).tolist():
            residual = np.subtract(self.cells.values, self.cells.predicted(self.factors(table, start)))
            errors[start] = sqrt(residual @ residual / (self.square or 1))
        return errors

    def term_sizes(self, table: cp.Array, balance: bool) -> cp.Array:
        norms = np.sqrt(np.add.reduceat(table**2, [rows.start for rows in self.rows]))
        sizes = norms.prod(axis=0)
        if balance:
            scales = np.divide(sizes ** (1 / len(norms)), norms, out=np.ones_like(norms), where=sizes > 0)
            table *= np.repeat(scales, self.cells.shape, axis=0)
        return sizes


def _descend(problem: _Problem, table: cp.Array, schedule: _Schedule) -> list[cp.Fit]:
    running, fits = np.arange(table.shape[2]), {}
    history = np.empty((2, schedule.sweeps if schedule.trace else 0, len(running)))
    errors, lower = np.full(len(running), np.inf), np.tril_indices(table.shape[1])
    for sweep in range(1, schedule.sweeps + 1):
        ridges = schedule.ridges[min(sweep, len(schedule.ridges)) - 1]
        previous, errors = errors, problem.sweep(table, ridges, lower)
        largest = problem.term_sizes(table, schedule.balance).max(axis=0)
        if schedule.trace:
            history[:, sweep - 1, running] = errors, largest
        may_stop = schedule.tolerance > 0 and sweep > len(schedule.ridges)
        converged = may_stop & (np.abs(errors - previous) <= schedule.tolerance)
        ended = converged | (largest == 0) | (sweep == schedule.sweeps)
        for place in np.flatnonzero(ended).tolist():
            stop: cp.Stop = (
                "vanished" if largest[place] == 0 else "converged" if converged[place] else "budget"
            )
            terms = cp.normalised(cp.balanced(problem.factors(table, place)))
            traces = history[:, :sweep, running[place]].copy()
            fits[running[place]] = cp.Fit(*terms, float(errors[place]), sweep, stop, *traces)
        if ended.all():
            break
        if ended.any():
            table, running, errors = table.compress(~ended, axis=2), running[~ended], errors[~ended]
    return [fits[start] for start in sorted(fits)]
