"""Each member's error after a sweep: from the solves where that is sound, and else by subtraction."""

from math import sqrt
from typing import Any

from figwright.numerics.cp.kernel import residual
from figwright.numerics.cp.kernel.lanes import WIDTH, inlined, inner
from figwright.numerics.cp.kernel.plan import BAND, Plan
from figwright.numerics.cp.kernel.products import khatri_rao
from figwright.numerics.cp.kernel.state import Problem, Room, Starts, Tables

# The solves give the squared error for nothing, as a difference of numbers the size of the squared terms.
# While the error is this large beside them, that costs it no more than about 1e-14.
SHORTCUT = 1e-2

BLOCK = 2048  # entries of the tensor that stay in the cache while every member visits them


@inlined
def review(
    problem: Problem,
    plan: Plan,
    starts: Starts,
    tables: Tables,
    room: Room,
    members: Any,
    penalty: float,
    sweep: int,
) -> bool:
    """Note each member's weights and error, and say whether any has converged."""
    doubtful = _estimate(problem.energy, penalty, room, members, starts.weights)
    if doubtful:
        width, leading = len(members) * len(room.lower), (1 << plan.split) - 1
        rows = khatri_rao(tables.factors, plan.edges, leading, width, tables.product)
        columns = khatri_rao(tables.factors, plan.edges, ~leading, width, tables.product[rows:])
        left, right = tables.product[:rows], tables.product[rows : rows + columns]
        _subtract(problem.tensor, left, right, starts.weights, members, doubtful, room.transposed, room.rests)
    tolerance = problem.tolerance if problem.tolerance > 0 and sweep > len(problem.ridges) else -1.0
    return _record(room.rests, problem.energy, tolerance, sweep, members, starts)


@inner
def _estimate(energy: float, penalty: float, room: Room, members: Any, weights: Any) -> int:
    """Set the weights and the squared residuals. Those in doubt are left zero, and returned as bits."""
    doubtful = 0
    for slot, start in enumerate(members):
        group, lane = slot // WIDTH, slot % WIDTH
        rest, total = energy - room.explained[group, lane], 0.0
        for term in range(weights.shape[1]):
            square = room.squares[group, term, lane]
            weights[start, term] = sqrt(square)
            rest, total = rest - penalty * room.stiffness[group, term, lane] * square, total + square
        if not rest * energy > (SHORTCUT * max(total, energy)) ** 2:
            rest, doubtful = 0.0, doubtful | 1 << slot
        room.rests[slot] = rest
    return doubtful


@inner
def _subtract(
    tensor: Any, left: Any, right: Any, weights: Any, members: Any, doubtful: int, transposed: Any, rests: Any
) -> None:
    count, columns = len(members), len(right)
    for slot, start in enumerate(members):
        if doubtful >> slot & 1:
            residual.transpose(right, slot, count, weights[start], transposed[slot])
    rows = (BLOCK // columns // BAND + 1) * BAND
    for first in range(0, len(left), rows):
        block, part = tensor[first * columns :], left[first : first + rows]
        for slot in range(count):
            if doubtful >> slot & 1:
                rests[slot] += residual.squared_norm(block, columns, part, slot, count, transposed[slot])


@inner
def _record(rests: Any, energy: float, tolerance: float, sweep: int, members: Any, starts: Starts) -> bool:
    converged = False
    for slot, start in enumerate(members):
        error = sqrt(rests[slot] / energy) if energy else 0.0
        if abs(error - starts.errors[start]) <= tolerance:
            starts.converged_at[start], converged = sweep, True
        starts.errors[start] = error
        if starts.traces.size:
            largest = 0.0
            for weight in starts.weights[start]:
                largest = max(largest, weight)
            starts.traces[start, 0, sweep - 1], starts.traces[start, 1, sweep - 1] = error, largest
    return converged
