"""How far a perturbation turns the eigenvectors of a symmetric matrix."""

import numpy as np


def largest_angle(one: np.ndarray, other: np.ndarray) -> float:
    """The largest principal angle between the spans of two equally many orthonormal columns.

    It uses the sine as well as the cosine, which alone reads every angle under 1e-8 as zero.
    """
    shared = one.T @ other
    return float(np.arctan2(np.linalg.norm(other - one @ shared, 2), np.linalg.norm(shared, -2)))


def pair_angle(gap: float, change: np.ndarray) -> float:
    """The angle by which the 2×2 symmetric `change` turns the eigenvectors of diag(0, gap), exactly."""
    return float(np.arctan2(2 * abs(change[0, 1]), gap + change[1, 1] - change[0, 0]) / 2)


def davis_kahan_bound(norm: float, separation: float) -> float:
    """The most that a change of this 2-norm can turn an invariant subspace.

    `separation` is the distance from the subspace's eigenvalues to the others, before the change.
    """
    return float(np.arcsin(norm / (separation - norm))) if separation > 2 * norm else np.pi / 2
