"""CP decompositions by linear algebra: exact without noise, and a start for ALS with it.

    als(tensor, [dtld(tensor, rank).factors], sweeps=100)

Each method works on three modes, the longest first. Any further modes are merged with the third
and split off again at the end.
"""

from collections.abc import Callable
from math import comb, prod
from typing import NamedTuple

import numpy as np
lazy from scipy.linalg import eig

from figwright.numerics.arrays import checked_tensor
from figwright.numerics.cp import Array, als, balanced
from figwright.numerics.multilinear import khatri_rao, multiply_modes, unfold
from figwright.numerics.norms import norm
from figwright.numerics.subspaces import least_squares, left_singular
from figwright.numerics.tucker import hosvd, orthogonal_iteration

# De Lathauwer's method diagonalises a matrix with a row for each pair of terms.
MAX_DE_LATHAUWER_RANK = 50


class Solution(NamedTuple):
    factors: list[Array]
    """A matrix for each mode, balanced, with the weights taken in."""
    complex_pairs: int
    """How many conjugate pairs of eigenvalues arose. The two terms of each are right only as a plane."""


def simultaneous_diagonalisation(tensor: Array, rank: int, rng: np.random.Generator) -> Solution:
    """Diagonalise two random combinations of the slices (Leurgans, Ross and Abel, 1993).

    The factors of the two longest modes must have independent columns, and the third no two parallel.
    """
    return _on_three_modes(tensor, rank, lambda cube: _two_random_slices(cube, rank, rng))


def dtld(tensor: Array, rank: int) -> Solution:
    """The direct trilinear decomposition (Sanchez and Kowalski, 1990).

    It needs what `simultaneous_diagonalisation` needs, but takes the two slices that hold most of the
    tensor. So it draws nothing at random, and fails if those two happen not to tell the terms apart.
    """
    return _on_three_modes(tensor, rank, lambda cube: _two_leading_slices(cube, rank))


def de_lathauwer(tensor: Array, rank: int, rng: np.random.Generator, *, sweeps: int = 200) -> Solution:
    """Find the matrices of rank one in the span of the slices (De Lathauwer, 2006).

    Only the longest mode needs independent columns; the other two may be shorter than the rank.
    The joint diagonalisation at its heart starts from two random slices and runs for up to `sweeps`.
    """
    return _on_three_modes(tensor, rank, lambda cube: _rank_one_slices(cube, rank, rng, sweeps))


def _on_three_modes(tensor: Array, rank: int, method: Callable[[Array], Solution]) -> Solution:
    tensor = checked_tensor(tensor)
    if tensor.ndim < 3:
        raise ValueError("an algebraic method needs three or more modes: a matrix has no unique factors")
    if rank < 1:
        raise ValueError(f"the rank must be at least 1, not {rank}")
    if not tensor.any():
        raise ValueError("the tensor is zero, so it has no terms to find")
    modes = sorted(range(tensor.ndim), key=lambda mode: -tensor.shape[mode])
    shape = [tensor.shape[mode] for mode in modes]
    size = norm(tensor)
    (first, second, merged), pairs = method(tensor.transpose(modes).reshape(*shape[:2], -1) / size)
    factors = [first * size, second, *_split_columns(merged, shape[2:])]
    return Solution(balanced([factors[place] for place in np.argsort(modes)]), pairs)


def _two_random_slices(cube: Array, rank: int, rng: np.random.Generator) -> Solution:
    _check_pencil(cube.shape, rank)
    left, right = (left_singular(unfold(cube, mode))[0][:, :rank] for mode in (0, 1))
    slices = multiply_modes(cube @ rng.standard_normal((cube.shape[2], 2)), [left.T, right.T])
    return _solve_pencil(cube, slices, left, right)


def _two_leading_slices(cube: Array, rank: int) -> Solution:
    _check_pencil(cube.shape, rank)
    slices, (left, right, _) = orthogonal_iteration(cube, hosvd(cube, (rank, rank, 2)))
    return _solve_pencil(cube, slices, left, right)


def _check_pencil(shape: tuple[int, ...], rank: int) -> None:
    if rank > shape[1]:
        raise ValueError(
            f"two slices can give {rank} terms only if two modes are that long, "
            f"and the second longest has length {shape[1]}"
        )
    if rank > 1 and shape[2] < 2:
        raise ValueError(f"one slice cannot tell {rank} terms apart: three modes must be longer than 1")


