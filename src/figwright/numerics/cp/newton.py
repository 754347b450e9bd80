"""The solver for those who want the fit, and not the path that ALS takes to it."""

from collections.abc import Sequence
from math import hypot, prod, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from figwright.numerics.arrays import Array
from figwright.numerics.cp.algebra import Factors
from figwright.numerics.cp.compression import compress
from figwright.numerics.cp.damped import damped_step, unknowns
from figwright.numerics.cp.fit import Fit, stop_reason
from figwright.numerics.cp.inputs import check_budget, checked_starts, within_range
lazy from figwright.numerics.cp.kernel.driver import run

MOST_UNKNOWNS = 3072  # rank 32 for three long modes
WORTH_COMPRESSING = 20_000  # entries saved

# The undamped equations are singular, since the columns of a term can trade their scales.
FIRST_DAMPING, LEAST_DAMPING, MOST_DAMPING = 1e-3, 1e-14, 1e6
AFTER_SUCCESS, AFTER_FAILURE = 0.2, 5.0

# A fit that is not exact, and has a term this many times the tensor's norm, is called diverging.
CANCELLING = 10
EXACT = 1e-9

History = list[tuple[float, float]]  # one start's error and largest term after each sweep


class _Batch(NamedTuple):
    """The first index of each array is the start."""

    errors: Array
    weights: Array
    factors: list[Array]


def gauss_newton(
    tensor: ArrayLike,
    starts: Sequence[Factors],
    *,
    sweeps: int = 500,
    tolerance: float = 1e-12,
    trace: bool = False,
) -> list[Fit]:
    """Fit `tensor` from each start, in tens of sweeps where collinear terms make ALS take thousands.

    A sweep is a damped Gauss–Newton step and then ALS, kept only if the error falls. A start ends when its
    error, or a sweep's change in it, is no more than `tolerance`. A large tensor is compressed for up to half
    of the sweeps, whose traced errors are right to about 1e-8; the rest are on the whole tensor.

    It crosses a swamp quickly, but cannot find a best fit where there is none: the stop is then "diverging".
    A step's cost grows as the sixth power of the rank, so for many terms in a small tensor `als` is faster.
    """
    whole, unit, energy = within_range(tensor)
    stacks = checked_starts(starts, whole.shape)
    check_budget(sweeps, tolerance)
    rank = stacks[0].shape[-1]
    if (size := unknowns(whole.shape, rank)) > MOST_UNKNOWNS:
        raise ValueError(
            f"rank {rank} gives a step {size:,} unknowns, and the limit is {MOST_UNKNOWNS:,}: use als"
        )
    histories: list[History] = [[] for _ in starts]
    length = 2 * rank + 2
    if energy and sweeps > 1 and whole.size - prod(min(n, length) for n in whole.shape) > WORTH_COMPRESSING:
        stacks, histories = _descend_compressed(whole, energy, stacks, length, sweeps // 2, tolerance)
    ended, settled = _descend(whole, energy, stacks, histories, sweeps, tolerance)
    fits = []
    for history, converged, weights, *factors in zip(
        histories, settled, ended.weights, *ended.factors, strict=True
    ):
        errors, terms = np.transpose(history)
        # On the way to infinity the error stops changing too, once rounding hides the way on.
        diverging = terms[-1] > CANCELLING * sqrt(energy) and errors[-1] > EXACT
        stop = "diverging" if diverging else stop_reason(weights, converged)
        traces = (errors, terms * unit) if trace else ()
        fits.append(Fit(weights * unit, factors, float(errors[-1]), len(history), stop, *traces))
    return fits


def _descend_compressed(
    tensor: Array, energy: float, stacks: list[Array], length: int, sweeps: int, tolerance: float
) -> tuple[list[Array], list[History]]:
    core, bases = compress(tensor, length)
    core_energy = float(np.vdot(core, core))
    kept, lost = sqrt(core_energy / energy), sqrt(max(1 - core_energy / energy, 0))
    inside = [basis.T @ stack for basis, stack in zip(bases, stacks, strict=True)]
    histories: list[History] = [[] for _ in inside[0]]
    # The core's best fit is not quite the tensor's, so it is not worth finding precisely.
    ended, _ = _descend(core, core_energy, inside, histories, sweeps, max(tolerance, 1e-6 * lost))
    return (
        [basis @ stack for basis, stack in zip(bases, ended.factors, strict=True)],
        [[(hypot(kept * error, lost), term) for error, term in history] for history in histories],
    )


def _descend(
    tensor: Array, energy: float, stacks: list[Array], histories: list[History], sweeps: int, tolerance: float
) -> tuple[_Batch, NDArray[np.bool_]]:
    """Levenberg–Marquardt for all the starts in step, and which of them converged. It extends `histories`."""
    best = _alternate(tensor, energy, stacks)
    count = len(histories)
    running, changes, damping = np.arange(count), np.full(count, np.inf), np.full(count, FIRST_DAMPING)
    while True:
        for start in running:
            histories[start].append((best.errors[start], best.weights[start].max()))
        settled = (np.minimum(np.abs(changes), best.errors) <= tolerance) & (tolerance > 0)
        running = np.flatnonzero(~settled & [len(history) < sweeps for history in histories])
        if not running.size:
            return best, settled
        scales = best.weights[running, None, :] ** (1 / tensor.ndim)
        stepped = damped_step(tensor, [stack[running] * scales for stack in best.factors], damping[running])
        tried = _alternate(tensor, energy, stepped)
        changes[running] = tried.errors - best.errors[running]
        better = changes[running] < 0
        for old, new in zip([*best[:2], *best.factors], [*tried[:2], *tried.factors], strict=True):
            old[running[better]] = new[better]
        damping[running] *= np.where(better, AFTER_SUCCESS, AFTER_FAILURE)
        damping = damping.clip(LEAST_DAMPING, MOST_DAMPING)


def _alternate(tensor: Array, energy: float, stacks: list[Array]) -> _Batch:
    """A straight step leaves a curved valley, and ALS brings it back.

    It gets one sweep, or as many as take about as long as a step's dense system does.
    """
    rank = stacks[0].shape[-1]
    affordable = unknowns(tensor.shape, rank) ** 3 // (8 * tensor.size * rank + 100_000)
    ended = run(tensor, energy, stacks, sweeps=max(affordable, 1))
    return _Batch(ended.errors, ended.weights, ended.factors)
