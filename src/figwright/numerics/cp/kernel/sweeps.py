"""The loop over sweeps. `members` lists the starts in the batch, and a start's place there is its slot."""

from typing import Any

from figwright.numerics.compiled import compiled
from figwright.numerics.cp.kernel import errors, ridge, solves
from figwright.numerics.cp.kernel.lanes import WIDTH, inlined, inner
from figwright.numerics.cp.kernel.memory import store
from figwright.numerics.cp.kernel.plan import BAND, Plan
from figwright.numerics.cp.kernel.products import contract, khatri_rao
from figwright.numerics.cp.kernel.state import Problem, Room, Starts, Tables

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
        _seat(starts.factors, members, plan.edges, tables.factors, room.bands, room.grams)
        # A sweep may open in the middle of a run, whose contractions so far are then made again.
        index, converged = plan.phases[sweep % len(plan.phases), 0], False
        while sweep < end and not converged:
            phase = plan.phases[sweep % len(plan.phases)]
            penalty = problem.ridges[min(sweep, len(problem.ridges) - 1)]
            for step in plan.contractions[index : phase[2]]:
                result = tables.results[step.result :]
                _contract(source, plan, step, tables, len(members) * len(room.lower), result)
                if step.solves >= 0 and index >= phase[1]:
                    factor = tables.factors[plan.edges[step.solves] : plan.edges[step.solves + 1]]
                    _update(problem, step.solves, penalty, result, factor, starts.shares, room, members)
                index += 1
            index, sweep = index % len(plan.contractions), sweep + 1
            if starts.traces.size or problem.tolerance > 0 or sweep == problem.sweeps:
                converged = errors.review(problem, plan, starts, tables, room, members, penalty, sweep)
        members = members[: _unseat(tables.factors, members, starts.factors, starts.converged_at)]


@inner
def _seat(saved: Any, members: Any, edges: Any, factors: Any, bands: Any, grams: Any) -> None:
    count = len(members)
    for slot, start in enumerate(members):
        for row in range(len(factors)):
            for term in range(saved.shape[2]):
                factors[row, term * count + slot] = saved[start, row, term]
    for mode in range(len(edges) - 1):
        factor = factors[edges[mode] : edges[mode + 1]]
        used = bands[: (len(factor) + BAND - 1) // BAND]
        for slot in range(0, count, WIDTH):
            solves.take(factor, len(factor), slot, count, used)
            solves.gram(used, grams[slot // WIDTH, mode])


@inner
def _unseat(factors: Any, members: Any, saved: Any, converged_at: Any) -> int:
    """Save the factors, move the members still running to the front, and count them."""
    running = 0
    for slot, start in enumerate(members):
        for row in range(len(factors)):
            for term in range(saved.shape[2]):
                saved[start, row, term] = factors[row, term * len(members) + slot]
        if not converged_at[start]:
            members[running] = start
            running += 1
    return running


@inlined
def _contract(tensor: Any, plan: Plan, step: Any, tables: Tables, width: int, result: Any) -> None:
    kept, summed = plan.offsets[step.kept : step.summed], plan.offsets[step.summed : step.end]
    khatri_rao(tables.factors, plan.edges, step.modes, width, tables.product)
    if step.of_tensor:
        contract(tensor, kept, summed, tables.product, width, result)
    else:
        contract(tables.results, kept, summed, tables.product, width, result)


@inner
def _update(
    problem: Problem,
    mode: int,
    penalty: float,
    right_sides: Any,
    factor: Any,
    shares: Any,
    room: Room,
    members: Any,
) -> None:
    """Solve for one mode of every member, a vector of them at a time."""
    count = len(members)
    bands = room.bands[: (len(factor) + BAND - 1) // BAND]
    for group in range((count - 1) // WIDTH, -1, -1):
        slot, squares, stiffness = group * WIDTH, room.squares[group], room.stiffness[group]
        ridged = min(WIDTH, count - slot) if problem.by_norms else 0
        for lane in range(ridged):
            ridge.weigh(shares[members[slot + lane]], mode, stiffness[:, lane])
        solves.factorise(room.grams[group], mode, penalty, stiffness, room.lower)
        solves.take(right_sides, len(factor), slot, count, bands)
        store(room.explained, (group,), solves.solve(room.lower, bands))
        solves.normalise(bands, DEAD * problem.energy, squares)
        solves.put(bands, slot, count, factor)
        solves.gram(bands, room.grams[group, mode])
        for lane in range(ridged):
            own = shares[members[slot + lane]]
            if problem.balance and mode == len(own) - 1:
                ridge.balance(own, squares[:, lane])
            else:
                ridge.reshare(own, mode, stiffness[:, lane], squares[:, lane])
