"""The things that a plot holds. Each draws itself and reports where its ink is."""

from dataclasses import dataclass, field

import numpy as np

from figwright.charts.boxes import Box
from figwright.charts.drawing import Drawing, Entry
from figwright.charts.placement import Room, along, inside
from figwright.charts.scales import Scale
from figwright.charts.theme import Colour

BAND_TINT = 0.1
_RIM = np.array([(0, 0), (-3, 0), (3, 0), (0, -3), (0, 3)])


@dataclass
class View:
    """A plotting area with its scales."""

    drawing: Drawing
    area: Box
    x: Scale
    y: Scale

    def pixels(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        return np.column_stack([self.x(x), self.y(y)])

    def clip(self, points: np.ndarray) -> Box | None:
        """The area, if any of the points lies outside it."""
        return self.area if len(inside(points, self.area)) < np.isfinite(points).all(axis=1).sum() else None


@dataclass(eq=False)
class Mark:
    x: np.ndarray
    y: np.ndarray
    label: str
    colour: Colour
    ink: np.ndarray = field(init=False, default_factory=lambda: np.empty((0, 2)))
    """Pixels that labels keep off, once it is drawn."""

    @property
    def label_colour(self) -> Colour:
        return self.colour

    def draw(self, view: View) -> None:
        raise NotImplementedError

    def entry(self) -> Entry:
        """How a key shows it, where its label finds no room in the plot."""
        return Entry(self.label, self.colour, "dot")

    def end(self, x: Scale, y: Scale) -> tuple[float, float] | None:
        """Where it ends, if it is the sort of mark to be labelled there."""
        return None

    def spot(self, room: Room, width: float, height: float, view: View) -> Box | None:
        """A place for its label inside the plot."""
        return room.beside(self.ink, width, height, (5, 8, 12))


@dataclass(eq=False)
class Line(Mark):
    dash: str = "solid"
    markers: bool = False
    width: float = 2
    opacity: float = 1

    def draw(self, view: View) -> None:
        points = view.pixels(self.x, self.y)
        view.drawing.stroke(points, self.colour, self.width, self.dash, self.opacity, view.clip(points))
        shown = np.isfinite(points).all(axis=1)
        alone = shown & ~np.append(shown[1:], False) & ~np.append(False, shown[:-1])
        last = shown & (shown.cumsum() == shown.sum()) & bool(self.label) & (self.width >= 2)
        dots = inside(points[alone | last | self.markers], view.area)
        view.drawing.dots(dots, self.colour, opacity=self.opacity)
        self.ink = np.concatenate([_discs(dots), along(points, view.area)])

    def entry(self) -> Entry:
        return Entry(self.label, self.colour, self.dash)

    def end(self, x: Scale, y: Scale) -> tuple[float, float] | None:
        return _rightmost(x(self.x), y(self.y))


@dataclass(eq=False)
class Rule(Line):
    """A line right across the plot: `x` or `y` holds its one value, and the other is empty."""

    def draw(self, view: View) -> None:
        left, top, right, bottom = view.area
        level = [(x, y) for y in view.y(self.y) for x in (left, right)]
        upright = [(x, y) for x in view.x(self.x) for y in (bottom, top)]
        points = inside(np.array(level + upright), view.area)
        view.drawing.stroke(points, self.colour, self.width, self.dash)
        self.ink = along(points, view.area)

    def end(self, x: Scale, y: Scale) -> tuple[float, float] | None:
        return (x.end, y(self.y)[0]) if self.y.size else None


@dataclass(eq=False)
class Points(Mark):
    hollow: bool = False

    def draw(self, view: View) -> None:
        points = inside(view.pixels(self.x, self.y), view.area)
        size, opacity = (9, 1.0) if self.hollow else (6, 1.0) if len(points) <= 60 else (4, 0.6)
        view.drawing.dots(points, self.colour, size, opacity, self.hollow)
        self.ink = _discs(points[points[:, 0].argsort(kind="stable")])

    def entry(self) -> Entry:
        return Entry(self.label, self.colour, "ring" if self.hollow else "dot")

    def end(self, x: Scale, y: Scale) -> tuple[float, float] | None:
        """Points in order of x are a series; others are a cloud, which has no end."""
        in_order = len(self.x) > 2 and (np.diff(self.x) > 0).all()
        return _rightmost(x(self.x), y(self.y)) if in_order else None


@dataclass(eq=False)
class Note(Mark):
    """Words about one point, joined to it by a thin line if they cannot be next to it."""

    def draw(self, view: View) -> None:
        point = inside(view.pixels(self.x, self.y), view.area)
        view.drawing.dots(point, self.colour, 5)
        self.ink = _discs(point)

    def spot(self, room: Room, width: float, height: float, view: View) -> Box | None:
        box = room.beside(self.ink[:1], width, height, (7, 10, 14, 20, 28, 38, 50, 65))
        if box:
            nearest = self.ink[0].clip((box.left - 2, box.top + 2), (box.right + 2, box.bottom - 2))
            if np.hypot(*(nearest - self.ink[0])) > 13:
                view.drawing.stroke([self.ink[0], nearest], self.colour, 0.6)
        return box


@dataclass(eq=False)
class Band(Mark):
    """A tint between two curves, the rows of `y`."""

    def draw(self, view: View) -> None:
        x, (low, high) = self._pixels(view)
        shown = np.isfinite(x + low + high)
        upper, lower = np.column_stack([x, high])[shown], np.column_stack([x, low])[shown]
        outline = np.concatenate([upper, lower[::-1]])
        view.drawing.fill([outline], self.colour, BAND_TINT, view.clip(outline))
        self.middle, self.edge = along((upper + lower) / 2, view.area), along(outline, view.area)

    def entry(self) -> Entry:
        return Entry(self.label, self.colour, "fill", BAND_TINT)

    def spot(self, room: Room, width: float, height: float, view: View) -> Box | None:
        deep = room.within(self.middle, self.edge, width, height) if len(self.middle) else None
        return deep or room.beside(self.edge, width, height, (4, 7))

    def _pixels(self, view: View) -> tuple[np.ndarray, np.ndarray]:
        return view.x(self.x), view.y(self.y)


class Span(Band):
    """A band right across the plot, in whichever direction has no values."""

    def _pixels(self, view: View) -> tuple[np.ndarray, np.ndarray]:
        left, top, right, bottom = view.area
        if self.x.size:
            return view.x(self.x), np.array([[bottom, bottom], [top, top]])
        return np.array([left, right]), view.y(self.y)


def _rightmost(x: np.ndarray, y: np.ndarray) -> tuple[float, float] | None:
    shown = np.isfinite(x + y)
    return max(zip(x[shown].tolist(), y[shown].tolist(), strict=True), default=None)


def _discs(centres: np.ndarray) -> np.ndarray:
    return (centres[:, None] + _RIM).reshape(-1, 2)