def _solve_pencil(cube: Array, slices: Array, left: Array, right: Array) -> Solution:
    """The slices are A·diag·Bᵀ in the bases `left` and `right`, so their eigenvectors are dual to B."""
    one, other = slices[..., 0], slices[..., -1]
    (numerators, _), vectors = eig(one, other, homogeneous_eigvals=True)
    vectors = vectors.astype(complex)
    # Turn each complex vector until its two parts are orthogonal, so that LAPACK's phase is forgotten.
    vectors *= np.exp(-0.5j * np.angle(np.sum(vectors**2, axis=0)))
    # Either slice maps an eigenvector along its column of A, but one of them may map it to nothing.
    by_one, by_other = one @ vectors, other @ vectors
    images = np.where(np.linalg.norm(by_one, axis=0) > np.linalg.norm(by_other, axis=0), by_one, by_other)
    conjugate = numerators.imag < 0
    first = left @ np.where(conjugate, images.imag, images.real)
    second = right @ np.linalg.pinv(np.where(conjugate, vectors.imag, vectors.real)).T
    return Solution([first, second, _remaining_factor(cube, 2, [first, second])], int(conjugate.sum()))


def _rank_one_slices(cube: Array, rank: int, rng: np.random.Generator, sweeps: int) -> Solution:
    _check_minors(cube.shape, rank)
    rows = unfold(cube, 0)
    span = np.linalg.qr(rows.T @ left_singular(rows)[0][:, :rank]).Q
    kernel = _minor_kernel(span.T.reshape(rank, *cube.shape[1:]))
    # Two random matrices, projected on the kernel: the same two whichever bases LAPACK chose.
    probes = span.T @ rng.standard_normal((len(span), 2))
    slices = kernel @ np.einsum("stk,sp,tp->kp", kernel, probes, probes)
    start, pairs = _solve_pencil(kernel, slices, np.eye(rank), np.eye(rank))
    mixing = als(kernel, [start], sweeps=sweeps)[0].factors[0]
    others = _split_columns(span @ mixing, cube.shape[1:])
    return Solution([_remaining_factor(cube, 0, others), *others], pairs)


def _check_minors(shape: tuple[int, ...], rank: int) -> None:
    if rank > min(shape[0], MAX_DE_LATHAUWER_RANK):
        raise ValueError(
            f"De Lathauwer's method finds at most {MAX_DE_LATHAUWER_RANK} terms, and no more than the "
            f"length of the longest mode, {shape[0]}; not {rank}"
        )
    if comb(rank, 2) > (minors := comb(shape[1], 2) * comb(shape[2], 2)):
        raise ValueError(
            f"De Lathauwer's method needs a 2×2 minor for each pair of terms: {rank} terms need "
            f"{comb(rank, 2)}, and a {shape[1]}×{shape[2]} slice has {minors}"
        )


def _minor_kernel(slices: Array) -> Array:
    """The r symmetric matrices M that bring Σ Mₛₜ Φ(Eₛ, Eₜ) nearest zero, along the last mode.

    Φ is the symmetric bilinear form for which Φ(E, E) lists the 2×2 minors of E, and the Eₛ are
    orthonormal. Inner products of the Φ are traces, so no minor is ever formed.
    """
    rank = len(slices)
    thin = slices if slices.shape[1] <= slices.shape[2] else slices.mT
    products = thin[:, None] @ thin.mT
    traces = np.tensordot(products, products, ([2, 3], [3, 2]))  # tr(Eₛ Eᵤᵀ Eₜ Eᵥᵀ) at s, u, t, v
    s, t = np.triu_indices(rank)
    # Coordinates in which symmetric matrices keep their Frobenius norm.
    scale = np.where(s == t, np.sqrt(0.5), 1.0)
    overlap = traces[s[:, None], s, t[:, None], t] + traces[s[:, None], t, t[:, None], s]
    nearest = np.linalg.eigh(np.eye(len(s)) - scale[:, None] * overlap * scale)[1][:, :rank]
    kernel = np.empty((rank, rank, rank))
    kernel[s, t] = kernel[t, s] = nearest / scale[:, None]
    return kernel


def _remaining_factor(cube: Array, mode: int, others: list[Array]) -> Array:
    return least_squares(khatri_rao(others), unfold(cube, mode).T).T


def _split_columns(merged: Array, shape: tuple[int, ...] | list[int]) -> list[Array]:
    """Factors whose Khatri–Rao product is `merged`, if there are any, and otherwise close to it."""
    if len(shape) == 1:
        return [merged]
    columns = merged.T.reshape(-1, shape[0], prod(shape[1:]))
    left, values, right = np.linalg.svd(columns, full_matrices=False)
    return [left[:, :, 0].T, *_split_columns(right[:, 0].T * values[:, 0], shape[1:])]
