"""Cayley's hyperdeterminant, whose sign decides the real rank of almost every 2×2×2 tensor.

With slices T₀ and T₁ it is the discriminant of the quadratic det(x·T₀ + y·T₁). Where it is positive the rank
is 2, and where it is negative the real rank is 3. Zero is not a question that floats can answer: pass
integers or Fractions, or go through `as_integers`.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from figwright.numerics.arrays import as_integers

Cell = tuple[int, int, int]


def hyperdeterminant(tensor: ArrayLike) -> Any:
    """Of a 2×2×2 tensor, or of each in a stack. Integers and Fractions give an exact answer at any size."""
    tensor = np.asarray(tensor)
    if tensor.shape[-3:] != (2, 2, 2):
        raise ValueError(f"the hyperdeterminant needs a 2×2×2 tensor, not the shape {tensor.shape}")
    if tensor.dtype.kind in "biu":
        tensor = tensor.astype(object)
    return _discriminant(*np.moveaxis(tensor.reshape(*tensor.shape[:-3], 8), -1, 0))


def _discriminant(a: Any, b: Any, c: Any, d: Any, e: Any, f: Any, g: Any, h: Any) -> Any:
    return (a * h + d * e - b * g - c * f) ** 2 - 4 * (a * d - b * c) * (e * h - f * g)


def plane_signs(base: ArrayLike, across: Cell, up: Cell, *, span: float, cells: int) -> np.ndarray:
    """The exact sign as two entries of `base` run over the centres of `cells` cells on [−span, span].

    Rows follow the entry `up`, and columns the entry `across`.
    """
    *entries, reach = as_integers([*_entries(base, across, up), span])
    centres = reach * np.arange(1 - cells, cells, 2).astype(object)
    values = _in_plane([cells * entry for entry in entries], across, up, centres, centres[:, None])
    return np.sign(values).astype(np.int8)


def positive_area(base: ArrayLike, across: Cell, up: Cell, *, span: float, rows: int = 100_000) -> float:
    """The share of the same square where the hyperdeterminant is positive, with no cells counted.

    Along a row it is a quadratic, whose roots give the length that is positive. Rows are summed by the
    midpoint rule, which leaves an error of 1/`rows` at worst.
    """
    entries = _entries(base, across, up) / span
    scale = max(1.0, np.abs(entries).max())
    heights = np.arange(1 - rows, rows, 2) / rows
    left, middle, right = (
        _in_plane(list(entries / scale), across, up, x / scale, heights / scale) for x in (-1, 0, 1)
    )
    square, linear = (left + right) / 2 - middle, (right - left) / 2
    # This form of the roots stays accurate as the quadratic degenerates into a line.
    q = -(linear + np.copysign(np.sqrt(np.maximum(linear**2 - 4 * square * middle, 0)), linear)) / 2
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        roots = np.clip(np.nan_to_num([q / square, middle / q]), -1, 1)
    edges = np.vstack([-np.ones(rows), np.sort(roots, axis=0), np.ones(rows)])
    # Off centre, since a double root that rounding has split lies at the centre of its sliver.
    x = (2 * edges[:-1] + edges[1:]) / 3
    return float(np.sum(np.diff(edges, axis=0) * ((square * x + linear) * x + middle > 0)) / (2 * rows))


def _entries(base: ArrayLike, across: Cell, up: Cell) -> np.ndarray:
    base = np.asarray(base)
    if base.shape != (2, 2, 2):
        raise ValueError(f"the base of a plane must be 2×2×2, not {'×'.join(map(str, base.shape))}")
    if tuple(across) == tuple(up):
        raise ValueError(f"a plane needs two different entries, and both are {tuple(up)}")
    return base.ravel()


def _in_plane(entries: list[Any], across: Cell, up: Cell, x: Any, y: Any) -> Any:
    entries[np.ravel_multi_index(across, (2, 2, 2))] = x
    entries[np.ravel_multi_index(up, (2, 2, 2))] = y
    return _discriminant(*entries)
