"""First and second derivatives of rank-one tensors, at given factors and over either field."""

from collections.abc import Sequence
from functools import reduce
from itertools import combinations

import numpy as np

from figwright.numerics.multilinear import khatri_rao
from figwright.numerics.secants.fields import Field


def outer_products(factors: Sequence[np.ndarray], field: Field) -> np.ndarray:
    """Each term, flattened to a column."""
    return reduce(lambda left, right: field.reduce(khatri_rao([left, right])), factors)


def tangents(vectors: Sequence[np.ndarray], field: Field) -> np.ndarray:
    """A basis of the tangent space at one rank-one tensor, as rows. The first row is the tensor."""
    columns = [vector[:, None] for vector in vectors]
    blocks = [outer_products(columns, field)]
    for mode, vector in enumerate(vectors):
        moves = np.delete(np.eye(len(vector), dtype=vector.dtype), np.abs(vector).argmax(), axis=1)
        held = [column.repeat(moves.shape[1], axis=1) for column in columns]
        blocks.append(outer_products([*held[:mode], moves, *held[mode + 1 :]], field))
    return np.hstack(blocks).T


def term(factors: Sequence[np.ndarray], index: int) -> list[np.ndarray]:
    return [factor[:, index] for factor in factors]


def terracini_matrix(factors: Sequence[np.ndarray], field: Field) -> np.ndarray:
    """The tangent spaces at all the terms. By Terracini's lemma they span that of the secant variety."""
    return np.vstack([tangents(term(factors, index), field) for index in range(factors[0].shape[1])])


def stacked_hessians(normals: np.ndarray, vectors: Sequence[np.ndarray], field: Field) -> np.ndarray:
    """The Hessian at one term of each normal, a column, read as a multilinear form.

    The kernel of the stack holds the directions in which every normal stays tangent.
    """
    lengths = [len(vector) for vector in vectors]
    edges = np.cumsum([0, *lengths])
    forms = normals.T.reshape(-1, *lengths)
    hessians = np.zeros((len(forms), edges[-1], edges[-1]), forms.dtype)
    for first, second in combinations(range(len(vectors)), 2):
        block = np.moveaxis(forms, (first + 1, second + 1), (1, 2))
        for mode in reversed(range(len(vectors))):
            if mode not in (first, second):
                block = field.multiply(block, vectors[mode][:, None])[..., 0]
        hessians[:, edges[first] : edges[first + 1], edges[second] : edges[second + 1]] = block
    return (hessians + hessians.transpose(0, 2, 1)).reshape(-1, edges[-1])
