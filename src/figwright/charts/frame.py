"""Axis lines, ticks, grid lines and titles around a plotting area."""

from typing import Protocol

from figwright.charts import lettering
from figwright.charts.boxes import Box
from figwright.charts.drawing import MARGIN, Drawing
from figwright.charts.scales import Axis

_TICK = 3


class Ticked(Protocol):
    """The part of a scale that a frame is drawn from."""

    axis: Axis
    start: float
    end: float

    def ticks(self, *, level: bool) -> list[tuple[float, str]]: ...

    def spine(self) -> list[tuple[float, float]]: ...


def label_room(scale: Ticked) -> float:
    """The margin that an upright axis needs for its labels."""
    return max(lettering.widest(label for _, label in scale.ticks(level=False)) + 7 + MARGIN, 30)


def overhang(scale: Ticked) -> float:
    """How far the label of a tick at the end of a level axis may stick out."""
    scale.start, scale.end = 0, 600
    return max(lettering.widest(label for _, label in scale.ticks(level=True)) / 2 + 2, 2 * MARGIN)


def level_axis(drawing: Drawing, scale: Ticked, area: Box) -> list[Box]:
    """Draw the axis under the area. Returns its grid lines."""
    ticks, y = scale.ticks(level=True), area.bottom
    # At the corner, the first label gives way to the lowest of an upright axis.
    clear = max((w.right + 1 for w in drawing.words if w.bottom > y + 5 and w.right <= area.left), default=0)
    for x, label in ticks:
        reach = lettering.width(label) / 2
        if (x := max(x, clear + reach)) <= drawing.width - reach:
            drawing.text(x, y + 15, label, align="center")
            clear = x + reach + 2
    spine = [Box(start, y, end, y) for start, end in scale.spine()]
    spine[0] = spine[0]._replace(left=area.left)
    spine[-1] = spine[-1]._replace(right=area.right)
    drawing.rules([*spine, *(Box(x, y, x, y + _TICK) for x, _ in ticks)], "muted", 0.6)
    drawing.bottom = max(drawing.bottom, y + 2 * _TICK)
    drawing.footing(scale.axis.title, (area.left + area.right) / 2)
    return [Box(x, area.top, x, y) for x, _ in ticks]


def upright_axis(drawing: Drawing, scale: Ticked, area: Box) -> list[Box]:
    """Draw the axis left of the area, with its title level above it. Returns its grid lines."""
    ticks, x = scale.ticks(level=False), area.left
    for y, label in ticks:
        drawing.text(x - 7, y, label, align="right")
    spine = [Box(x, end, x, start) for start, end in scale.spine()]
    spine[0] = spine[0]._replace(bottom=area.bottom)
    drawing.rules([*spine, *(Box(x - _TICK, y, x, y) for y, _ in ticks)], "muted", 0.6)
    drawing.top = min(drawing.top, area.top - lettering.LINE / 2)
    drawing.heading(scale.axis.title)
    return [Box(x, y, area.right, y) for y, _ in ticks if y < area.bottom - 1]
