"""Charts with two numeric axes: lines and points, with their references, bands, rules and notes."""

from collections.abc import Mapping
from typing import Self

import numpy as np

from figwright.charts import frame, lettering
from figwright.charts.boxes import Box
from figwright.charts.drawing import MARGIN, Drawing, Margins
from figwright.charts.lettering import LINE
from figwright.charts.marks import Band, Line, Mark, Note, Points, Rule, Span, View
from figwright.charts.placement import Room, stack
from figwright.charts.scales import Axis, Scale, Values, as_axis, floats
from figwright.charts.sheet import NARROW, Canvas, occupy, plot_height
from figwright.charts.theme import Colour, series_dash
from figwright.palette import SERIES

_END_LABEL_ROOM = 160
_NOTHING = np.empty(0)


class Plot:
    """Two axes and the marks on them. Each method adds a mark and returns the plot."""

    def __init__(self, x: Axis, y: Axis, height: float | None = None, sort: bool = False) -> None:
        self.x, self.y, self.height, self.sort = x, y, height, sort
        self.marks: list[Mark] = []
        self._series = 0

    def line(
        self,
        x: Values,
        y: Values,
        label: str = "",
        *,
        colour: Colour | None = None,
        dash: str | None = None,
        markers: bool = False,
        faint: bool = False,
    ) -> Self:
        """A series. Without a colour it takes the next, and that one's dash. Faint suits one run of many."""
        dash = dash or (series_dash(self._series) if colour is None else "solid")
        width, opacity = (1, 0.4) if faint else (2, 1.0)
        return self._add(
            Line(*self._pair(x, y), str(label), self._colour(colour), dash, markers, width, opacity)
        )

    def reference(
        self, x: Values, y: Values, label: str = "", *, colour: Colour = "muted", dash: str = "dashed"
    ) -> Self:
        """A thin line for a closed form or a bound."""
        return self._add(Line(*self._pair(x, y), label, colour, dash, width=1.2))

    def points(
        self, x: Values, y: Values, label: str = "", *, colour: Colour | None = None, hollow: bool = False
    ) -> Self:
        """Dots, or rings that can sit around another series' dots."""
        return self._add(Points(*self._pair(x, y), str(label), self._colour(colour), hollow))

    def band(self, x: Values, low: Values, high: Values, label: str = "", *, colour: Colour = 0) -> Self:
        """A tint between two curves."""
        (across, lower), (_, upper) = self._pair(x, low), self._pair(x, high)
        return self._add(Band(across, np.array([lower, upper]), label, colour))

    def span(self, *, x: Values = None, y: Values = None, label: str = "", colour: Colour = "muted") -> Self:
        """A tint right across the plot, between two values of `x` or of `y`."""
        across, up = _either(x, y)
        return self._add(Span(across, np.column_stack([up, up]), label, colour))

    def rule(
        self, *, x: float | None = None, y: float | None = None, label: str = "", colour: Colour = "muted"
    ) -> Self:
        """A thin line right across the plot, at a value of `x` or of `y`."""
        return self._add(Rule(*_either(x, y), label, colour, "dotted", width=1.2))

    def note(self, x: float, y: float, text: str, *, colour: Colour = "ink") -> Self:
        """A dot with words beside it."""
        return self._add(Note(*self._pair(x, y), text, colour))

    def _pair(self, x: Values, y: Values) -> tuple[np.ndarray, np.ndarray]:
        across, up = floats(x), floats(y)
        if across.ndim > 1 or up.ndim > 1 or len(up) not in (1, len(across)):
            raise ValueError(
                f"x and y must be lists of one length, not of shapes {across.shape} and {up.shape}"
            )
        order = across.argsort(kind="stable") if self.sort else slice(None)
        return across[order], np.broadcast_to(up, across.shape)[order]

    def _add(self, mark: Mark) -> Self:
        self.marks.append(mark)
        return self

    def _colour(self, colour: Colour | None) -> Colour:
        if colour is not None:
            return colour
        self._series += 1
        return self._series - 1

    def paint(self, drawing: Drawing) -> None:
        x, y, ends, margins = self._fit(drawing.width)
        left, right, inset = map(round, margins.joined(drawing.margins))
        view = View(drawing, self._area(left, drawing.width - right, self._height(drawing.width)), x, y)
        x.start, x.end = view.area.left + inset, view.area.right
        for mark in self.marks:
            mark.draw(view)
        _label_ends(view, ends)
        unplaced = _label_inside(view, self.marks, [m for m in self.marks if m.label and m not in ends])
        self._grid(drawing, frame.upright_axis(drawing, y, view.area))
        frame.level_axis(drawing, x, view.area)
        drawing.right = view.area.right + right
        drawing.key([mark.entry() for mark in unplaced])

    def margins(self, width: float) -> Margins:
        return self._fit(width)[-1]

    def _fit(self, width: float) -> tuple[Scale, Scale, dict[Mark, float], Margins]:
        """The scales, the marks to label at their ends, and the margins that all their labels need."""
        x = Scale(self.x, (mark.x for mark in self.marks), snug=True)
        y = Scale(self.y, (mark.y for mark in self.marks))
        # Unless the axis starts at zero or where it was told to, keep the lowest marks off the x axis.
        y.start, y.end = self._height(width) - 8 * (y.low != 0 and self.y.limits[0] is None), 0
        ends = self._labelled_ends(x, y) if width >= NARROW else {}
        right = (
            lettering.widest(line for mark in ends for line in _end_lines(mark)) + 14 + MARGIN if ends else 0
        )
        overhang = frame.overhang(x)
        inset = 10 * any(isinstance(mark, Points) for mark in self.marks)
        return x, y, ends, Margins(max(frame.label_room(y), overhang), max(right, overhang), inset)

    def _height(self, width: float) -> float:
        return self.height or plot_height(width)

    def _grid(self, drawing: Drawing, lines: list[Box]) -> None:
        drawing.rules(lines, "grid", 0.8)

    def _labelled_ends(self, x: Scale, y: Scale) -> dict[Mark, float]:
        """The heights of the marks that reach the right edge, if there is room to label them all there."""
        ends = {mark: mark.end(x, y) for mark in self.marks if mark.label}
        heights = {
            m: end[1] for m, end in ends.items() if end and end[0] > 0.96 and -1 < end[1] < y.start + 1
        }
        fits = sum(len(_end_lines(mark)) for mark in heights) * LINE <= y.start + LINE / 2
        return heights if fits else {}

    def _area(self, left: float, right: float, height: float) -> Box:
        return Box(left, 0, right, height)


