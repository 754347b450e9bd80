"""The kernel 1/(y − x) between two unit intervals with a gap between them, and why its rank is low."""

from collections.abc import Iterator

import numpy as np
lazy from scipy.special import ellipk, ellipkm1

from figwright.numerics.matrices import midpoints


def block(points: int, gap: float) -> np.ndarray:
    """The kernel at the midpoints x of [0, 1], down the rows, and y of [1 + gap, 2 + gap]."""
    return 1 / ((1 + gap) * (1 - _offsets(points, gap)))


def expansions(points: int, gap: float) -> Iterator[np.ndarray]:
    """The block's geometric series about the intervals' centres, to 1, 2, 3, … terms.

    With k terms it is a polynomial of degree k − 1 in x − y, so its rank is k.
    """
    offsets = _offsets(points, gap)
    total = np.zeros_like(offsets)
    while True:
        total = 1 / (1 + gap) + offsets * total
        yield total


def expansion_bound(terms: np.ndarray, gap: float) -> np.ndarray:
    """qᵏ/(1 − q), the tail of the series at its worst ratio q = 1/(1 + gap). It bounds the relative error."""
    ratio = 1 / (1 + gap)
    return ratio**terms / (1 - ratio)


def best_rate(gap: float) -> float:
    """The factor by which each rank cuts the best error, as the points grow dense.

    It is Zolotarev's rate for the two intervals, exp(−πK/K′), where the elliptic integrals K and K′ have
    the moduli √(1 − q²) and q.
    """
    square = (1 + gap) ** -2.0
    return float(np.exp(-np.pi * ellipkm1(square) / ellipk(square)))


def decades_per_rank(errors: np.ndarray) -> float | None:
    """The slope of log₁₀ of errors at consecutive ranks, or None if there are fewer than two."""
    return float(np.polyfit(np.arange(len(errors)), np.log10(errors), 1)[0]) if len(errors) > 1 else None


def _offsets(points: int, gap: float) -> np.ndarray:
    if gap <= 0:
        raise ValueError(f"the intervals must be apart, but the gap is {gap}")
    return np.subtract.outer(midpoints(points), midpoints(points)) / (1 + gap)
