"""Euclidean norms that are right even where the squares of the entries would overflow or vanish."""

import numpy as np
from numpy.typing import ArrayLike


def norm(tensor: ArrayLike) -> float:
    """Of all the entries together."""
    return float(column_norms(np.ravel(tensor)))


def observed_norm(tensor: np.ndarray) -> float:
    """Of the entries that are not NaN."""
    return norm(tensor[~np.isnan(tensor)])


def column_norms(matrix: np.ndarray) -> np.ndarray:
    unit = power_of_two(np.abs(matrix).max(axis=0, initial=0.0))
    return unit * np.linalg.norm(matrix / unit, axis=0)


def unit_columns(matrix: np.ndarray) -> np.ndarray:
    """Each column over its norm. A zero column stays zero."""
    norms = column_norms(matrix)
    return matrix / np.where(norms > 0, norms, 1.0)


def relative_distance(tensor: ArrayLike, model: np.ndarray) -> float:
    """‖tensor − model‖ / ‖tensor‖. For a zero tensor it is the model's norm."""
    if np.shape(tensor) != model.shape:
        raise ValueError(f"the tensor has the shape {np.shape(tensor)}, and the model {model.shape}")
    return norm(tensor - model) / (norm(tensor) or 1.0)


def power_of_two(size: ArrayLike) -> np.ndarray:
    """A power of two near `size`. Dividing by it rounds nothing."""
    return np.ldexp(1.0, np.frexp(np.asarray(size, dtype=float))[1] - 1)
