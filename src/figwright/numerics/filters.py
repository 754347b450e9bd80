"""Regularised solutions of Ax = b as filters: each keeps a share of every singular component."""

import numpy as np


def tikhonov_factors(values: np.ndarray, level: float) -> np.ndarray:
    """σ²/(σ² + λ²): the shares kept by minimising ‖Ax − b‖² + λ²‖x‖²."""
    sizes = np.hypot(values, level)
    return (values / np.where(sizes > 0, sizes, 1)) ** 2


def truncation_factors(values: np.ndarray, level: float) -> np.ndarray:
    """One for each singular value above the level, and zero for the rest."""
    return (values > level).astype(float)


def filtered_solution(
    svd: tuple[np.ndarray, np.ndarray, np.ndarray], data: np.ndarray, factors: np.ndarray
) -> np.ndarray:
    """Σ fᵢ (uᵢᵀb / σᵢ) vᵢ, from a thin `numpy.linalg.svd`. A singular value of zero contributes nothing."""
    left, values, right = svd
    gains = np.divide(factors, values, out=np.zeros_like(values), where=values > 0)
    return right.T @ (gains * (left.T @ data))


def tikhonov_solution(matrix: np.ndarray, data: np.ndarray, level: float) -> np.ndarray:
    """The minimiser of ‖Ax − b‖² + λ²‖x‖² with no SVD: least squares by QR on A stacked over λI."""
    size = matrix.shape[1]
    basis, triangle = np.linalg.qr(np.vstack([matrix, level * np.eye(size)]))
    return np.linalg.solve(triangle, basis[: len(matrix)].T @ data)
