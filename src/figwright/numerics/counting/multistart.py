"""Fit a planted tensor from many complex starts, where a segment would leave the tensors of this rank."""

import numpy as np

from figwright.numerics.counting.decompositions import Found, Space
from figwright.numerics.counting.search import Count, Stop
from figwright.numerics.homotopy.descent import descend


def multistart(space: Space, rng: np.random.Generator, *, starts: int) -> Count:
    """The planted decomposition is counted. The search was quiet if its second half found nothing."""
    planted = space.random_point(rng, spread=True)
    known = Found(space, space.tensor(planted), rng)
    known.add(planted)
    found, failed = [1], 0
    for _ in range(starts):
        point = space.random_point(rng)
        if descend(space.system, point, known.tensor):
            known.add(point)
        else:
            failed += 1
        found.append(len(known.points))
    stop: Stop = (
        "budget" if found[starts // 2] < found[-1] else "failures" if failed > 0.75 * starts else "quiet"
    )
    return known.report("multistart", stop, found, starts, failed)
