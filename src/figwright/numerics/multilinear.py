"""The products and reshapings that every tensor format is written in."""

from collections.abc import Sequence
from math import prod

import numpy as np
from numpy.lib.array_utils import normalize_axis_index
from numpy.typing import ArrayLike


def unfold(tensor: ArrayLike, mode: int) -> np.ndarray:
    """The matrix with a row for each index of `mode`. Along a row the last mode runs fastest."""
    array = np.asarray(tensor)
    mode = normalize_axis_index(mode, array.ndim)
    # On a small tensor, `moveaxis` would take longer than the copy does.
    return array.transpose(mode, *range(mode), *range(mode + 1, array.ndim)).reshape(array.shape[mode], -1)


def khatri_rao(matrices: Sequence[np.ndarray]) -> np.ndarray:
    """The Kronecker product, column by column. Its rows are in the order of `unfold`'s columns.

    The matrices may be stacks, and keep their type: the exact methods pass whole numbers.
    """
    product = np.asarray(matrices[0])
    for matrix in map(np.asarray, matrices[1:]):
        if min(product.ndim, matrix.ndim) < 2 or matrix.shape[-1] != product.shape[-1]:
            raise ValueError(f"the matrices need equally many columns, not {[*map(np.shape, matrices)]}")
        pairs = product[..., :, None, :] * matrix[..., None, :, :]
        product = pairs.reshape(*pairs.shape[:-3], product.shape[-2] * matrix.shape[-2], matrix.shape[-1])
    return product


def multiply_mode(tensor: np.ndarray, matrix: np.ndarray, mode: int) -> np.ndarray:
    """Apply the matrix to every fibre of one mode."""
    before, length, after = tensor.shape[:mode], tensor.shape[mode], tensor.shape[mode + 1 :]
    if matrix.shape[1:] != (length,):
        raise ValueError(f"mode {mode} needs a matrix of {length} columns, not the shape {matrix.shape}")
    if after:
        product = matrix @ tensor.reshape(-1, length, prod(after))
    else:
        product = tensor.reshape(-1, length) @ matrix.T
    return product.reshape(*before, len(matrix), *after)


def multiply_modes(tensor: np.ndarray, matrices: Sequence[np.ndarray | None]) -> np.ndarray:
    """Apply the m-th matrix to every fibre of mode m. None leaves a mode as it is."""
    for mode, matrix in enumerate(matrices):
        if matrix is not None:
            tensor = multiply_mode(np.asarray(tensor), np.asarray(matrix), mode)
    return tensor
