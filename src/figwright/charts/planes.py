"""A plane of cells, tinted by the region that each belongs to."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from figwright.charts.boxes import Box
from figwright.charts.drawing import Drawing, Entry
from figwright.charts.marks import Mark, View
from figwright.charts.placement import Room
from figwright.charts.plots import Plot
from figwright.charts.scales import Axis, Scale, Values, as_axis, floats
from figwright.charts.sheet import Canvas, occupy
from figwright.charts.theme import Colour

REGION_TINT = 0.25


@dataclass(eq=False)
class _Region(Mark):
    """The cells of `mask`, whose edges lie at `x` and `y`."""

    mask: np.ndarray

    @property
    def label_colour(self) -> Colour:
        return "ink"  # a colour on its own tint falls short of 4.5:1

    def draw(self, view: View) -> None:
        rings = [view.pixels(self.x[ring[:, 1]], self.y[ring[:, 0]]) for ring in outlines(self.mask)]
        view.drawing.fill(rings, self.colour, REGION_TINT)

    def entry(self) -> Entry:
        return Entry(self.label, self.colour, "fill", REGION_TINT)

    def spot(self, room: Room, width: float, height: float, view: View) -> Box | None:
        left, top, right, bottom = view.area
        x, y = np.arange(left + 1, right, 4), np.arange(top + 1, bottom, 4)
        column, row = np.searchsorted(view.x(self.x), x), np.searchsorted(-view.y(self.y), -y)
        own = np.pad(self.mask, 1)[np.ix_(row, column)]
        points = np.stack(np.meshgrid(x, y), axis=-1)
        return room.within(points[own], points[~own], width, height) if own.any() else None


class _Plane(Plot):
    """A plot that is square, with no grid, and labelled inside."""

    def _height(self, width: float) -> float:
        return min(width - 56, 400)

    def _grid(self, drawing: Drawing, lines: list[Box]) -> None:
        pass

    def _labelled_ends(self, x: Scale, y: Scale) -> dict[Mark, float]:
        return {}

    def _area(self, left: float, right: float, height: float) -> Box:
        return Box(left, 0, min(right, left + height), height)


def plane(
    canvas: Canvas,
    cells: Values,
    regions: Mapping[Any, str],
    *,
    extent: tuple[float, float, float, float],
    x: Axis | str = "",
    y: Axis | str = "",
) -> Plot:
    """Tint and label the cells that hold each key of `regions`, in the series colours.

    `cells[row][column]` has its first row at the bottom, and fills `extent`: left, right, bottom, top.
    """
    grid = np.atleast_2d(cells)
    made = _Plane(replace(as_axis(x), limits=extent[:2]), replace(as_axis(y), limits=extent[2:]))
    across, up = _edges(made.x, grid.shape[1]), _edges(made.y, grid.shape[0])
    for index, (value, label) in enumerate(regions.items()):
        if (mask := grid == value).any():
            made.marks.append(_Region(across, up, label, index, mask))
    occupy(canvas, made.paint)
    return made


def _edges(axis: Axis, cells: int) -> np.ndarray:
    first, last = floats(axis.limits)
    return np.geomspace(first, last, cells + 1) if axis.log else np.linspace(first, last, cells + 1)


def outlines(mask: np.ndarray) -> list[np.ndarray]:
    """The boundary of the true cells, as rings of (row, column) corners. One shape leaves no seams."""
    padded = np.pad(mask, 1)
    onward = defaultdict(list)
    sides = [((0, 0), (0, 1)), ((0, 1), (1, 1)), ((1, 1), (1, 0)), ((1, 0), (0, 0))]
    neighbours = [padded[:-2, 1:-1], padded[1:-1, 2:], padded[2:, 1:-1], padded[1:-1, :-2]]
    for (start, end), neighbour in zip(sides, neighbours, strict=True):
        for cell in np.argwhere(mask & ~neighbour):
            onward[tuple(cell + start)].append(tuple(cell + end))
    rings = []
    for first in list(onward):
        ring = [first]
        while onward[ring[-1]]:
            ring.append(onward[ring[-1]].pop())
        if len(ring) > 1:
            steps = np.diff(ring, axis=0)
            rings.append(np.array(ring[:-1])[(steps != np.roll(steps, 1, axis=0)).any(axis=1)])
    return rings
