"""What a penalty costs a CP fit: predicted for a light one, and read from several starts for any."""

from collections.abc import Sequence
from functools import reduce
from math import prod
from typing import Any

import numpy as np

from figwright.numerics import cp

LARGEST_JACOBIAN = 1_000_000


def first_order_price(factors: cp.Factors, penalty: cp.Penalty = "ridge") -> float | None:
    """The limit of (relative error) / ridge as the ridge falls, on the tensor that these factors sum to.

    Where ALS settles, the residual R satisfies JᵀR = ridge·g, with J the Jacobian of the model and g the
    penalty's pull on the balanced factors. To first order R is the least such residual. None where there
    is no such R, as when the terms can move without changing their sum, or where J is too large.
    """
    # Nothing happens outside the span of each factor, so its triangle will do for it.
    small = [np.linalg.qr(factor).R for factor in factors]
    lengths, rank = [len(factor) for factor in small], small[0].shape[1]
    if prod(lengths) * sum(lengths) * rank > LARGEST_JACOBIAN:
        return None
    small = cp.balanced(small, np.full(rank, 1 / np.linalg.norm(cp.reconstruct(small))))
    diagonal = cp.term_sizes(small) ** (2 - 2 / len(small))
    strength = diagonal if penalty == "terms" else diagonal.mean()
    pull = np.concatenate([(factor * strength).T.ravel() for factor in small])
    transposed = _jacobian(small).T
    residual = np.linalg.lstsq(transposed, pull, rcond=1e-12)[0]
    solved = np.linalg.norm(transposed @ residual - pull) < 1e-6 * np.linalg.norm(pull)
    return float(np.linalg.norm(residual)) if solved else None


def _jacobian(factors: cp.Factors) -> cp.Array:
    """A column for each entry of each factor: by mode, then term, then row."""

    def block(mode: int, term: int) -> cp.Array:
        parts: list[Any] = [factor[:, [term]] for factor in factors]
        parts[mode] = np.eye(len(factors[mode]))
        return reduce(np.kron, parts)

    return np.hstack(
        [block(mode, term) for mode in range(len(factors)) for term in range(factors[0].shape[1])]
    )


def best_penalised(fits: Sequence[cp.Fit], ridge: float, norm: float) -> cp.Fit:
    """The best of several fits under one ridge to a tensor of this norm.

    Settled starts are judged by their error. One that is still moving may owe its low error to terms that
    the ridge has yet to pull in, so it wins only if it is better with the penalty counted.
    """
    moving = [fit for fit in fits if fit.stop == "budget"]
    settled = [fit for fit in fits if fit.stop != "budget"]
    rivals = [cp.best_fit(settled), *moving] if settled else moving
    costs = np.array([fit.error**2 + ridge * np.sum((fit.weights / norm) ** 2) for fit in rivals])
    return rivals[int(np.argmax(costs <= costs.min() * (1 + 1e-6) + 1e-24))]
