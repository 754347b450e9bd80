"""Alternating least squares in which every row of a factor has its own normal equations."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from math import prod, sqrt

import numpy as np
from numpy.typing import ArrayLike

from figwright.numerics import cp
from figwright.numerics.cp.fit import stop_reason
from figwright.numerics.cp.inputs import check_budget, checked_ridges, checked_starts
from figwright.numerics.norms import norm
from figwright.numerics.observed.cells import Cells
from figwright.numerics.observed.fibres import Fibres
lazy from figwright.numerics.observed.kernels import solve_rows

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
    if len(cells.shape) < 2 or len(cells) == 0:
        raise ValueError("the tensor needs two or more modes, and at least one observed cell")
    if not 0 <= shrinkage < np.inf:
        raise ValueError(f"the shrinkage must be finite and 0 or more, not {shrinkage}")
    check_budget(sweeps, tolerance)
    stacks = checked_starts(starts, cells.shape)
    unit = norm(cells.values) / sqrt(len(cells)) or 1.0
    ridges = np.outer(checked_ridges(ridge, penalty), [0, penalty == "ridge", penalty == "terms"])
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
        *_, second, self.longest = sorted(range(len(cells.shape)), key=cells.shape.__getitem__)
        self.long, self.short = Fibres(cells, self.longest, self.rows), Fibres(cells, second, self.rows)
        self.square = float(cells.values @ cells.values)

    def batch(self, rank: int) -> int:
        height = max(sum(self.cells.shape), len(self.long.links), len(self.short.links))
        if (size := height * rank * (rank + 1) // 2) > LARGEST_SIZE:
            raise ValueError(
                f"rank {rank} is too high for a fit to these cells: it needs {size:,} numbers at once"
            )
        return max(1, BATCH_SIZE // size)

    def table(self, start: cp.Factors) -> cp.Array:
        """The start, with its largest term as large as the whole tensor would be."""
        sizes, units = cp.normalised(start)
        table = np.vstack(cp.balanced(units, sizes / (sizes.max() or 1) * sqrt(prod(self.cells.shape))))
        return np.abs(table) if self.nonnegative else table


class _Batch:
    """Starts that are swept together."""

    def __init__(self, problem: _Problem, table: cp.Array) -> None:
        self.problem, self._pairs = problem, np.tril_indices(table.shape[1])
        self._restart(table)

    def _restart(self, table: cp.Array) -> None:
        self.table, self._products = table, self._paired(table)
        self._shared: tuple[cp.Array, cp.Array | None] | None = None

    def _paired(self, rows: cp.Array) -> cp.Array:
        return rows.take(self._pairs[0], axis=1) * rows.take(self._pairs[1], axis=1)

    def keep(self, starts: np.ndarray) -> None:
        self._restart(self.table.compress(starts, axis=2))

    def sweep(self, ridges: cp.Array) -> None:
        problem = self.problem
        for mode, rows in enumerate(problem.rows):
            grams, rights = self._equations(mode)
            self._explained = solve_rows(grams, rights, self.table[rows], ridges, problem.nonnegative)
            self._products[rows] = self._paired(self.table[rows])

    def errors(self) -> cp.Array:
        """After the last sweep."""
        problem = self.problem
        squares = problem.square - self._explained
        for start in np.flatnonzero(squares <= SHORTCUT**2 * problem.square):
            squares[start] = problem.long.squared_residual(self.table[:, :, start])
        return np.sqrt(squares / (problem.square or 1))

    def _equations(self, mode: int) -> tuple[cp.Array, cp.Array]:
        """The Gram matrix and the right side of each row of this mode."""
        problem = self.problem
        if mode == problem.longest:
            fibres, sums, self._shared = problem.short, self._along(problem.short), None
        else:
            # These sums hold until the longest mode's factor next changes, which may be in the next sweep.
            fibres = problem.long
            sums = self._shared = self._shared or self._along(fibres)
        rights = fibres.across(sums[0], self.table, mode)
        if sums[1] is not None:
            return fibres.across(sums[1], self._products, mode), rights
        grams = [self._products[rows].sum(axis=0) for rows in problem.rows]
        return np.tile(prod(grams[:mode] + grams[mode + 1 :]), (len(rights), 1, 1)), rights

    def _along(self, fibres: Fibres) -> tuple[cp.Array, cp.Array | None]:
        # With every cell observed, all rows have the same Gram matrix, and it needs no pass over the cells.
        grams = fibres.along(fibres.seen, self._products) if self.problem.cells.share < 1 else None
        return fibres.along(fibres.values, self.table), grams

    def term_sizes(self, balance: bool) -> cp.Array:
        norms = np.sqrt(np.add.reduceat(self.table**2, [rows.start for rows in self.problem.rows]))
        sizes = norms.prod(axis=0)
        if balance:
            scales = np.divide(sizes ** (1 / len(norms)), norms, out=np.ones_like(norms), where=sizes > 0)
            self._restart(self.table * np.repeat(scales, self.problem.cells.shape, axis=0))
        return sizes


def _descend(problem: _Problem, table: cp.Array, schedule: _Schedule) -> list[cp.Fit]:
    running, fits = np.arange(table.shape[2]), {}
    history = np.empty((2, schedule.sweeps if schedule.trace else 0, len(running)))
    batch, errors = _Batch(problem, table), np.full(len(running), np.inf)
    for sweep in range(1, schedule.sweeps + 1):
        ridges = schedule.ridges[min(sweep, len(schedule.ridges)) - 1]
        batch.sweep(ridges)
        # Without a penalty, balancing changes no fit: it only keeps the numbers in range.
        largest = batch.term_sizes(schedule.balance if schedule.ridges.any() else sweep % 16 == 0).max(axis=0)
        if not (schedule.trace or schedule.tolerance or sweep == schedule.sweeps) and largest.all():
            continue  # nothing needs this sweep's errors
        previous, errors = errors, batch.errors()
        if schedule.trace:
            history[:, sweep - 1, running] = errors, largest
        may_stop = schedule.tolerance > 0 and sweep > len(schedule.ridges)
        converged = may_stop & (np.abs(errors - previous) <= schedule.tolerance)
        ended = converged | (largest == 0) | (sweep == schedule.sweeps)
        for place in np.flatnonzero(ended).tolist():
            stop = stop_reason(largest[place], converged[place])
            terms = cp.normalised(cp.balanced([batch.table[rows, :, place] for rows in problem.rows]))
            traces = history[:, :sweep, running[place]].copy()
            fits[running[place]] = cp.Fit(*terms, float(errors[place]), sweep, stop, *traces)
        if ended.all():
            break
        if ended.any():
            batch.keep(~ended)
            running, errors = running[~ended], errors[~ended]
    return [fits[start] for start in sorted(fits)]
