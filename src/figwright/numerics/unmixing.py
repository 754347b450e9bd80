"""Recover independent signals from linear mixes of them. Signals are rows, and samples are columns."""

from collections.abc import Callable
from itertools import combinations
from math import atan2
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike
lazy from scipy.optimize import linear_sum_assignment

from figwright.numerics.arrays import Array, finite
from figwright.numerics.multilinear import multiply_modes

# Samples are taken a block of this many entries at a time, which stays in the cache from step to step.
BLOCK = 1 << 16

Contrast = Literal["cubic", "logcosh"]


def _checked(signals: ArrayLike) -> Array:
    array = finite(signals, "a signal")
    if array.ndim != 2 or not 0 < len(array) < array.shape[1]:
        raise ValueError(f"signals are rows, with more samples than signals; the shape is {array.shape}")
    return array


def standardised(signals: Array) -> Array:
    """Each signal with mean 0 and variance 1."""
    signals = _checked(signals)
    centred = signals - signals.mean(axis=1, keepdims=True)
    spread = centred.std(axis=1, keepdims=True)
    if not np.all(spread > 0):
        raise ValueError("a signal is constant")
    return centred / spread


def _principal_axes(mixes: Array) -> tuple[Array, Array]:
    mixes = _checked(mixes)
    variances, axes = np.linalg.eigh(mixes @ mixes.T / mixes.shape[1])
    if not variances[0] > 1e-12 * variances[-1]:
        raise ValueError("the mixes are linearly dependent, so no matrix unmixes them")
    return np.sqrt(variances[::-1]), axes[:, ::-1]


def pca(mixes: Array) -> Array:
    """The matrix that takes centred mixes to their principal components, each of variance 1."""
    spreads, axes = _principal_axes(mixes)
    return (axes / spreads).T


def whitening(mixes: Array) -> Array:
    """The one symmetric positive definite matrix that gives centred mixes the identity as covariance."""
    spreads, axes = _principal_axes(mixes)
    return axes / spreads @ axes.T


def fourth_cumulant(white: Array) -> Array:
    """The n×n×n×n cumulant of n white signals. Independent signals make it diagonal."""
    white = _checked(white)
    count, samples = white.shape
    upper = np.triu_indices(count)
    products = np.empty((len(upper[0]), samples))
    for product, first, second in zip(products, *upper, strict=True):
        np.multiply(white[first], white[second], out=product)
    pair = np.zeros((count, count), int)
    pair[upper] = pair.T[upper] = range(len(products))
    moments = (products @ products.T / samples)[pair][:, :, pair]
    gaussian = np.multiply.outer(np.eye(count), np.eye(count))
    return moments - gaussian - gaussian.transpose(0, 2, 1, 3) - gaussian.transpose(0, 2, 3, 1)


def rotated(cumulant: Array, rotation: Array) -> Array:
    """The cumulant, of any order, of `rotation @ white`, with no pass over the samples."""
    return multiply_modes(cumulant, [rotation] * cumulant.ndim)


def diagonal_share(cumulant: Array) -> float:
    """The share of the squared norm that lies on the entries (i, i, …, i)."""
    return float(np.sum(cumulant[np.diag_indices(len(cumulant), cumulant.ndim)] ** 2) / np.sum(cumulant**2))


def plane_rotation(size: int, first: int, second: int, angle: float) -> Array:
    rotation = np.eye(size)
    rotation[first, first] = rotation[second, second] = np.cos(angle)
    rotation[first, second], rotation[second, first] = np.sin(angle), -np.sin(angle)
    return rotation


def jade(white: Array, *, sweeps: int = 100, tolerance: float = 1e-12) -> Array:
    """The rotation that makes all slices of the cumulant most nearly diagonal (Cardoso and Souloumiac)."""
    count = len(white)
    slices = fourth_cumulant(white).reshape(-1, count, count)
    rotation = np.eye(count)
    for _ in range(sweeps):
        largest = 0.0
        for p, q in combinations(range(count), 2):
            gap, coupling = slices[:, p, p] - slices[:, q, q], 2 * slices[:, p, q]
            angle = atan2(2 * gap @ coupling, gap @ gap - coupling @ coupling) / 4
            turn = plane_rotation(count, p, q, angle)
            slices, rotation = turn @ slices @ turn.T, turn @ rotation
            largest = max(largest, abs(angle))
        if largest <= tolerance:
            break
    return rotation


