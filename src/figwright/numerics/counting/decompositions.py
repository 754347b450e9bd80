"""Decompositions of one format and rank: making them, summing them and telling them apart."""

from itertools import chain
from math import factorial, prod

import numpy as np

from figwright.numerics.counting.search import Count, Method, Stop
from figwright.numerics.homotopy.quads import WIDTH
from figwright.numerics.homotopy.system import System, monomials
from figwright.numerics.norms import unit_columns
from figwright.numerics.secants.formats import Format

SPREADING_ROUNDS = 5
PROBES = 4
SAME = 1e-3
"""Copies of one decomposition have signatures that agree to about 1e-7. Others differ by about 1."""


def complex_normal(rng: np.random.Generator, *shape: int) -> np.ndarray:
    return rng.standard_normal((*shape, 2)).view(complex)[..., 0]


class Space:
    def __init__(self, format: Format, rank: int) -> None:
        self.format, self.rank = format, rank
        exponents = format.exponents()
        # With these weights a form has the norm of its symmetric tensor, so that no direction is special.
        orderings = factorial(format.degree) ** len(format.lengths)
        weights = np.sqrt([orderings / prod(map(factorial, row)) for row in exponents.tolist()])
        edges = np.cumsum([0, *format.lengths])
        self.system = System(rank, edges, *_multiplications(exponents), weights, weights[:, None] * exponents)

    def random_point(
        self, rng: np.random.Generator, *, real: bool = False, spread: bool = False
    ) -> np.ndarray:
        """Terms of equal size that sum to a tensor of norm 1. `spread` evens out each mode's directions."""
        point = np.zeros((sum(self.format.lengths), self.rank + -self.rank % WIDTH), complex)
        for vectors in np.split(point[:, : self.rank], self.system.edges[1:-1]):
            draw = rng.standard_normal(vectors.shape) if real else complex_normal(rng, *vectors.shape)
            vectors[:] = unit_columns(draw)
            for _ in range(SPREADING_ROUNDS if spread else 0):
                left, _, right = np.linalg.svd(vectors, full_matrices=False)
                vectors[:] = unit_columns(left @ right)
        return self.scaled(point, 1 / float(np.linalg.norm(self.tensor(point))))

    def scaled(self, point: np.ndarray, factor: complex) -> np.ndarray:
        """A decomposition of the tensor times `factor`."""
        return point * factor ** (1 / (self.format.degree * len(self.format.lengths)))

    def terms(self, point: np.ndarray) -> np.ndarray:
        return monomials(self.system, point)[self.system.entries, : self.rank] * self.system.weights[:, None]

    def tensor(self, point: np.ndarray) -> np.ndarray:
        return self.terms(point).sum(axis=1)


class Found:
    """The distinct decompositions of one tensor."""

    def __init__(self, space: Space, tensor: np.ndarray, rng: np.random.Generator) -> None:
        self.space, self.tensor = space, tensor
        self.points: list[np.ndarray] = []
        self._probes = complex_normal(rng, PROBES, len(tensor))
        self._signatures = np.empty((0, PROBES), complex)

    def add(self, point: np.ndarray) -> int:
        """The place of this decomposition among `points`, where it is put if it is new."""
        # A sum over whole terms is blind to their order and to how each shares out its scale.
        signature = self._probes @ unit_columns(self.space.terms(point)).sum(axis=1)
        close = np.flatnonzero(np.abs(self._signatures[:, 0] - signature[0]) < SAME)
        for place in close:
            if np.abs(self._signatures[place] - signature).max() < SAME:
                return int(place)
        self.points.append(point)
        self._signatures = np.vstack([self._signatures, signature])
        return len(self.points) - 1

    def report(self, method: Method, stop: Stop, found: list[int], tried: int, failed: int) -> Count:
        terms = [self.space.terms(point) for point in self.points]
        return Count(len(terms), method, stop, found, tried, failed, tensor=self.tensor, terms=terms)


def _multiplications(exponents: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The `products` and `entries` of a System."""
    places: dict[tuple[int, ...], int] = {(variable,): variable for variable in range(exponents.shape[1])}
    products = []

    def place(monomial: tuple[int, ...]) -> int:
        if monomial not in places:
            products.append([place(half) for half in _halves(monomial)])
            places[monomial] = len(places)
        return places[monomial]

    entries = [tuple(np.repeat(range(len(row)), row).tolist()) for row in exponents]
    for half in chain.from_iterable(_halves(entry) for entry in entries if len(entry) > 1):
        place(half)
    last = [place(entry) for entry in entries]
    return np.array(products, np.int64).reshape(-1, 2), np.array(last, np.int64)


def _halves(monomial: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    """Splitting off the last variable's power lets many entries share both halves."""
    cut = monomial.index(monomial[-1]) or len(monomial) - 1
    return monomial[:cut], monomial[cut:]
