"""The solvers' arguments, checked and brought to one form."""

from collections.abc import Sequence
from math import fsum
from numbers import Integral
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from figwright.numerics.arrays import Array, checked_tensor, finite
from figwright.numerics.cp.algebra import Factors
from figwright.numerics.norms import power_of_two

Penalty = Literal["ridge", "terms"]

PIECE = 1 << 15


def within_range(tensor: ArrayLike) -> tuple[Array, float, float]:
    """The tensor, checked, in a unit at which its squares are safe; that unit; and its squared norm in it."""
    tensor = checked_tensor(tensor)
    peak = max(tensor.max(), -tensor.min())
    unit = 1.0 if 1e-30 < peak < 1e30 else float(power_of_two(peak))
    scaled = tensor if unit == 1 else tensor / unit
    # In pieces, so as to need little memory; the error's last digits depend on this sum.
    entries = scaled.ravel()
    energy = fsum(np.square(entries[at : at + PIECE]).sum() for at in range(0, len(entries), PIECE))
    return scaled, unit, energy


def checked_starts(starts: Sequence[Factors], shape: tuple[int, ...]) -> list[Array]:
    """For each mode, the factors of all the starts in one array: start, row, term."""
    if len(starts) == 0:
        raise ValueError("there are no starts")
    found = [[np.shape(factor) for factor in start] for start in starts]
    if not found[0] or len(found[0][0]) != 2:
        raise ValueError(
            "starts must be a list of starts, each a list of factor matrices: write [start] for one"
        )
    if (rank := found[0][0][1]) == 0:
        raise ValueError("the rank must be at least 1, but the factors have no columns")
    needed = [(length, rank) for length in shape]
    for number, shapes in enumerate(found):
        if shapes != needed:
            raise ValueError(f"start {number} has factors of shapes {shapes}; rank {rank} needs {needed}")
    return [finite(factors, "a start") for factors in zip(*starts, strict=True)]


def check_budget(sweeps: int, tolerance: float) -> None:
    if not isinstance(sweeps, Integral) or sweeps < 1:
        raise ValueError(f"sweeps must be a whole number, 1 or more, not {sweeps!r}")
    if not tolerance >= 0:
        raise ValueError(f"the tolerance must be 0 or more, not {tolerance!r}")


def checked_ridges(ridge: ArrayLike, penalty: Penalty) -> Array:
    """A ridge for each sweep, up to the one from which it no longer changes."""
    if penalty not in get_args(Penalty):
        raise ValueError(f'the penalty must be "ridge" or "terms", not {penalty!r}')
    ridges = finite(ridge, "the ridge")
    if ridges.ndim > 1 or ridges.size == 0 or ridges.min() < 0:
        raise ValueError("the ridge must be a number, 0 or more, or a list of them with one for each sweep")
    changing = np.flatnonzero(ridges != ridges[-1])
    return ridges[: changing[-1] + 2 if changing.size else 1].copy()
