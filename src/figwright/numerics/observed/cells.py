"""The cells of a tensor that were observed."""

from dataclasses import dataclass
from functools import reduce
from math import prod
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from figwright.numerics.arrays import finite, with_holes
from figwright.numerics.cp import Array, Factors


@dataclass(frozen=True, eq=False)
class Cells:
    shape: tuple[int, ...]
    indices: np.ndarray
    """A row for each mode and a column for each cell. No cell may come twice."""
    values: Array

    def __post_init__(self) -> None:
        indices, values = np.asarray(self.indices), finite(self.values, "the list of observed values")
        if values.ndim != 1 or indices.shape != (len(self.shape), len(values)):
            raise ValueError(
                f"{values.size} values in {len(self.shape)} modes need indices with a row for each mode "
                f"and a column for each value, not the shape {indices.shape}"
            )
        lengths = np.reshape(self.shape, (-1, 1))
        if indices.dtype.kind not in "iu" or np.any((indices < 0) | (indices >= lengths)):
            raise ValueError(f"indices must be whole numbers from 0 that lie inside the shape {self.shape}")
        vars(self).update(shape=tuple(self.shape), indices=indices, values=values)

    @classmethod
    def of(cls, tensor: ArrayLike) -> Self:
        """The cells that are neither NaN nor masked, in C order."""
        array = with_holes(tensor)
        seen = ~np.isnan(array)
        return cls(array.shape, np.array(np.nonzero(seen)), array[seen])

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, chosen: np.ndarray) -> Self:
        return type(self)(self.shape, self.indices[:, chosen], self.values[chosen])

    def __add__(self, other: Self) -> Self:
        return type(self)(
            self.shape, np.hstack([self.indices, other.indices]), np.append(self.values, other.values)
        )

    @property
    def share(self) -> float:
        return len(self) / prod(self.shape)

    def to_tensor(self, fill: float = np.nan) -> Array:
        tensor = np.full(self.shape, fill)
        tensor[tuple(self.indices)] = self.values
        return tensor

    def predicted(self, factors: Factors) -> Array:
        """The sum of the terms, at these cells."""
        rows = [factor.take(index, axis=0) for factor, index in zip(factors, self.indices, strict=True)]
        return reduce(np.multiply, rows) @ np.ones(factors[0].shape[1])
