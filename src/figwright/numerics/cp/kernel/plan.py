"""The order in which a sweep contracts the tensor with the factors.

To solve for a mode, the tensor is contracted with the factors of all the others. The updates form a
cycle, and neighbours in it can share that work: contract once with every mode outside a run of
updates, and what is left is small and serves the whole run. A run may reach into the next sweep.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

BAND = 4  # rows that are worked on together

# What it costs to handle a stored vector, where a multiply-add in a register costs 1.
STORED = 10

CONTRACTION = np.dtype(
    [
        ("of_tensor", np.intp),  # or of an earlier result
        ("modes", np.intp),  # those summed over, as bits
        ("kept", np.intp),  # offsets[kept:summed] locate the entries of the result in the source
        ("summed", np.intp),  # offsets[summed:end] lead from there to the terms of each sum
        ("end", np.intp),
        ("result", np.intp),  # its first row among the results
        ("solves", np.intp),  # the mode whose right-hand side this is, or −1
    ]
)


class Plan(NamedTuple):
    contractions: NDArray[Any]
    offsets: NDArray[np.intp]
    phases: NDArray[np.intp]
    """For each sweep of the period: where the run that it opens in began, where it begins, and its end."""
    edges: NDArray[np.intp]
    """The factors are stacked, and mode m has the rows edges[m]:edges[m + 1]."""
    split: int
    """The residual is formed as a matrix whose columns are the modes from this one on."""
    product_rows: int
    result_rows: int
    packed_size: int


_Table = tuple[NDArray[np.intp], NDArray[np.intp]]  # the offsets that are kept, and those that are summed


class _Step(NamedTuple):
    """A contraction before it is laid out: the modes that its source has, and those that it keeps."""

    source: list[int]
    kept: list[int]
    source_row: int
    result_row: int

    @property
    def summed(self) -> list[int]:
        return [mode for mode in self.source if mode not in self.kept]


@lru_cache(maxsize=16)
def plan_for(shape: tuple[int, ...], packed: bool) -> Plan:
    """The arithmetic depends on the shape alone, so that the other starts in a batch change no bits.

    A `packed` plan reads copies of the tensor, laid end to end, each in the order in which it is read.
    """
    steps = [step for run in _cheapest_runs(shape) for step in _steps(shape, run)]
    tables = [_table(shape, step) for step in steps]
    tables, packed_size = _packed(steps, tables, len(shape)) if packed else (tables, 0)
    contractions = _contractions(steps, tables, len(shape))
    # A short row wastes part of a stride; a long one must be transposed and may not stay in the cache.
    split = min(range(1, len(shape)), key=lambda at: prod(shape[:at]) + 2 * prod(shape[at:]))
    return Plan(
        contractions=contractions,
        offsets=np.concatenate([offsets for table in tables for offsets in table]),
        phases=_phases(contractions),
        edges=np.cumsum([0, *shape]),
        split=split,
        product_rows=max(*(len(summed) for _, summed in tables), prod(shape[:split]) + prod(shape[split:])),
        result_rows=max(step.result_row + len(kept) for step, (kept, _) in zip(steps, tables, strict=True)),
        packed_size=packed_size,
    )


def _cheapest_runs(shape: tuple[int, ...]) -> list[list[int]]:
    """Cut the updates of one period into runs. In order − 1 sweeps even the longest runs come out even."""
    order = len(shape)
    cheapest: list[tuple[int, list[list[int]]]] = [(0, [])]
    for end in range(1, order * (order - 1) + 1):
        choices = []
        for begin in range(max(end - order + 1, 0), end):
            (cost, runs), run = cheapest[begin], [update % order for update in range(begin, end)]
            kept = prod(shape[mode] for mode in run)
            choices.append((cost + prod(shape) + STORED * (kept + prod(shape) // kept), [*runs, run]))
        cheapest.append(min(choices))
    return cheapest[-1][1]


def _steps(shape: tuple[int, ...], run: list[int]) -> Iterator[_Step]:
    """Keep the modes still waiting; take the first one's right-hand side; sum over that mode once solved."""
    source, source_row, free_row = list(range(len(shape))), 0, 0
    for position, mode in enumerate(run):
        waiting = sorted(run[position:])
        yield _Step(source, waiting, source_row, free_row)
        source, source_row = waiting, free_row
        free_row += prod(shape[mode] for mode in waiting) + BAND
        if len(waiting) > 1:
            yield _Step(source, [mode], source_row, free_row)


def _table(shape: tuple[int, ...], step: _Step) -> _Table:
    """The last row is repeated to fill its band."""
    kept = _offsets(shape, step.source, step.kept) + step.source_row
    return np.pad(kept, (0, -len(kept) % BAND), "edge"), _offsets(shape, step.source, step.summed)


def _offsets(shape: tuple[int, ...], source: list[int], modes: list[int]) -> NDArray[np.intp]:
    """Where each index of `modes` lies in a flattened array that has the modes `source`."""
    offsets = np.zeros(1, np.intp)
    for mode in modes:
        stride = prod(shape[later] for later in source if later > mode)
        offsets = np.add.outer(offsets, np.arange(shape[mode], dtype=np.intp) * stride).ravel()
    return offsets


def _packed(steps: list[_Step], tables: list[_Table], order: int) -> tuple[list[_Table], int]:
    """The tables for reading copies of the tensor, one for each way in which it is read, and their size."""
    copies: dict[tuple[int, ...], _Table] = {}
    packed, size = [], 0
    for step, (kept, summed) in zip(steps, tables, strict=True):
        if len(step.source) == order and tuple(step.kept) not in copies:
            band, row = np.divmod(np.arange(len(kept)), BAND)
            copies[tuple(step.kept)] = size + band * BAND * len(summed) + row, BAND * np.arange(len(summed))
            size += len(kept) * len(summed)
        packed.append(copies[tuple(step.kept)] if len(step.source) == order else (kept, summed))
    return packed, size


def _contractions(steps: list[_Step], tables: list[_Table], order: int) -> NDArray[Any]:
    records, end = [], 0
    for step, (kept, summed) in zip(steps, tables, strict=True):
        first, middle, end = end, end + len(kept), end + len(kept) + len(summed)
        bits, solves = sum(1 << mode for mode in step.summed), step.kept[0] if len(step.kept) == 1 else -1
        records.append((len(step.source) == order, bits, first, middle, end, step.result_row, solves))
    return np.array(records, CONTRACTION)


def _phases(contractions: NDArray[Any]) -> NDArray[np.intp]:
    ends = np.flatnonzero(contractions["solves"] == contractions["solves"].max()) + 1
    firsts = np.append(0, ends[:-1])
    openings = np.flatnonzero(contractions["of_tensor"])
    return np.column_stack([openings[np.searchsorted(openings, firsts, "right") - 1], firsts, ends])
