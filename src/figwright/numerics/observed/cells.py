"""The cells of a tensor that were observed."""

from dataclasses import dataclass
from functools import reduce
from math import prod
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from figwright.numerics.cp import Array, Factors


@dataclass(frozen=True, eq=False)
class Cells:
    shape: tuple[int, ...]
    indices: np.ndarray
    """A row for each mode and a column for each cell. No cell may come twice."""
    values: Array

    @classmethod
    def of(cls, tensor: ArrayLike) -> Self:
        """The cells that are neither NaN nor masked, in C order."""
        array = np.ma.filled(np.ma.asarray(tensor).astype(float, casting="same_kind"), np.nan)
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