def plot(
    canvas: Canvas, *, x: Axis | str = "", y: Axis | str = "", height: float | None = None, sort: bool = False
) -> Plot:
    """Empty axes, to add marks to. `height` is that of the area inside them, in pixels.

    With `sort`, lines and bands run from left to right, in whatever order their values come.
    """
    made = Plot(as_axis(x), as_axis(y), height, sort)
    occupy(canvas, made.paint).margins = made.margins
    return made


def lines(
    canvas: Canvas,
    along: Values,
    series: Mapping[str, Values],
    *,
    x: Axis | str = "",
    y: Axis | str = "",
    markers: bool = False,
    sort: bool = False,
) -> Plot:
    """A labelled line for each series, all along the same values of x."""
    made = plot(canvas, x=x, y=y, sort=sort)
    for label, values in series.items():
        made.line(along, values, label, markers=markers)
    return made


def scatter(
    canvas: Canvas, series: Mapping[str, tuple[Values, Values]], *, x: Axis | str = "", y: Axis | str = ""
) -> Plot:
    """Labelled clouds of points, each given as its x values and its y values."""
    made = plot(canvas, x=x, y=y)
    for label, (across, up) in series.items():
        made.points(across, up, label)
    return made


def _either(x: Values, y: Values) -> tuple[np.ndarray, np.ndarray]:
    if (x is None) == (y is None):
        raise ValueError("give either x or y")
    return (_NOTHING, floats(y)) if x is None else (floats(x), _NOTHING)


def _end_lines(mark: Mark) -> list[str]:
    return lettering.wrap(mark.label, _END_LABEL_ROOM)


def _label_ends(view: View, ends: Mapping[Mark, float]) -> None:
    heights = [len(_end_lines(mark)) * LINE for mark in ends]
    centres = stack(list(ends.values()), heights, -LINE / 2, view.area.bottom + MARGIN)
    edge = view.area.right
    for (mark, end), centre in zip(ends.items(), centres, strict=True):
        view.drawing.text(edge + 14, centre, _end_lines(mark), mark.colour)
        if abs(centre - end) > 6:
            view.drawing.stroke([(edge + 4, end), (edge + 11, centre)], mark.colour, 0.6)


def _label_inside(view: View, marks: list[Mark], labelled: list[Mark]) -> list[Mark]:
    """Label marks where they lie, the shortest first as it has least choice. Returns those left over."""
    series = [mark for mark in labelled if type(mark) is Line]
    # Once colours repeat, a label among the lines could belong to either of two.
    inside = [mark for mark in labelled if mark not in series] if len(series) > len(SERIES) else labelled
    if inside:
        room = Room(view.area, [mark.ink for mark in marks])
        inside = [m for m in sorted(inside, key=lambda mark: len(mark.ink)) if _label(view, room, m)]
    return [mark for mark in labelled if mark not in inside and (len(mark.ink) or type(mark) is not Rule)]


def _label(view: View, room: Room, mark: Mark) -> bool:
    for most in (220, 0.7 * lettering.width(mark.label)):
        lines = lettering.wrap(mark.label, max(min(most, 220), lettering.widest(mark.label.split())))
        if box := mark.spot(room, lettering.widest(lines), len(lines) * LINE, view):
            view.drawing.text(box.left, (box.top + box.bottom) / 2, lines, mark.label_colour)
            return True
    return False
