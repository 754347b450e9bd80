"""From arrays to the compiled loop, a batch and a short stretch of sweeps at a time."""

from itertools import accumulate, pairwise
from math import ceil, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from figwright.numerics.arrays import Array
from figwright.numerics.cp.kernel.plan import BAND, Plan, plan_for
from figwright.numerics.cp.kernel.products import pack
from figwright.numerics.cp.kernel.state import Problem, Starts, beginning, read_only, workspace
from figwright.numerics.cp.kernel.sweeps import advance

MOST_STARTS = 32  # more in one batch gain nothing; a bit for each must fit in an integer
STRETCH = 1e9  # multiply-adds between chances for Ctrl-C
PACKING_PASSES = 1000  # sweeps × starts × rank, at which copies of the tensor have paid for themselves

# Sizes, in entries.
CACHED = 1 << 15  # a tensor this small is read quickly in any order
LEAST_ALLOWANCE = 1 << 22  # for the tables, which otherwise get half the size of the tensor
MOST_PACKED = 1 << 24

NO_RIDGE = np.zeros(1)


class Ended(NamedTuple):
    """The first index of each array is the start."""

    factors: list[Array]
    weights: Array
    errors: Array
    converged_at: NDArray[np.intp]
    traces: Array


def run(
    tensor: Array,
    energy: float,
    stacks: list[Array],
    sweeps: int,
    tolerance: float = 0.0,
    ridges: Array = NO_RIDGE,
    *,
    by_norms: bool = False,
    balance: bool = False,
    trace: bool = False,
) -> Ended:
    """ALS on arguments that have been checked. `stacks` has each mode's factors: start, row, term."""
    # numba would compile afresh for a number of another type.
    problem = Problem(
        read_only(tensor), energy, int(sweeps), float(tolerance), ridges, by_norms, bool(balance)
    )
    edges = [0, *accumulate(tensor.shape)]
    starts = beginning(np.concatenate(stacks, axis=1), edges, sweeps if trace else 0)
    _to_the_end(problem, tensor.shape, starts)
    factors = [starts.factors[:, first:end] for first, end in pairwise(edges)]
    return Ended(factors, starts.weights, starts.errors, starts.converged_at, starts.traces)


def _to_the_end(problem: Problem, shape: tuple[int, ...], starts: Starts) -> None:
    count, rank = starts.weights.shape
    plan, source = _laid_out(problem.tensor, shape, problem.sweeps * count * rank)
    batch = ceil(count / ceil(count / _largest_batch(plan, problem.tensor.size, rank)))
    tables, room = workspace(plan, shape, rank, batch)
    stretch = _stretch(plan, shape, rank, batch)
    for sweep in range(0, problem.sweeps, stretch):
        running = np.flatnonzero(starts.converged_at == 0)
        if not running.size:
            break
        turns = ceil(len(running) / batch)
        for turn in range(turns):
            end = min(sweep + stretch, problem.sweeps)
            advance(problem, plan, source, starts, tables, room, running[turn::turns].copy(), sweep, end)


def _laid_out(tensor: Array, shape: tuple[int, ...], passes: int) -> tuple[Plan, Array]:
    """The plan and what it reads: copies of the tensor where they repay their making, else the tensor."""
    plain = plan_for(shape, False)
    if passes < PACKING_PASSES or tensor.size <= CACHED:
        return plain, tensor
    if (plan := plan_for(shape, True)).packed_size > MOST_PACKED:
        return plain, tensor
    source = np.empty(plan.packed_size)
    for step in {step["modes"]: step for step in plain.contractions if step["of_tensor"]}.values():
        kept = plain.offsets[step["kept"] : step["summed"]]
        summed = plain.offsets[step["summed"] : step["end"]]
        copy = source[plan.offsets[step["kept"]] :][: len(kept) * len(summed)]
        pack(tensor, kept, summed, copy.reshape(-1, len(summed), BAND))
    return plan, read_only(source)


def _largest_batch(plan: Plan, size: int, rank: int) -> int:
    affordable = max(LEAST_ALLOWANCE, size // 2) // (rank * (plan.product_rows + plan.result_rows))
    return min(max(affordable, 1), MOST_STARTS)


def _stretch(plan: Plan, shape: tuple[int, ...], rank: int, batch: int) -> int:
    """Whole periods of the plan, so that no contraction is made twice."""
    sweep = (3 * prod(shape) + 10 * rank * sum(shape) + rank**2 + 500) * rank * max(batch, 4)
    return len(plan.phases) * max(int(STRETCH / sweep / len(plan.phases)), 1)
