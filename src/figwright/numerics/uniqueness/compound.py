"""The compound-matrix test of Domanov and De Lathauwer (2013), for three factors A, B and C.

Let m = r − rank C + 2. Their condition U says that A diag(d) Bᵀ has rank under m only when d has
fewer than m nonzero entries. With a condition on k-ranks, it makes the decomposition unique.
The m×m minors of that matrix are the products of m entries of d, times the Khatri–Rao product of
the compounds of A and B. So U holds unless that product has a kernel vector made of such products.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import combinations
from math import comb, prod

import numpy as np
from flint import fmpz_mat

from figwright.numerics.multilinear import khatri_rao
from figwright.numerics.uniqueness.arithmetic import Arithmetic, Exact, Factors, Finding
from figwright.numerics.uniqueness.kruskal import KRank

MAX_COLUMNS = 2000
MAX_ENTRIES = 15_000_000
MAX_REFINED_COLUMNS = 130
MAX_REFINED_ROWS = 2000

Subset = tuple[int, ...]


def compound(matrix: np.ndarray, size: int, reduce: Callable = np.asarray) -> np.ndarray:
    """All minors of this size, in lexicographic order, each expanded along its first row."""
    height, width = matrix.shape
    minors = matrix[size - 1 :]
    for step in range(2, size + 1):
        rows, rows_left = _faces(range(size - step, height), step, range(size - step + 1, height))
        columns, columns_left = _faces(range(width), step, range(width))
        tops, below = matrix[rows[:, 0]], minors[rows_left[:, 0]]
        minors = reduce(
            sum((-1) ** k * tops[:, columns[:, k]] * below[:, columns_left[:, k]] for k in range(step))
        )
    return minors


def compound_test(factors: Factors, k_ranks: list[KRank], arithmetic: Arithmetic) -> Finding:
    """Decides when the product of the compounds has no kernel at all."""
    rank, field = factors[0].shape[1], arithmetic.field
    reason = "the k-ranks are too small"
    for (a, b, c), size in _roles(factors, k_ranks):
        columns = comb(rank, size)
        if _rows(factors[a], factors[b], size) < columns:
            reason = f"its matrix is {_rows(factors[a], factors[b], size)}×{columns}, and so has a kernel"
        elif comb(rank, min(size, rank // 2)) > MAX_COLUMNS:
            reason = "the compound matrices are too large to try"
        else:
            trimmed = _trim(factors[a], factors[b], size, MAX_ENTRIES // columns)
            found = field.khatri_rao_rank(*(compound(field.reduce(f), size, field.reduce) for f in trimmed))
            reason = f"the product of the compounds has rank {found.value:,} in {columns:,} columns"
            if found.value == columns:
                margins = [found.margin, field.rank(field.reduce(factors[c])).margin]
                return Finding(True, reason, min(margins + [k.margin for k in k_ranks]))
    return Finding(False, reason)


def refined_test(factors: Factors, k_ranks: list[KRank], arithmetic: Arithmetic) -> Finding:
    """Decides when no vector in the kernel can be made of products. Zeros matter, so it is exact."""
    if not isinstance(arithmetic, Exact):
        return Finding(False, "it needs whole numbers")
    reason = "it does not apply, or is too large to try"
    for (a, b, _), size in _roles(factors, k_ranks):
        kernel = _kernel(factors[a], factors[b], size)
        if kernel is None:
            continue
        if not _has_room_for_products(kernel, size) or (len(kernel) == 1 and not _root(kernel[0])):
            return Finding(
                True, f"no vector in the kernel, of dimension {len(kernel)}, is made of products", 1.0
            )
        reason = f"the kernel, of dimension {len(kernel)}, may hold a vector of products"
    return Finding(False, reason)


def exchange_witness(factors: Factors, compressed: Factors, k_ranks: list[KRank]) -> Finding:
    """With C of full column rank, a d that breaks U gives a new rank-one matrix to exchange for a term."""
    for (a, b, c), size in _roles(compressed, k_ranks):
        kernel = _kernel(compressed[a], compressed[b], size) if size == 2 else None
        if kernel and len(kernel) == 1 and (root := _root(kernel[0])):
            weights = np.array([root.get(term, Fraction()) for term in range(factors[a].shape[1])])
            exchanged = dict(
                zip((a, b, c), _exchange(factors[a], factors[b], factors[c], weights), strict=True)
            )
            reason = "the terms span one more rank-one matrix, which can replace one of them"
            return Finding(True, reason, witness=[exchanged[mode] for mode in range(3)])
    return Finding(False, "no second decomposition was found")


def _exchange(a: np.ndarray, b: np.ndarray, c: np.ndarray, weights: np.ndarray) -> Factors:
    matrix = (a * weights) @ b.T
    row, column = np.argwhere(matrix)[0]
    leaving = np.flatnonzero(weights)[0]
    shared = c[:, leaving] / weights[leaving]
    a, b, c = a.copy(), b.copy(), c - np.outer(shared, weights)
    a[:, leaving], b[:, leaving], c[:, leaving] = matrix[:, column], matrix[row] / matrix[row, column], shared
    return a, b, c


def _roles(factors: Factors, k_ranks: list[KRank]) -> Iterator[tuple[Subset, int]]:
    """The ways to name the factors A, B and C that meet the condition on k-ranks, each with its m."""
    rank = factors[0].shape[1]
    for a, b, c in sorted([(0, 1, 2), (0, 2, 1), (1, 2, 0)], key=lambda role: -len(factors[role[2]])):
        low, high = sorted((k_ranks[a].value, k_ranks[b].value))
        size = rank - len(factors[c]) + 2
        if low >= size and k_ranks[c].value + min(low, high - 1) > rank:
            yield (a, b, c), size


def _rows(a: np.ndarray, b: np.ndarray, size: int) -> int:
    return comb(len(a), size) * comb(len(b), size)


def _trim(a: np.ndarray, b: np.ndarray, size: int, rows: int) -> Factors:
    """Fewer rows can only lose rank, so full rank is still a proof."""
    while _rows(a, b, size) > rows:
        a, b = (a[:-1], b) if len(a) > len(b) else (a, b[:-1])
    return a, b


def _faces(items: range, size: int, smaller_from: range) -> tuple[np.ndarray, np.ndarray]:
    """The subsets of this size, and the place of each among the smaller ones when it loses a member."""
    places = {subset: place for place, subset in enumerate(combinations(smaller_from, size - 1))}
    subsets = list(combinations(items, size))
    faces = [[places.get(subset[:k] + subset[k + 1 :], -1) for k in range(size)] for subset in subsets]
    return np.array(subsets), np.array(faces)


def _kernel(a: np.ndarray, b: np.ndarray, size: int) -> list[dict[Subset, int]] | None:
    """A basis over the rationals, as the nonzero entries by subset of terms. None if too large."""
    rank = a.shape[1]
    if comb(rank, min(size, rank // 2)) > MAX_REFINED_COLUMNS or _rows(a, b, size) > MAX_REFINED_ROWS:
        return None
    basis, nullity = fmpz_mat(khatri_rao([compound(a, size), compound(b, size)]).tolist()).nullspace()
    subsets = list(combinations(range(rank), size))
    return [{s: int(basis[i, j]) for i, s in enumerate(subsets) if basis[i, j]} for j in range(nullity)]


def _has_room_for_products(kernel: list[dict[Subset, int]], size: int) -> bool:
    """The k-ranks force d to have over m nonzero entries, so every m of some m + 1 terms must appear."""
    support = set().union(*kernel)
    terms = set().union(*support)
    faces = Counter(frozenset((*subset, extra)) for subset in support for extra in terms - set(subset))
    return size + 1 in faces.values()


def _root(vector: dict[Subset, int]) -> dict[int, Fraction] | None:
    """The d whose products are a multiple of this vector, if there is one."""
    terms, size = sorted(set().union(*vector)), len(next(iter(vector)))
    if len(vector) < comb(len(terms), size):
        return None
    root = {terms[0]: Fraction(1)}
    for term in terms[1:]:
        others = [other for other in terms[1:] if other != term][: size - 1]
        root[term] = Fraction(vector[tuple(sorted([term, *others]))], vector[(terms[0], *others)])
    ratios = {entry / prod(root[term] for term in subset) for subset, entry in vector.items()}
    return root if len(ratios) == 1 else None
