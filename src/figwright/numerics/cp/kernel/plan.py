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
    records: list[tuple[int, ...]] = []
    tables: list[NDArray[np.intp]] = []
    copies: dict[int, int] = {}
    end = packed_size = 0
    for step in steps:
        of_tensor, bits = len(step.source) == len(shape), sum(1 << mode for mode in step.summed)
        kept, summed = (_offsets(shape, step.source, modes) for modes in (step.kept, step.summed))
        kept = np.pad(kept + step.source_row, (0, -len(kept) % BAND), "edge")
        if packed and of_tensor:
            if bits not in copies:
                copies[bits], packed_size = packed_size, packed_size + len(kept) * len(summed)
            band, row = np.divmod(np.arange(len(kept)), BAND)
            kept, summed = copies[bits] + band * BAND * len(summed) + row, BAND * np.arange(len(summed))
        tables += [kept, summed]
        first, middle, end = end, end + len(kept), end + len(kept) + len(summed)
        solves = step.kept[0] if len(step.kept) == 1 else -1
        records.append((of_tensor, bits, first, middle, end, step.result_row, solves))
    contractions = np.array(records, CONTRACTION)
    split = min(range(1, len(shape)), key=lambda split: _residual_cost(shape, split))
    product_rows = max(*map(len, tables[1::2]), prod(shape[:split]) + prod(shape[split:]))
    result_rows = max(step.result_row + len(kept) for step, kept in zip(steps, tables[::2], strict=True))
    arrays = contractions, np.concatenate(tables), _phases(contractions), np.cumsum([0, *shape])
    return Plan(*arrays, split, product_rows, result_rows, packed_size)


def _phases(contractions: NDArray[Any]) -> NDArray[np.intp]:
    ends = np.flatnonzero(contractions["solves"] == contractions["solves"].max()) + 1
    firsts = np.append(0, ends[:-1])
    openings = np.flatnonzero(contractions["of_tensor"])
    return np.column_stack([openings[np.searchsorted(openings, firsts, "right") - 1], firsts, ends])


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


def _offsets(shape: tuple[int, ...], source: list[int], modes: list[int]) -> NDArray[np.intp]:
    """Where each index of `modes` lies in a flattened array that has the modes `source`."""
    offsets = np.zeros(1, np.intp)
    for mode in modes:
        stride = prod(shape[later] for later in source if later > mode)
        offsets = np.add.outer(offsets, np.arange(shape[mode], dtype=np.intp) * stride).ravel()
    return offsets


def _residual_cost(shape: tuple[int, ...], split: int) -> int:
    """A short row wastes part of a stride; a long one has to be transposed and may not stay in the cache."""
    return prod(shape[:split]) + 2 * prod(shape[split:])
