"""What every solver is given, and what it returns."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from figwright.numerics.arrays import Array
from figwright.numerics.cp.algebra import balanced, reconstruct
from figwright.numerics.streams import stream

# converged: the error changed by no more than the tolerance.
# budget: the sweeps ran out first.
# diverging: the terms have grown far larger than the tensor and cancel, as they do where no best fit exists.
# vanished: every term is zero, and no sweep can bring one back.
Stop = Literal["converged", "budget", "diverging", "vanished"]

LIVE_TERM = 1e-6  # of the largest term


@dataclass(frozen=True, eq=False)
class Fit:
    """Where one start ended. The terms are in the order of the start's columns."""

    weights: Array
    """The size of each term, never negative."""
    factors: list[Array]
    """A matrix for each mode, with unit columns. A term of weight zero has zero columns."""
    error: float
    """‖tensor − model‖ / ‖tensor‖."""
    sweeps: int
    stop: Stop
    error_trace: Array = field(default_factory=lambda: np.empty(0), repr=False)
    """Entry k is the error after sweep k + 1. Empty unless a trace was asked for."""
    term_trace: Array = field(default_factory=lambda: np.empty(0), repr=False)
    """The largest term, at the same sweeps."""

    @property
    def largest_term(self) -> float:
        return float(self.weights.max())

    @property
    def live(self) -> NDArray[np.bool_]:
        """Which terms are more than a millionth of the largest."""
        return self.weights > LIVE_TERM * self.largest_term

    @property
    def live_terms(self) -> int:
        return int(self.live.sum())

    def to_tensor(self) -> Array:
        return reconstruct(self.factors, self.weights)

    def to_start(self) -> list[Array]:
        """Balanced factors with the weights taken in, from which a solver can go on."""
        return balanced(self.factors, self.weights)


def stop_reason(weights: Array, converged: bool) -> Stop:
    return "vanished" if not weights.any() else "converged" if converged else "budget"


def random_starts(rng: np.random.Generator, shape: Sequence[int], rank: int, count: int) -> list[list[Array]]:
    """Standard normal factors. Each start has its own stream, so more starts leave the others unchanged."""
    streams = (stream(rng, "start", number) for number in range(count))
    return [[own.standard_normal((length, rank)) for length in shape] for own in streams]


def reaching_best(fits: Sequence[Fit]) -> list[Fit]:
    """The fits whose error is within a millionth of the least, plus 1e-8."""
    if not fits:
        raise ValueError("there are no fits")
    least = min(fit.error for fit in fits)
    return [fit for fit in fits if fit.error <= least * (1 + 1e-6) + 1e-8]


def best_fit(fits: Sequence[Fit]) -> Fit:
    """The first of the fits that reach the least error, so that rounding does not choose among them."""
    return reaching_best(fits)[0]
