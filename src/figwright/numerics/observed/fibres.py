"""The sums over observed cells that the normal equations of one mode need."""

from typing import Any

import numpy as np

from figwright.numerics.cp import Array
from figwright.numerics.observed.cells import DENSE, Cells


class Fibres:
    """The cells, grouped into fibres along the longest other mode.

    A sum over cells is then one matrix product along the fibres, and a short loop across them.
    A `table` is every mode's matrix, stacked: `rows[mode]` picks one out.
    """

    def __init__(self, cells: Cells, mode: int, rows: list[slice]) -> None:
        others = sorted(set(range(len(rows))) - {mode}, key=lambda other: cells.shape[other])
        across, along = [mode, *others[:-1]], others[-1]
        lengths = [cells.shape[axis] for axis in across]
        keys, fibres = np.unique(
            np.ravel_multi_index(tuple(cells.indices[across]), lengths), return_inverse=True
        )
        offsets = [0, *(rows[axis].start for axis in across[1:])]
        self.links = np.column_stack(np.unravel_index(keys, lengths)) + offsets
        self._along, self._length = rows[along], cells.shape[mode]
        place, shape = (fibres, cells.indices[along]), (len(keys), cells.shape[along])
        self.values, self.seen = (
            _matrix(cells.values, place, shape),
            _matrix(np.ones(len(cells)), place, shape),
        )

    def contract(self, entries: Any, table: Array) -> Array:
        """For each index of the mode: the sum over its cells of the entry times the other modes' rows."""
        from figwright.numerics.observed.kernels import collect

        flat = table.reshape(len(table), -1)
        total = np.zeros((self._length, flat.shape[1]))
        collect(entries @ flat[self._along], self.links, flat, total)
        return total.reshape(self._length, *table.shape[1:])


def _matrix(entries: Array, place: tuple[np.ndarray, np.ndarray], shape: tuple[int, int]) -> Any:
    if len(entries) <= DENSE * shape[0] * shape[1]:
        from scipy.sparse import csr_array

        return csr_array((entries, place), shape)
    matrix = np.zeros(shape)
    matrix[place] = entries
    return matrix
