"""What the gamma trick is for.

Tensors with a singular decomposition form a hypersurface. It has real codimension 1 among real
tensors, where a segment can be forced to cross it, and 2 among complex ones, where almost none does.
"""

import numpy as np

from figwright.numerics.counting.count import perfect_rank
from figwright.numerics.counting.decompositions import Space
from figwright.numerics.counting.monodromy import CONTRACTIONS
from figwright.numerics.homotopy.tracker import track
from figwright.numerics.norms import unit_columns
from figwright.numerics.secants.formats import Format


def real_paths(format: Format, streams: list[np.random.Generator]) -> np.ndarray:
    """A row a stream: how far a real decomposition gets towards a real tensor, and towards γ times it."""
    space = Space(format, perfect_rank(format))
    return np.array([_both_ways(space, rng) for rng in streams])


def _both_ways(space: Space, rng: np.random.Generator) -> tuple[float, float]:
    point = space.random_point(rng, real=True, spread=True)
    start, end = space.tensor(point), unit_columns(rng.standard_normal(space.format.entries)).astype(complex)
    gamma = np.exp(2j * np.pi * rng.uniform())
    straight, _ = track(space.system, point.copy(), start, end, CONTRACTIONS[1])
    turned, _ = track(space.system, point.copy(), start, gamma * end, CONTRACTIONS[1])
    return straight, turned
