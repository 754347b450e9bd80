"""Carry known decompositions round loops of tensors, and collect the new ones that come back.

Two random tensors are joined by edges, each the segment from the first to γ times the second for its
own unit γ. Every edge after the first closes a loop. Each edge pairs the decompositions at its ends,
and a pair once known is never tracked again.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from figwright.numerics.counting.decompositions import Found, Space, complex_normal
from figwright.numerics.counting.search import Count, quiet_run
from figwright.numerics.homotopy.tracker import track
from figwright.numerics.norms import unit_columns

CONTRACTIONS = (0.08, 0.01, 0.001)
"""The smaller, the shorter the steps. A path that fails is tried again with the next."""
GOLDEN = (5**0.5 - 1) / 2


@dataclass
class Edge:
    gamma: complex
    done: tuple[set[int], set[int]] = field(default_factory=lambda: (set(), set()))
    """At each end, the decompositions that have been paired or given up on."""
    partners: tuple[dict[int, int], dict[int, int]] = field(default_factory=lambda: ({}, {}))
    """At each end, where the edge takes each decomposition that has been paired."""


def usual_patience(count: int) -> int:
    """With few decompositions a loop often finds nothing by chance, and costs little."""
    return 10 if count < 30 else 5 if count < 300 else 3


def monodromy(space: Space, rng: np.random.Generator, *, paths: int, patience: int | None = None) -> Count:
    """Stop when `patience` loops in a row find nothing new, or after `paths` paths."""
    ends = _ends(space, rng)
    edges, found, tried, failed = [Edge(1)], [1], 0, 0

    def best() -> Found:
        return max(ends, key=lambda end: len(end.points))

    while quiet_run(found) < (patience or usual_patience(found[-1])):
        # Golden-ratio phases stay far apart, so that each loop encloses many branch points.
        edges.append(Edge(np.exp(2j * np.pi * (len(edges) * GOLDEN + rng.uniform(-0.02, 0.02)))))
        for edge, side, place in _waiting(edges, ends):
            if tried == paths:
                unfinished = [len(best().points)] * (len(best().points) > found[-1])
                return best().report("monodromy", "budget", found + unfinished, tried, failed)
            tried += 1
            failed += not _cross(space, edge, ends, side, place)
        found.append(len(best().points))
    return best().report("monodromy", "failures" if failed > 0.05 * tried else "quiet", found, tried, failed)


def _ends(space: Space, rng: np.random.Generator) -> tuple[Found, Found]:
    """A sum of random terms is ill-conditioned, so its decomposition is first moved to a normal tensor."""
    ends = [Found(space, unit_columns(complex_normal(rng, space.format.entries)), rng) for _ in range(2)]
    for _ in range(10):
        point = space.random_point(rng)
        if track(space.system, point, space.tensor(point), ends[0].tensor, CONTRACTIONS[1])[0] == 1:
            ends[0].add(point)
            return ends[0], ends[1]
    raise ValueError(f"{space.format} at rank {space.rank} is too ill-conditioned for double precision")


def _waiting(edges: list[Edge], ends: tuple[Found, Found]) -> Iterator[tuple[Edge, int, int]]:
    """Each decomposition with each edge that it has not crossed, including those found meanwhile."""
    visited = [0, 0]
    while sides := [side for side in range(2) if visited[side] < len(ends[side].points)]:
        for side in sides:
            yield from ((edge, side, visited[side]) for edge in edges if visited[side] not in edge.done[side])
            visited[side] += 1


def _cross(space: Space, edge: Edge, ends: tuple[Found, Found], side: int, place: int) -> bool:
    """Two paths that land together mean that one jumped. Both are then tracked again, with shorter steps."""
    edge.done[side].add(place)
    partners = edge.partners[1 - side]
    arrival = _arrival(space, edge, ends, side, place, CONTRACTIONS)
    landings = {place: arrival}
    if arrival is not None and arrival in partners:
        other = partners.pop(arrival)
        del edge.partners[side][other]
        edge.done[1 - side].discard(arrival)
        landings = {
            start: _arrival(space, edge, ends, side, start, CONTRACTIONS[1:]) for start in (other, place)
        }
    for start, end in landings.items():
        if end is not None and end not in partners:
            partners[end], edge.partners[side][start] = start, end
            edge.done[1 - side].add(end)
    return all(start in edge.partners[side] for start in landings)


def _arrival(
    space: Space,
    edge: Edge,
    ends: tuple[Found, Found],
    side: int,
    place: int,
    contractions: tuple[float, ...],
) -> int | None:
    here, there = ends[side], ends[1 - side]
    gamma = edge.gamma if side == 0 else 1 / edge.gamma
    for contraction in contractions:
        point = here.points[place].copy()
        if track(space.system, point, here.tensor, gamma * there.tensor, contraction)[0] == 1:
            return there.add(space.scaled(point, 1 / gamma))
    return None
