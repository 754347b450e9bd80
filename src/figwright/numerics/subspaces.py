"""The column space of a matrix that may be very wide, as every unfolding of a tensor is."""

import numpy as np

# Below this many entries, a QR factorisation costs more in overhead than it saves.
_WORTH_NARROWING = 600


def left_singular(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The left singular vectors, as columns, and the singular values. No right vectors are formed."""
    vectors, values, _ = np.linalg.svd(_narrowed(matrix), full_matrices=False)
    return vectors, values


def singular_values(matrix: np.ndarray) -> np.ndarray:
    """The singular values, largest first."""
    return np.linalg.svd(_narrowed(matrix), compute_uv=False)


def numerical_rank(values: np.ndarray, tolerance: float) -> int:
    """How many of these singular values exceed `tolerance` times the first."""
    return int(np.count_nonzero(values > tolerance * values[0]))


def tail_norm(values: np.ndarray, rank: int) -> float:
    """The Frobenius error of the best approximation of this rank, from the singular values."""
    return float(np.linalg.norm(values[rank:]))


def relative_distance(tensor: np.ndarray, model: np.ndarray) -> float:
    """‖tensor − model‖ / ‖tensor‖. For a zero tensor it is the model's norm."""
    return float(np.linalg.norm(tensor - model) / (np.linalg.norm(tensor) or 1.0))


def checked_tensor(tensor: np.ndarray) -> np.ndarray:
    """`tensor` as an array of floats, if it has two or more modes and finite real entries."""
    if np.iscomplexobj(tensor):
        raise ValueError("the tensor must be real")
    tensor = np.asarray(tensor, dtype=float)
    if tensor.ndim < 2 or tensor.size == 0:
        raise ValueError(f"the tensor needs two or more modes, none empty, but has shape {tensor.shape}")
    if not np.isfinite(tensor).all():
        raise ValueError("the tensor has a missing or infinite entry")
    return tensor


def _narrowed(matrix: np.ndarray) -> np.ndarray:
    """A matrix with the same left singular vectors and values, square if `matrix` is wide.

    The Gram matrix would be cheaper still, but loses every value below 1e-8 of the largest.
    """
    rows, columns = matrix.shape
    if columns < 2 * rows or matrix.size < _WORTH_NARROWING:
        return matrix
    return np.transpose(np.linalg.qr(matrix.T, mode="r"))
