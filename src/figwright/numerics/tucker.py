"""The Tucker format: an orthonormal basis for each mode, and the tensor's coordinates in them."""

from collections.abc import Iterable, Sequence
from math import hypot, prod
from typing import NamedTuple

import numpy as np

from figwright.numerics.arrays import checked_tensor
from figwright.numerics.multilinear import multiply_mode, multiply_modes, unfold
from figwright.numerics.subspaces import left_singular, singular_values, tail_norm


class Tucker(NamedTuple):
    core: np.ndarray
    bases: list[np.ndarray]

    def full(self) -> np.ndarray:
        """The tensor that this stands for."""
        return multiply_modes(self.core, self.bases)

    def truncated(self, rank: int) -> Tucker:
        """The first `rank` columns of each basis. Of an HOSVD, this is the HOSVD of that rank."""
        return Tucker(self.core[(slice(rank),) * self.core.ndim], [basis[:, :rank] for basis in self.bases])


def mode_spectra(tensor: np.ndarray) -> list[np.ndarray]:
    """The singular values of each unfolding."""
    tensor = checked_tensor(tensor)
    return [singular_values(unfold(tensor, mode)) for mode in range(tensor.ndim)]


def hosvd(tensor: np.ndarray, ranks: int | Sequence[int], *, sequential: bool = False) -> Tucker:
    """Project each mode on the leading left singular vectors of its unfolding.

    `ranks` is one number or one a mode; an unfolding with fewer singular vectors keeps them all.
    With `sequential`, each mode is projected before the next is unfolded (Vannieuwenhoven,
    Vandebril and Meerbergen, 2012), which is faster and obeys the same `error_bounds`.
    """
    core = tensor = checked_tensor(tensor)
    bases = []
    for mode, rank in enumerate(_one_a_mode(ranks, tensor.ndim)):
        bases.append(_leading_basis(core if sequential else tensor, mode, rank))
        core = multiply_mode(core, bases[mode].T, mode)
    return Tucker(core, bases)


def orthogonal_iteration(tensor: np.ndarray, start: Tucker, *, sweeps: int = 10) -> Tucker:
    """Improve `start` by making each basis in turn the best one given the others. The error never rises."""
    tensor = checked_tensor(tensor)
    bases = list(start.bases)
    for _ in range(sweeps):
        for mode in range(tensor.ndim):
            others = [None if other == mode else basis.T for other, basis in enumerate(bases)]
            bases[mode] = _leading_basis(multiply_modes(tensor, others), mode, bases[mode].shape[1])
    return Tucker(multiply_modes(tensor, [basis.T for basis in bases]), bases)


def error_bounds(spectra: Sequence[np.ndarray], ranks: int | Sequence[int]) -> tuple[float, float]:
    """Two absolute errors, from `mode_spectra`.

    No tensor of these ranks is closer than the first, and the HOSVD is no further than the second.
    """
    tails = list(map(tail_norm, spectra, _one_a_mode(ranks, len(spectra)), strict=True))
    return max(tails), hypot(*tails)


def tucker_storage(shape: Sequence[int], ranks: Sequence[int]) -> int:
    """How many numbers the core and the bases hold."""
    return prod(ranks) + sum(length * rank for length, rank in zip(shape, ranks, strict=True))


def _one_a_mode(ranks: int | Sequence[int], order: int) -> list[int]:
    each = list(ranks) if isinstance(ranks, Iterable) else [ranks] * order
    if len(each) != order or min(each) < 1:
        raise ValueError(f"give one rank of at least 1, or one for each of the {order} modes, not {ranks}")
    return each


def _leading_basis(tensor: np.ndarray, mode: int, rank: int) -> np.ndarray:
    return left_singular(unfold(tensor, mode))[0][:, :rank]
