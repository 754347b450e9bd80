"""The solvers' arguments, checked and brought to one form."""

from collections.abc import Sequence
from math import fsum
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from figwright.numerics.cp.algebra import Array, Factors, power_of_two

MOST_MODES = 32
PIECE = 1 << 15


def checked_tensor(tensor: ArrayLike) -> Array:
    """Contiguous doubles, copied only if they are not that already."""
    array = _finite(tensor, "the tensor")
    if array.ndim < 2 or array.size == 0:
        raise ValueError(
            f"the tensor needs two or more modes, none of them empty; its shape is {array.shape}"
        )
    if array.ndim > MOST_MODES:
        raise ValueError(f"the tensor has {array.ndim} modes, and the limit is {MOST_MODES}")
    return array


def within_range(tensor: Array) -> tuple[Array, float, float]:
    """The tensor in a unit at which its squares are safe, that unit, and its squared norm in it."""
    peak = max(tensor.max(), -tensor.min())
    unit = 1.0 if 1e-30 < peak < 1e30 else float(power_of_two(peak))
    scaled = tensor if unit == 1 else tensor / unit
    # In pieces, so as to need little memory; the error's last digits depend on this sum.
    entries = scaled.ravel()
    return (
        scaled,
        unit,
        fsum(np.square(entries[at : at + PIECE]).sum() for at in range(0, len(entries), PIECE)),
    )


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
    return [_finite(factors, "a start") for factors in zip(*starts, strict=True)]


def check_budget(sweeps: int, tolerance: float) -> None:
    if not isinstance(sweeps, Integral) or sweeps < 1:
        raise ValueError(f"sweeps must be a whole number, 1 or more, not {sweeps!r}")
    if not tolerance >= 0:
        raise ValueError(f"the tolerance must be 0 or more, not {tolerance!r}")


def checked_ridges(ridge: ArrayLike) -> Array:
    """A ridge for each sweep, up to the one from which it no longer changes."""
    ridges = _finite(ridge, "the ridge")
    if ridges.ndim > 1 or ridges.size == 0 or ridges.min() < 0:
        raise ValueError("the ridge must be a number, 0 or more, or a list of them with one for each sweep")
    changing = np.flatnonzero(ridges != ridges[-1])
    return ridges[: changing[-1] + 2 if changing.size else 1].copy()


def _finite(values: ArrayLike, name: str) -> Array:
    if np.ma.is_masked(values):
        raise ValueError(f"{name} has masked entries, and this solver needs them all")
    array = np.asarray(values)
    if array.dtype.kind not in "biuf":
        raise ValueError(f"{name} must hold real numbers, not {array.dtype}")
    array = np.ascontiguousarray(array, dtype=float)
    if not np.isfinite(array).all():
        raise ValueError(f"{name} holds NaN or infinity")
    return array
