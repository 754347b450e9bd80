"""The loop over sweeps. `members` lists the starts in the batch, and a start's place there is its slot."""

from math import sqrt
from typing import Any

from figwright.numerics.compiled import compiled
from figwright.numerics.cp.kernel import ridge, solves
from figwright.numerics.cp.kernel.lanes import WIDTH, inner, load, plus_product, store
from figwright.numerics.cp.kernel.plan import BAND, Plan
from figwright.numerics.cp.kernel.products import contract, khatri_rao
from figwright.numerics.cp.kernel.residual import squared_residual
from figwright.numerics.cp.kernel.state import Problem, Room, Starts, Tables

# The solves give the squared error for nothing, as a difference of numbers the size of the squared terms.
# While the error is this large beside them, that costs it no more than about 1e-14.
SHORTCUT = 1e-2

DEAD = 1e-200  # a term's share of the energy, below which its entries would soon underflow


@compiled(_nrt=False, no_cfunc_wrapper=True)
def advance(
    problem: Problem,
    plan: Plan,
    source: Any,
    starts: Starts,
    tables: Tables,
    room: Room,
    members: Any,
    sweep: int,
    end: int,
) -> None:
    """Take the members from `sweep` to `end`. When one converges, the rest close ranks and go on."""
    while len(members) and sweep < end:
        _seat(plan, starts, tables, room, members)
        # A sweep may open in the middle of a run, whose contractions so far are then made again.
        index, converged = plan.phases[sweep % len(plan.phases), 0], False
        while sweep < end and not converged:
            phase = plan.phases[sweep % len(plan.phases)]
            penalty = problem.ridges[min(sweep, len(problem.ridges) - 1)]
            while index < phase[2]:
                step = plan.contractions[index]
                _contract(source, plan, step, tables, len(members) * starts.weights.shape[1])
                if step.solves >= 0 and index >= phase[1]:
                    _update(problem, plan.edges, step, penalty, starts.shares, tables, room, members)
                index += 1
            index %= len(plan.contractions)
            sweep += 1
            converged = _review(problem, plan, starts, tables, room, members, sweep)
        members = members[: _unseat(starts, tables.factors, members)]


@inner
def _seat(plan: Plan, starts: Starts, tables: Tables, room: Room, members: Any) -> None:
    count = len(members)
    for slot in range(count):
        for row in range(len(tables.factors)):
            for term in range(starts.weights.shape[1]):
                tables.factors[row, term * count + slot] = starts.factors[members[slot], row, term]
    for mode in range(len(plan.edges) - 1):
        factor = tables.factors[plan.edges[mode] : plan.edges[mode + 1]]
        bands = room.bands[: (len(factor) + BAND - 1) // BAND]
        for slot in range(0, count, WIDTH):
            solves.take(factor, slot, count, bands)
            solves.gram(bands, room.grams[slot // WIDTH, mode])


@inner
def _unseat(starts: Starts, factors: Any, members: Any) -> int:
    """Save the factors, move the members still running to the front, and count them."""
    running = 0
    for slot in range(len(members)):
        start = members[slot]
        for row in range(len(factors)):
            for term in range(starts.weights.shape[1]):
                starts.factors[start, row, term] = factors[row, term * len(members) + slot]
        if not starts.converged_at[start]:
            members[running] = start
            running += 1
    return running


@inner
def _contract(tensor: Any, plan: Plan, step: Any, tables: Tables, width: int) -> None:
    kept, summed = plan.offsets[step.kept : step.summed], plan.offsets[step.summed : step.end]
    khatri_rao(tables.factors, plan.edges, step.modes, width, tables.product)
    if step.of_tensor:
        contract(tensor, kept, summed, tables.product, width, tables.results[step.result :])
    else:
        contract(tables.results, kept, summed, tables.product, width, tables.results[step.result :])


@inner
def _update(
    problem: Problem,
    edges: Any,
    step: Any,
    penalty: float,
    shares: Any,
    tables: Tables,
    room: Room,
    members: Any,
) -> None:
    """Solve for one mode of every member."""
    mode, count, rank = step.solves, len(members), len(room.lower)
    factor = tables.factors[edges[mode] : edges[mode + 1]]
    right_sides = tables.results[step.result : step.result + len(factor)]
    bands = room.bands[: (len(factor) + BAND - 1) // BAND]
    for group in range((count - 1) // WIDTH, -1, -1):
        slot, squares, stiffness = group * WIDTH, room.squares[group], room.stiffness[group]
        ridged = min(WIDTH, count - slot) if problem.by_norms else 0
        for lane in range(ridged):
            ridge.weigh(shares[members[slot + lane]], mode, stiffness[:, lane])
        for term in range(rank):
            store(room.penalties, (term,), penalty * load(stiffness, (term,), 1))
        solves.factorise(room.grams[group], mode, room.penalties, room.lower)
        solves.take(right_sides, slot, count, bands)
        explained = solves.solve(room.lower, bands)
        solves.normalise(bands, DEAD * problem.energy, squares)
        solves.put(bands, slot, count, factor)
        solves.gram(bands, room.grams[group, mode])
        for term in range(rank):
            explained = plus_product(explained, load(room.penalties, (term,), 1), load(squares, (term,), 1))
        store(room.explained, (group,), explained)
        for lane in range(ridged):
            ridge.reshare(shares[members[slot + lane]], mode, stiffness[:, lane], squares[:, lane])


@inner
def _review(
    problem: Problem, plan: Plan, starts: Starts, tables: Tables, room: Room, members: Any, sweep: int
) -> bool:
    """Balance and measure each member after a sweep, and say whether any has converged."""
    count, traced = len(members), starts.traces.size > 0
    measured = traced or problem.tolerance > 0 or sweep == problem.sweeps
    rows, converged = 0, False
    for slot in range(count):
        start, squares = members[slot], room.squares[slot // WIDTH, :, slot % WIDTH]
        if problem.by_norms and problem.balance:
            ridge.balance(starts.shares[start], squares)
        if not measured:
            continue
        weights, largest, total = starts.weights[start], 0.0, 0.0
        for term in range(len(weights)):
            weights[term] = sqrt(squares[term])
            largest, total = max(largest, weights[term]), total + squares[term]
        rest = problem.energy - room.explained[slot // WIDTH, slot % WIDTH]
        if not rest * problem.energy > (SHORTCUT * max(total, problem.energy)) ** 2:
            rows = rows or _residual_factors(plan, tables, count * len(weights))
            rest = squared_residual(problem.tensor, tables.product, rows, slot, count, weights, room.right)
        before, error = starts.errors[start], sqrt(rest / problem.energy) if rest else 0.0
        starts.errors[start] = error
        if traced:
            starts.traces[start, 0, sweep - 1], starts.traces[start, 1, sweep - 1] = error, largest
        if problem.tolerance > 0 and sweep > len(problem.ridges) and abs(error - before) <= problem.tolerance:
            starts.converged_at[start], converged = sweep, True
    return converged


@inner
def _residual_factors(plan: Plan, tables: Tables, width: int) -> int:
    leading = (1 << plan.split) - 1
    rows = khatri_rao(tables.factors, plan.edges, leading, width, tables.product)
    khatri_rao(tables.factors, plan.edges, ~leading, width, tables.product[rows:])
    return rows
