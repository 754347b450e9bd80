"""Where labels go: in a column beside the lines' ends, or in a clear spot next to what they name."""

from collections.abc import Sequence

import numpy as np

from figwright.charts.boxes import Box
from figwright.charts.lettering import LINE

_CELL = 2
_ANCHORS = 48
_DIRECTIONS = np.array([(0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1), (1, 0), (-1, 0)])
_SLACK = 3  # the blank part of a line's box, above and below the letters
_LETTERS = np.array([-2, _SLACK - 2, 2, 2 - _SLACK])  # from a box to the part that must be clear of ink


def stack(wanted: Sequence[float], heights: Sequence[float], top: float, bottom: float) -> np.ndarray:
    """Centres between `top` and `bottom`, as near those wanted as keeps the order and avoids overlap."""
    order = np.argsort(np.round(wanted, 4), kind="stable")
    sizes = np.asarray(heights, dtype=float)[order]
    packed = sizes.cumsum() - sizes / 2
    # Less the packed positions, this is isotonic regression: pool adjacent violators.
    pools: list[list[float]] = []
    for shift in np.asarray(wanted)[order] - packed:
        pools.append([shift])
        while len(pools) > 1 and np.mean(pools[-2]) > np.mean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    shifts = np.array([np.mean(pool) for pool in pools for _ in pool])
    return (packed + shifts.clip(top, bottom - sizes.sum()))[np.argsort(order)]


def along(points: np.ndarray, area: Box) -> np.ndarray:
    """Points a couple of pixels apart on the part of a broken line that is in the area."""
    starts, steps = points[:-1], np.diff(points, axis=0)
    whole = np.isfinite(steps).all(axis=1)
    starts, steps = starts[whole], steps[whole]
    counts = np.ceil(np.hypot(*steps.T) / _CELL).clip(1, 2000).astype(int)
    segment = np.repeat(np.arange(len(counts)), counts)
    share = (np.arange(counts.sum()) - (counts.cumsum() - counts)[segment]) / counts[segment]
    lone = points[~np.append(whole, False)] if len(points) else points
    return inside(np.concatenate([starts[segment] + share[:, None] * steps[segment], lone]), area)


def inside(points: np.ndarray, area: Box) -> np.ndarray:
    x, y = points.T
    return points[(x > area.left - 1) & (x < area.right + 1) & (y > area.top - 1) & (y < area.bottom + 1)]


class Room:
    """The plotting area as a coarse map of ink, which hands out boxes that touch no ink and no other box."""

    def __init__(self, area: Box, ink: Sequence[np.ndarray]) -> None:
        self.area = area
        self.taken: list[Box] = []
        self._parts, self._ink = ink, self._tally(*ink)

    def beside(self, own: np.ndarray, width: float, height: float, gaps: Sequence[float]) -> Box | None:
        """A box at one of the `gaps` from the points `own`: near the last of them, and far from other ink."""
        if not len(own):
            return None
        anchors = own[np.linspace(len(own) - 1, 0, min(len(own), _ANCHORS)).round().astype(int)]
        anchor, direction, gap = (a.ravel() for a in np.indices((len(anchors), len(_DIRECTIONS), len(gaps))))
        distance, heading = np.asarray(gaps)[gap, None], _DIRECTIONS[direction]
        reach = distance / np.hypot(*heading.T)[:, None] + (width / 2, height / 2 - _SLACK)
        boxes = _boxes(anchors[anchor] + heading * reach, width, height)
        around = boxes + np.array([-12, -10, 12, 10])
        strangers = self._count(self._tally(*(part for part in self._parts if part is not own)), around)
        cost = distance[:, 0] + 12 * anchor / _ANCHORS + 0.3 * direction + np.minimum(strangers, 60) / 3
        return self._take(boxes, np.where(self._clear(self._tally(own), boxes + _LETTERS), cost, np.inf))

    def within(self, region: np.ndarray, others: np.ndarray, width: float, height: float) -> Box | None:
        """A box on the points of a `region`, as deep as can be, and on none of the `others`."""
        boxes = _boxes(region[:: len(region) // 1200 + 1], width, height)
        foreign = self._tally(others)
        depth = sum(self._clear(foreign, boxes + np.array([-m, -m, m, m])) for m in (0, 4, 10, 18, 30, 45))
        off_centre = np.hypot(*((boxes[:, :2] + boxes[:, 2:]) / 2 - region.mean(axis=0)).T)
        return self._take(boxes, np.where(depth, off_centre / 100 - depth, np.inf))

    def _take(self, boxes: np.ndarray, cost: np.ndarray) -> Box | None:
        free = self._clear(self._ink, boxes + _LETTERS) & np.isfinite(cost)
        for box in self.taken:
            least, most = (box.left - 8, box.top), (box.right + 8, box.bottom)
            free &= ~((boxes[:, :2] < most) & (boxes[:, 2:] > least)).all(axis=1)
        if not free.any():
            return None
        self.taken.append(Box(*boxes[np.where(free, cost.round(3), np.inf).argmin()].tolist()))
        return self.taken[-1]

    def _clear(self, tally: np.ndarray, boxes: np.ndarray) -> np.ndarray:
        left, top, right, bottom = self.area
        least, most = (left + 1, top - LINE / 2 + 2), (right + 2, bottom)
        fits = ((boxes[:, :2] >= least) & (boxes[:, 2:] <= most)).all(axis=1)
        return fits & (self._count(tally, boxes) == 0)

    def _cells(self, points: np.ndarray) -> np.ndarray:
        left, top, right, bottom = self.area
        across, down = points[:, 0].clip(left, right) - left, points[:, 1].clip(top, bottom) - top
        return (np.array([across, down]) / _CELL).astype(int)

    def _tally(self, *parts: np.ndarray) -> np.ndarray:
        """A summed-area table of the cells that hold a point, so that any box is counted in four look-ups."""
        marked = np.zeros(self._cells(np.array([self.area[2:]]))[:, 0] + 2, dtype=np.int32)
        for points in parts:
            marked[tuple(self._cells(points) + 1)] = 1
        return marked.cumsum(axis=0).cumsum(axis=1)

    def _count(self, tally: np.ndarray, boxes: np.ndarray) -> np.ndarray:
        (left, top), (right, bottom) = self._cells(boxes[:, :2]), self._cells(boxes[:, 2:]) + 1
        return tally[right, bottom] - tally[left, bottom] - tally[right, top] + tally[left, top]


def _boxes(centres: np.ndarray, width: float, height: float) -> np.ndarray:
    half = np.array([width, height]) / 2
    return np.hstack([centres - half, centres + half])
