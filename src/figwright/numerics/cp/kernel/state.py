"""Everything that the compiled code reads and writes. It allocates nothing itself."""

from itertools import pairwise
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from figwright.numerics.arrays import Array
from figwright.numerics.cp.kernel.lanes import WIDTH
from figwright.numerics.cp.kernel.memory import LINE
from figwright.numerics.cp.kernel.plan import BAND, Plan
from figwright.numerics.cp.kernel.residual import STRIDE

TINY = np.finfo(float).smallest_subnormal  # lets a zero column be divided by its norm


class Problem(NamedTuple):
    tensor: Array
    """Flattened."""
    energy: float
    """Its squared norm."""
    sweeps: int
    tolerance: float
    ridges: Array
    by_norms: bool
    """Whether the penalty depends on the columns' norms, as a ridge does and a term penalty does not."""
    balance: bool


class Starts(NamedTuple):
    """Each start between sweeps. The first index is its number."""

    factors: Array
    """Stacked, with unit columns."""
    weights: Array
    shares: Array
    errors: Array
    converged_at: NDArray[np.intp]
    """Zero while it runs."""
    traces: Array
    """The error and the largest term after each sweep, where they are wanted."""


class Tables(NamedTuple):
    """Matrices with a column for each term of each start in the batch."""

    factors: Array
    product: Array
    results: Array


class Room(NamedTuple):
    """The small arrays of the solves. Starts go a vector at a time: [group, ..., lane]."""

    grams: Array
    squares: Array
    stiffness: Array
    explained: Array
    lower: Array
    bands: Array
    transposed: Array
    rests: Array


def beginning(stacked: Array, edges: list[int], traced_sweeps: int) -> Starts:
    """Split the columns, of any scale, into their directions and their shares."""
    lengths = [end - first for first, end in pairwise(edges)]
    peaks = np.maximum.reduceat(np.abs(stacked), edges[:-1], axis=1) + TINY
    scaled = stacked / peaks.repeat(lengths, axis=1)
    norms = np.sqrt(np.add.reduceat(scaled**2, edges[:-1], axis=1)) + TINY
    sizes = norms * peaks + TINY
    count, _, rank = stacked.shape
    return Starts(
        factors=np.ascontiguousarray(scaled / norms.repeat(lengths, axis=1)),
        weights=np.empty((count, rank)),
        shares=np.ascontiguousarray((sizes / sizes.max(axis=2, keepdims=True)) ** 2),
        errors=np.empty(count),
        converged_at=np.zeros(count, np.intp),
        traces=np.empty((count, 2, traced_sweeps)),
    )


def workspace(plan: Plan, shape: tuple[int, ...], rank: int, count: int) -> tuple[Tables, Room]:
    """For a batch of up to `count` starts."""
    # Rows an odd number of lines long spread over the whole cache.
    width = (_whole(max(rank * count + WIDTH - 1, 2 * WIDTH), LINE) | 1) * LINE
    groups = _whole(count, WIDTH)
    tables = Tables(*_aligned((sum(shape), width), (plan.product_rows, width), (plan.result_rows, width)))
    room = Room(
        *_aligned(
            (groups, len(shape), rank, rank, WIDTH),
            (groups, rank, WIDTH),
            (groups, rank, WIDTH),
            (groups, WIDTH),
            (rank, rank, WIDTH),
            (_whole(max(shape), BAND), rank, BAND, WIDTH),
            (count, rank, _whole(prod(shape[plan.split :]), STRIDE) * STRIDE),
            (count,),
        )
    )
    room.stiffness.fill(1.0)
    return tables, room


def read_only(array: Array) -> Array:
    """Flattened. numba compiles afresh for a read-only array, so every tensor is passed as one."""
    view = np.require(array, requirements="A").reshape(-1)
    view.flags.writeable = False
    return view


def _whole(items: int, size: int) -> int:
    """How many of that size it takes to hold the items."""
    return -(-items // size)


def _aligned(*shapes: tuple[int, ...]) -> list[Array]:
    """Zeros, laid out so that no vector lies across two cache lines."""
    sizes = [prod(shape) for shape in shapes]
    memory = np.zeros(sum(sizes) + LINE)
    place, arrays = -(memory.ctypes.data // memory.itemsize) % LINE, []
    for shape, size in zip(shapes, sizes, strict=True):
        arrays.append(memory[place : place + size].reshape(shape))
        place += size
    return arrays
