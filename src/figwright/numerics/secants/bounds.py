"""Ranks up to which almost every a×b×c tensor has one decomposition, by three closed formulas.

The lengths may come in any order.
Each formula is stated for a ≤ b ≤ c ≤ rank, and is None where it reaches no such rank.
"""

from math import isqrt


def kruskal_bound(a: int, b: int, c: int) -> int | None:
    """Kruskal (1977): rank ≤ (a + b + c − 2) / 2."""
    a, b, c = sorted((a, b, c))
    return _if_reached((a + b + c - 2) // 2, c)


def strassen_bound(a: int, b: int, c: int) -> int | None:
    """Strassen (1983); Bocci, Chiantini, Ottaviani (2014): rank ≤ abc / (a + b + c − 2) − c, for a ≥ 3."""
    a, b, c = sorted((a, b, c))
    return _if_reached(a * b * c // (a + b + c - 2) - c, c) if a >= 3 else None


def domanov_bound(a: int, b: int, c: int) -> int | None:
    """Domanov and De Lathauwer (2015): rank ≤ (a + b + 2c − 2 − √((a − b)² + 4c)) / 2, for a ≥ 2."""
    a, b, c = sorted((a, b, c))
    root_rounded_up = isqrt((a - b) ** 2 + 4 * c - 1) + 1
    return _if_reached((a + b + 2 * c - 2 - root_rounded_up) // 2, c) if a >= 2 else None


def _if_reached(rank: int, longest: int) -> int | None:
    return rank if rank >= longest else None
