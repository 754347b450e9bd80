"""The tensor train: each entry is a product of small matrices, one chosen by each index."""

from collections.abc import Sequence
from math import hypot, prod
from typing import NamedTuple

import numpy as np

from figwright.numerics.arrays import checked_tensor
from figwright.numerics.subspaces import left_singular, numerical_rank, singular_values, tail_norm


class Train(NamedTuple):
    cores: list[np.ndarray]
    """One a mode, of shape (rank before, length, rank after). The two outer ranks are 1."""
    discarded: float
    """The norm of all the singular values dropped, which is the absolute error."""

    @property
    def ranks(self) -> list[int]:
        return [len(core) for core in self.cores[1:]]

    def full(self) -> np.ndarray:
        """The tensor that this stands for."""
        product = np.ones((1, 1))
        for core in self.cores:
            product = product.reshape(-1, len(core)) @ core.reshape(len(core), -1)
        return product.reshape([core.shape[1] for core in self.cores])


def tt_svd(tensor: np.ndarray, *, tolerance: float = 1e-14, max_rank: int | None = None) -> Train:
    """Split off one mode at a time by a truncated SVD (Oseledets, 2011).

    Each split keeps the singular values above `tolerance` times its largest, at least one and
    at most `max_rank`.
    """
    if not 0 <= tolerance < 1:
        raise ValueError(f"the tolerance must be at least 0 and below 1, not {tolerance}")
    if max_rank is not None and max_rank < 1:
        raise ValueError(f"the largest rank must be at least 1, not {max_rank}")
    tensor = checked_tensor(tensor)
    cores, discarded = [], 0.0
    rest = tensor.reshape(1, -1)
    for length in tensor.shape[:-1]:
        split = rest.reshape(len(rest) * length, -1)
        vectors, values = left_singular(split)
        rank = max(1, numerical_rank(values[:max_rank], tolerance))
        cores.append(vectors[:, :rank].reshape(-1, length, rank))
        discarded = hypot(discarded, tail_norm(values, rank))
        rest = vectors[:, :rank].T @ split
    return Train([*cores, rest[:, :, None]], discarded)


def cut_spectra(tensor: np.ndarray) -> list[np.ndarray]:
    """The singular values of each matrix that has the first k indices as rows and the rest as columns."""
    tensor = checked_tensor(tensor)
    return [singular_values(tensor.reshape(prod(tensor.shape[:cut]), -1)) for cut in range(1, tensor.ndim)]


def full_ranks(shape: Sequence[int]) -> list[int]:
    """The largest rank that each cut can have, which almost every tensor attains."""
    return [min(prod(shape[:cut]), prod(shape[cut:])) for cut in range(1, len(shape))]


def train_storage(shape: Sequence[int], ranks: Sequence[int]) -> int:
    """How many numbers the cores hold."""
    return sum(map(prod, zip([1, *ranks], shape, [*ranks, 1], strict=True)))
