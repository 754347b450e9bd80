"""Alternating least squares."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from figwright.numerics.cp.algebra import Array, Factors
from figwright.numerics.cp.fit import Fit, Stop
from figwright.numerics.cp.inputs import (
    check_budget,
    checked_ridges,
    checked_starts,
    checked_tensor,
    within_range,
)

Penalty = Literal["ridge", "terms"]

TINY = np.finfo(float).smallest_subnormal  # lets a zero column be divided by its norm


def als(
    tensor: ArrayLike,
    starts: Sequence[Factors],
    *,
    sweeps: int,
    tolerance: float = 1e-12,
    ridge: ArrayLike = 0.0,
    penalty: Penalty = "ridge",
    balance: bool = True,
    trace: bool = False,
) -> list[Fit]:
    """Fit `tensor` from each start, a list of factor matrices, and return a `Fit` for each.

    A sweep solves for each factor in turn, the first mode first. A start ends when a sweep changes its
    error by no more than `tolerance`; with `tolerance=0` it runs every sweep.

    Each solve has a Gram matrix G. The penalty "ridge" adds `ridge` times the mean of G's diagonal to that
    diagonal; "terms" adds `ridge` times the diagonal itself, which penalises the squared term sizes.
    A list of ridges gives one to each sweep, and its last holds from then on; no start ends before that.

    `balance` gives the columns of a term equal norms after each sweep. It matters only under a ridge.
    `trace` keeps the error and the largest term of every sweep.
    """
    array = checked_tensor(tensor)
    stacks = checked_starts(starts, array.shape)
    edges = [0, *accumulate(array.shape)]
    check_budget(sweeps, tolerance)
    ridges = checked_ridges(ridge)
    if penalty not in get_args(Penalty):
        raise ValueError(f'the penalty must be "ridge" or "terms", not {penalty!r}')
    # Loading numba takes longer than everything else in this package.
    from figwright.numerics.cp.kernel.driver import run
    from figwright.numerics.cp.kernel.state import Problem, Starts, read_only

    scaled, unit, energy = within_range(array)
    by_norms = penalty == "ridge" and bool(ridges.any())
    problem = Problem(
        read_only(scaled), energy, int(sweeps), float(tolerance), ridges, by_norms, bool(balance)
    )
    factors, shares = _unit_columns_and_shares(np.concatenate(stacks, axis=1), edges)
    count, _, rank = factors.shape
    traces = np.empty((count, 2, sweeps if trace else 0))
    state = Starts(
        factors, np.empty((count, rank)), shares, np.empty(count), np.zeros(count, np.intp), traces
    )
    run(problem, array.shape, state)

    fits = []
    for rows, weights, error, converged_at, (errors, terms) in zip(
        factors, state.weights * unit, state.errors.tolist(), state.converged_at.tolist(), traces, strict=True
    ):
        used = converged_at or int(sweeps)
        stop: Stop = "vanished" if not weights.any() else "converged" if converged_at else "budget"
        matrices = [rows[first:end] for first, end in pairwise(edges)]
        fits.append(Fit(weights, matrices, error, used, stop, errors[:used].copy(), terms[:used] * unit))
    return fits


def _unit_columns_and_shares(stacks: Array, edges: list[int]) -> tuple[Array, Array]:
    """The stacked factors with unit columns, and each column's squared norm over the largest in its mode."""
    lengths = np.diff(edges)
    peaks = np.maximum.reduceat(np.abs(stacks), edges[:-1], axis=1) + TINY
    scaled = stacks / peaks.repeat(lengths, axis=1)
    norms = np.sqrt(np.add.reduceat(scaled**2, edges[:-1], axis=1)) + TINY
    sizes = norms * peaks + TINY
    return scaled / norms.repeat(lengths, axis=1), (sizes / sizes.max(axis=2, keepdims=True)) ** 2