def fastica(
    white: Array,
    start: Array,
    *,
    contrast: Contrast = "logcosh",
    steps: int = 200,
    tolerance: float = 1e-14,
) -> Array:
    """The rotation at which symmetric FastICA (Hyvärinen) comes to rest, or has got to after `steps`.

    It rests when every row's cosine with its predecessor is within `tolerance` of ±1.
    """
    white, start = _checked(white), finite(start, "the start")
    if start.shape != (len(white), len(white)):
        raise ValueError(f"{len(white)} signals need a square start of that size, not {start.shape}")
    if contrast not in get_args(Contrast):
        raise ValueError(f'the contrast must be "cubic" or "logcosh", not {contrast!r}')
    step = _cubic_step(white) if contrast == "cubic" else _logcosh_step(white)
    rotation = _nearest_orthogonal(start)
    for _ in range(steps):
        previous, rotation = rotation, _nearest_orthogonal(step(rotation))
        if 1 - np.abs(np.sum(previous * rotation, axis=1)).min() < tolerance:
            break
    return rotation


def _cubic_step(white: Array) -> Callable[[Array], Array]:
    # E[z (w·z)³] − 3w is the cumulant applied to w three times, so the samples are read only once.
    cumulant = fourth_cumulant(white)
    return lambda rows: np.einsum("ijkl,rj,rk,rl->ri", cumulant, rows, rows, rows)


def _logcosh_step(white: Array) -> Callable[[Array], Array]:
    """Σ z tanh(w·z) − w Σ tanh′(w·z) for each row w, where tanh′ = 1 − tanh²."""
    blocks = np.array_split(white, max(white.size // BLOCK, 1), axis=1)
    room = np.empty_like(blocks[0])

    def share(rows: Array, block: Array) -> Array:
        squashed = np.matmul(2 * rows, block, out=room[:, : block.shape[1]])
        # tanh x = 1 − 2 / (1 + exp 2x), which is faster than numpy's tanh without AVX-512.
        with np.errstate(over="ignore"):
            np.exp(squashed, out=squashed)
        np.subtract(1, np.divide(2, np.add(squashed, 1, out=squashed), out=squashed), out=squashed)
        slopes = block.shape[1] - np.vecdot(squashed, squashed)
        # A row at a time, since BLAS is slow to multiply two such thin matrices.
        return (block @ squashed[..., None])[..., 0] - slopes[:, None] * rows

    return lambda rows: np.sum([share(rows, block) for block in blocks], axis=0)


def _nearest_orthogonal(matrix: Array) -> Array:
    left, _, right = np.linalg.svd(matrix)
    return left @ right


def matched(unmixing: Array, mixes: Array, sources: Array) -> Array:
    """The rows of `unmixing` in the order, and with the signs, of the sources that they best recover."""
    correlations = _correlations(sources, unmixing @ mixes)
    voices, rows = linear_sum_assignment(np.abs(correlations), maximize=True)
    return np.copysign(1, correlations[voices, rows])[:, None] * unmixing[rows]


def sir(estimates: Array, sources: Array) -> Array:
    """Each source's signal-to-interference ratio in the estimate beside it: −10 log₁₀(1 − corr²), in dB."""
    estimates, sources = standardised(estimates), standardised(sources)
    if estimates.shape != sources.shape:
        raise ValueError(f"the estimates have the shape {estimates.shape}, and the sources {sources.shape}")
    signal = np.mean(estimates * sources, axis=1, keepdims=True) * sources
    # Subtracting keeps the digits that 1 − corr² would lose; an exact recovery reads 320 dB.
    return -10 * np.log10(np.maximum(np.mean((estimates - signal) ** 2, axis=1), 1e-32))


def _correlations(first: Array, second: Array) -> Array:
    return standardised(first) @ standardised(second).T / first.shape[1]
