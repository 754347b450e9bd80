"""Alternating least squares."""

from collections.abc import Sequence
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from figwright.numerics.cp.algebra import Array, Factors, khatri_rao, normalised, unfold
from figwright.numerics.cp.fit import Fit, Stop
from figwright.numerics.cp.inputs import check_budget, checked_ridges, checked_starts, checked_tensor

Penalty = Literal["ridge", "terms"]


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
    check_budget(sweeps, tolerance)
    ridges = checked_ridges(ridge)
    if penalty not in get_args(Penalty):
        raise ValueError(f'the penalty must be "ridge" or "terms", not {penalty!r}')
    unfoldings = [unfold(array, mode) for mode in range(array.ndim)]
    norm = np.linalg.norm(array) or 1.0

    def descend(factors: list[Array]) -> Fit:
        errors: list[float] = []
        terms = []
        stop: Stop = "budget"
        grams = [factor.T @ factor for factor in factors]
        while len(errors) < sweeps and stop == "budget":
            for mode, unfolding in enumerate(unfoldings):
                gram = np.prod(grams[:mode] + grams[mode + 1 :], axis=0)
                diagonal = gram.diagonal() if penalty == "terms" else gram.trace() / len(gram)
                gram += ridges[min(len(errors), len(ridges) - 1)] * diagonal * np.eye(len(gram))
                others = khatri_rao(factors[:mode] + factors[mode + 1 :])
                factors[mode] = _solve(gram, (unfolding @ others).T).T
                grams[mode] = factors[mode].T @ factors[mode]
            errors.append(float(np.linalg.norm(unfolding - factors[-1] @ others.T) / norm))
            norms = np.sqrt([gram.diagonal() for gram in grams])
            sizes = norms.prod(axis=0)
            terms.append(sizes.max())
            if balance:
                scales = sizes ** (1 / len(factors)) / np.where(norms > 0, norms, 1.0)
                factors = [factor * scale for factor, scale in zip(factors, scales, strict=True)]
                grams = [factor.T @ factor for factor in factors]
            if tolerance > 0 and len(errors) > len(ridges) and abs(errors[-1] - errors[-2]) <= tolerance:
                stop = "converged"
        traces = (np.array(errors), np.array(terms)) if trace else ()
        return Fit(*normalised(factors), errors[-1], len(errors), stop if terms[-1] else "vanished", *traces)

    return [descend(list(start)) for start in zip(*stacks, strict=True)]


def _solve(gram: Array, right: Array) -> Array:
    try:
        return np.linalg.solve(gram, right).astype(float)
    except np.linalg.LinAlgError:
        return np.linalg.lstsq(gram, right)[0].astype(float)
