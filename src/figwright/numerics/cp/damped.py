"""One damped Gauss–Newton step for all the factors at once. Arrays are indexed by start, row and term."""

from collections.abc import Iterator
from itertools import accumulate, combinations, pairwise
from math import prod

import numpy as np

from figwright.numerics.arrays import Array
from figwright.numerics.cp.algebra import Factors
from figwright.numerics.multilinear import khatri_rao

ROOM = 1 << 21  # entries in the largest array of a step; more starts than fit take turns


def damped_step(tensor: Array, factors: Factors, damping: Array) -> list[Array]:
    """The factors after a step. Each start's damping is relative to the largest entry of its equations."""
    rank = factors[0].shape[-1]
    each = max(unknowns(tensor.shape, rank) ** 2, rank * max(_as_matrix(tensor)[0].shape))
    turns = [slice(*ends) for ends in pairwise([*range(0, len(damping), max(ROOM // each, 1)), None])]
    steps = [_step(tensor, [factor[turn] for factor in factors], damping[turn]) for turn in turns]
    return [factor + np.concatenate(step) for factor, *step in zip(factors, *steps, strict=True)]


def unknowns(shape: tuple[int, ...], rank: int) -> int:
    """The size of a step's one dense system."""
    return rank * sum(min(length, rank) for length in shape)


def _step(tensor: Array, factors: Factors, damping: Array) -> list[Array]:
    """The modes are coupled only through the parts of a step that lie in the factors' own column spaces.

    So the dense system does not grow with the modes' lengths, and the rest of each factor's step solves a
    system of the rank's size.
    """
    bases, coordinates = zip(*map(np.linalg.qr, factors), strict=True)
    grams = np.array([each.mT @ each for each in coordinates])
    blocks = np.array([_product_without(grams, mode) for mode in range(len(factors))])
    descents = [
        contraction - factor @ block
        for contraction, factor, block in zip(_contractions(tensor, factors), factors, blocks, strict=True)
    ]
    shift = damping * blocks.max(axis=(0, 2, 3)) + np.finfo(float).tiny
    blocks += shift[:, None, None] * np.eye(blocks.shape[-1])
    insides = [basis.mT @ descent for basis, descent in zip(bases, descents, strict=True)]
    coupled = _solve_coupled(coordinates, grams, blocks, insides)
    return [
        basis @ solved + (descent - basis @ inside) @ inverse
        for basis, solved, descent, inside, inverse in zip(
            bases, coupled, descents, insides, np.linalg.inv(blocks), strict=True
        )
    ]


def _solve_coupled(coordinates: Factors, grams: Array, blocks: Array, sides: Factors) -> list[Array]:
    places = [slice(*ends) for ends in pairwise([0, *accumulate(side[0].size for side in sides)])]
    matrix = np.empty((len(sides[0]), places[-1].stop, places[-1].stop))
    for place, block, side in zip(places, blocks, sides, strict=True):
        matrix[:, place, place] = _flat(np.einsum("ik,sab->siakb", np.eye(side.shape[1]), block))
    for m, n in combinations(range(len(sides)), 2):
        rest = _product_without(grams, m, n)
        coupling = _flat(np.einsum("sib,ska,sab->siakb", coordinates[m], coordinates[n], rest))
        matrix[:, places[m], places[n]], matrix[:, places[n], places[m]] = coupling, coupling.mT
    solved = np.linalg.solve(matrix, np.hstack([side.reshape(len(side), -1, 1) for side in sides]))
    return [solved[:, place].reshape(side.shape) for place, side in zip(places, sides, strict=True)]


def _contractions(tensor: Array, factors: Factors) -> Iterator[Array]:
    """For each mode, the tensor contracted with the factors of the others. Two products serve them all."""
    matrix, split = _as_matrix(tensor)
    yield from _each_mode(matrix @ khatri_rao(factors[split:]), factors[:split])
    yield from _each_mode(matrix.T @ khatri_rao(factors[:split]), factors[split:])


def _each_mode(partial: Array, factors: Factors) -> Iterator[Array]:
    for mode, factor in enumerate(factors[:-1]):
        slices = partial.reshape(*factor.shape[:2], -1, factor.shape[2])
        yield np.einsum("sikr,skr->sir", slices, khatri_rao(factors[mode + 1 :]))
        partial = np.einsum("sikr,sir->skr", slices, factor)
    yield partial


def _as_matrix(tensor: Array) -> tuple[Array, int]:
    """The squarest matrix that keeps the modes in order, and how many modes its rows have."""
    shape = tensor.shape
    split = min(range(1, len(shape)), key=lambda at: max(prod(shape[:at]), prod(shape[at:])))
    return tensor.reshape(prod(shape[:split]), -1), split


def _product_without(grams: Array, *modes: int) -> Array:
    return grams[[mode for mode in range(len(grams)) if mode not in modes]].prod(axis=0)


def _flat(blocks: Array) -> Array:
    return blocks.reshape(len(blocks), blocks.shape[1] * blocks.shape[2], -1)
