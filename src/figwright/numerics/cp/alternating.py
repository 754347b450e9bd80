"""Alternating least squares."""

from collections.abc import Sequence

from numpy.typing import ArrayLike

from figwright.numerics.cp.algebra import Factors
from figwright.numerics.cp.fit import Fit, stop_reason
from figwright.numerics.cp.inputs import (
    Penalty,
    check_budget,
    checked_ridges,
    checked_starts,
    within_range,
)
lazy from figwright.numerics.cp.kernel.driver import run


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
    array, unit, energy = within_range(tensor)
    stacks = checked_starts(starts, array.shape)
    check_budget(sweeps, tolerance)
    ridges = checked_ridges(ridge, penalty)

    by_norms = penalty == "ridge" and bool(ridges.any())
    ended = run(
        array, energy, stacks, sweeps, tolerance, ridges, by_norms=by_norms, balance=balance, trace=trace
    )
    fits = []
    for weights, error, converged_at, traces, *factors in zip(
        ended.weights * unit,
        ended.errors.tolist(),
        ended.converged_at.tolist(),
        ended.traces,
        *ended.factors,
        strict=True,
    ):
        used, stop = converged_at or int(sweeps), stop_reason(weights, converged_at > 0)
        fits.append(
            Fit(weights, factors, error, used, stop, traces[0, :used].copy(), traces[1, :used] * unit)
        )
    return fits
