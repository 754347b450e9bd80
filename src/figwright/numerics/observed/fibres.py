"""The sums over observed cells that the normal equations need."""

from typing import Any

import numpy as np
lazy from scipy.sparse import csr_array

from figwright.numerics.cp import Array
from figwright.numerics.observed.cells import Cells
lazy from figwright.numerics.observed.kernels import collect

# Above this share of observed cells, BLAS on all of them beats a loop over those that are there.
DENSE = 0.1


class Fibres:
    """The cells, grouped into fibres along one mode.

    A sum over cells is then a matrix product along the fibres, which every other mode can share, and a short
    loop across them. A `table` is every mode's matrix, stacked: `rows[mode]` picks one out.
    """

    def __init__(self, cells: Cells, along: int, rows: list[slice]) -> None:
        self._across, self._rows, self._along = [m for m in range(len(rows)) if m != along], rows, rows[along]
        lengths = [cells.shape[mode] for mode in self._across]
        keys = np.ravel_multi_index([cells.indices[mode] for mode in self._across], lengths)
        keys, fibres = np.unique(keys, return_inverse=True)
        # For each fibre, the rows of the table that cross it.
        self.links = np.column_stack(np.unravel_index(keys, lengths)) + [rows[m].start for m in self._across]
        place, shape = (fibres, cells.indices[along]), (len(keys), cells.shape[along])
        self.values = _matrix(cells.values, place, shape)
        self.seen = _matrix(np.ones(len(cells)), place, shape)
        if (self.seen > 0).sum() < len(cells):
            raise ValueError("a cell is given more than once: keep one of its values, or their mean")
        self._cells = cells

    def along(self, entries: Any, table: Array) -> Array:
        """For each fibre, the sum of its `entries` (`values` or `seen`) times the rows that it runs along."""
        return entries @ table[self._along].reshape(entries.shape[1], -1)

    def across(self, sums: Array, table: Array, mode: int) -> Array:
        """For each index of `mode`, its fibres' `sums` times the rows of the remaining modes, added up."""
        total = np.zeros((len(table), sums.shape[1]))
        collect(sums, self.links, self._across.index(mode), table.reshape(len(table), -1), total)
        return total[self._rows[mode]].reshape(-1, *table.shape[1:])

    def squared_residual(self, table: Array) -> float:
        """By subtraction, for the table of one start."""
        if isinstance(self.values, np.ndarray):
            residual = table[self.links.T].prod(axis=0) @ table[self._along].T
            residual *= self.seen
            residual -= self.values
        else:
            residual = self._cells.predicted([table[rows] for rows in self._rows]) - self._cells.values
        return float(np.vdot(residual, residual))


def _matrix(entries: Array, place: tuple[np.ndarray, np.ndarray], shape: tuple[int, int]) -> Any:
    if len(entries) <= DENSE * shape[0] * shape[1]:
        return csr_array((entries, place), shape)
    matrix = np.zeros(shape)
    matrix[place] = entries
    return matrix
