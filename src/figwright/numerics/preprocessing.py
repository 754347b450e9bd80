"""Centring and scaling by mode, as Bro and Smilde define them. NaN is a missing cell, and stays one."""

import numpy as np

from figwright.numerics.arrays import with_holes


def _observed_mean(tensor: np.ndarray, axes: int | tuple[int, ...]) -> np.ndarray:
    counts = np.sum(~np.isnan(tensor), axis=axes, keepdims=True)
    return np.nansum(tensor, axis=axes, keepdims=True) / np.maximum(counts, 1)


def centred(tensor: np.ndarray, mode: int) -> np.ndarray:
    """Centre across `mode`: every fibre along it gets mean 0. On a whole tensor this keeps a CP model one."""
    tensor = with_holes(tensor)
    return tensor - _observed_mean(tensor, mode)


def scaled(tensor: np.ndarray, mode: int) -> np.ndarray:
    """Scale within `mode`: the slice at each of its levels gets root mean square 1, unless it is all zero."""
    tensor = with_holes(tensor)
    others = tuple(np.delete(range(tensor.ndim), mode))
    # Dividing by each slice's largest entry first keeps the squares in range.
    largest = np.nanmax(np.abs(tensor), axis=others, keepdims=True, initial=0)
    tensor = tensor / np.where(largest > 0, largest, 1)
    spread = np.sqrt(_observed_mean(tensor**2, others))
    return tensor / np.where(spread > 0, spread, 1)
