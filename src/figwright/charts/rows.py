"""Charts with a named row for each case and one numeric axis: bars, and strips of dots."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from figwright.charts import frame, lettering
from figwright.charts.boxes import Box
from figwright.charts.drawing import MARGIN, Drawing, Entry
from figwright.charts.lettering import LINE
from figwright.charts.scales import Axis, Scale, Values, as_axis, floats
from figwright.charts.sheet import Canvas, occupy
from figwright.charts.theme import Colour

_ROW_GAP = 10
_MOST_DOTS = 60


@dataclass
class _Item:
    """One bar or strip."""

    values: np.ndarray
    colour: Colour
    note: str


class Rows:
    """Rows of bars or strips. Each method adds to the chart and returns it."""

    def __init__(
        self, labels: Iterable[object], series: Mapping[str, list[_Item]], axis: Axis, *, filled: bool
    ) -> None:
        self.labels, self.series, self.axis, self.filled = [str(x) for x in labels], series, axis, filled
        self._rules: list[tuple[float, Entry]] = []
        self._marks: list[tuple[np.ndarray, Entry]] = []
        for items in series.values():
            self._check(items)

    def rule(self, value: float, label: str = "", *, colour: Colour = "muted") -> Self:
        """A thin line down all the rows."""
        self._rules.append((value, Entry(label, colour, "dotted")))
        return self

    def marks(self, values: Values, label: str = "", *, colour: Colour = "ink") -> Self:
        """A tick in each row at a value to compare it with, such as a closed form; None for no tick."""
        self._check(floats(values))
        self._marks.append((floats(values), Entry(label, colour, "tick")))
        return self

    def _check(self, column: Sequence[object] | np.ndarray) -> None:
        if len(column) != len(self.labels):
            raise ValueError(f"there are {len(self.labels)} labels but {len(column)} values")

    def paint(self, drawing: Drawing) -> None:
        scale = self._scale()
        column, overhang = self._label_column(drawing.width), frame.overhang(scale)
        notes = [line for items in self.series.values() for i in items for line in _note(i, drawing)]
        scale.start = round(max(column + 10 + MARGIN if column else 0, overhang))
        scale.end = round(drawing.width - max(overhang, lettering.widest(notes) + 9 + MARGIN))
        y = 0.0
        for row in range(len(self.labels)):
            y = self._paint_row(drawing, scale, row, y + _ROW_GAP / 2, column) + _ROW_GAP / 2
        area = Box(scale.start, 0, scale.end, y)
        drawing.rules(frame.level_axis(drawing, scale, area), "grid", 0.8)
        unplaced = [entry for value, entry in self._rules if not _rule(drawing, scale(value)[0], y, entry)]
        sample = "fill" if self.filled else "dot"
        named = [Entry(name, items[0].colour, sample) for name, items in self.series.items() if items]
        drawing.key([entry for entry in [*named, *(e for _, e in self._marks), *unplaced] if entry.label])

    def _scale(self) -> Scale:
        values = [item.values for items in self.series.values() for item in items]
        values += [floats(value) for value, _ in (*self._rules, *self._marks)]
        if self.filled and self.axis.log:
            # A bar needs a length, so the axis starts below the least value; zero has no bar.
            values = [part[part > 0] for part in values]
            values += [10 ** np.ceil(np.log10(part) - 1.3) for part in values]
        elif self.filled:
            values.append(floats(0))
        return Scale(self.axis, values, snug=self.filled)

    def _label_column(self, width: float) -> float:
        """The width of the labels left of the rows, or zero if they are so long that they go above."""
        room = 0.33 * width
        wrapped = [lettering.wrap(label, room) for label in self.labels]
        # A bar starts under its label, but dots far from theirs could belong to either row.
        most = 1 if self.filled else 2
        fits = all(
            len(lines) <= max(most, len(label.splitlines()))
            for lines, label in zip(wrapped, self.labels, strict=True)
        )
        whole_words = lettering.widest(word for label in self.labels for word in label.split()) <= room
        return lettering.widest(line for lines in wrapped for line in lines) if fits and whole_words else 0

    def _paint_row(self, drawing: Drawing, scale: Scale, row: int, top: float, column: float) -> float:
        """Returns where the row ends."""
        items = [items[row] for items in self.series.values()]
        heights = [max(1, len(_note(item, drawing))) * LINE for item in items]
        lines = lettering.wrap(self.labels[row], column or drawing.width - 2 * MARGIN)
        if column:
            height = max(sum(heights), len(lines) * LINE)
            drawing.text(column + MARGIN, top + height / 2, lines, "ink", "right")
            bottom, top = top + height, top + (height - sum(heights)) / 2
        else:
            drawing.text(MARGIN, top + len(lines) * LINE / 2, lines, "ink")
            top += len(lines) * LINE
            bottom = top + sum(heights)
        ticks = [
            (x, entry) for values, entry in self._marks if np.isfinite(x := _place(scale, values[row])[0])
        ]
        for item, middle in zip(items, top + np.cumsum(heights) - np.divide(heights, 2), strict=True):
            end = (_bar if self.filled else _strip)(drawing, scale, item, middle)
            drawing.text(max([end, *(x for x, _ in ticks)]) + 7, middle, _note(item, drawing), item.colour)
        for x, entry in ticks:
            drawing.stroke([(x, top), (x, top + sum(heights))], entry.colour)
        return bottom


def bars(
    canvas: Canvas,
    labels: Iterable[object],
    values: Values | Mapping[str, Values],
    *,
    x: Axis | str = "",
    notes: Sequence[str] | Mapping[str, Sequence[str]] | None = None,
    colours: Sequence[Colour] | None = None,
) -> Rows:
    """A bar for each label, or a group of bars if `values` maps the names of series to their values.

    `notes`, shaped like `values`, replace the numbers at the bars' ends. `colours` go by series, if
    there are named series, and otherwise by row.
    """
    axis = as_axis(x)
    if notes is None:
        notes = {name: [axis.spell(v) for v in floats(column)] for name, column in _named(values).items()}
    made = Rows(labels, _items(values, notes, colours), axis, filled=True)
    occupy(canvas, made.paint)
    return made


def strips(
    canvas: Canvas,
    labels: Iterable[object],
    samples: Values | Mapping[str, Values],
    *,
    x: Axis | str = "",
    notes: Sequence[str] | Mapping[str, Sequence[str]] | None = None,
    colours: Sequence[Colour] | None = None,
) -> Rows:
    """Like `bars`, with a sample in place of each value: its dots, its range and a tick at its median.

    A large sample is shown by evenly spaced quantiles, and a single value by a dot.
    """
    made = Rows(labels, _items(samples, notes or {}, colours), as_axis(x), filled=False)
    occupy(canvas, made.paint)
    return made


def _named(columns: Any) -> Mapping[str, Any]:
    return columns if isinstance(columns, Mapping) else {"": columns}


def _items(values: Any, notes: Any, colours: Sequence[Colour] | None) -> dict[str, list[_Item]]:
    series = {}
    for index, (name, column) in enumerate(_named(values).items()):
        words = _named(notes).get(name, [""] * len(column))
        items = [_Item(floats(value), index, str(note)) for value, note in zip(column, words, strict=True)]
        if colours is not None:
            items = [replace(item, colour=colours[index if name else n]) for n, item in enumerate(items)]
        series[str(name)] = items
    return series


def _note(item: _Item, drawing: Drawing) -> list[str]:
    return lettering.wrap(item.note, 0.36 * drawing.width)


def _place(scale: Scale, values: Values) -> np.ndarray:
    return scale(values).clip(scale.start, scale.end)


def _bar(drawing: Drawing, scale: Scale, item: _Item, y: float) -> float:
    """Returns the right end of what it drew, as `_strip` does."""
    base = scale.start if scale.axis.log else _place(scale, 0)[0]
    tip = np.nan_to_num(_place(scale, item.values)[0], nan=base)
    drawing.fill([Box(base, y - 7, tip, y + 7).corners], item.colour)
    return max(base, tip)


def _strip(drawing: Drawing, scale: Scale, item: _Item, y: float) -> float:
    x = np.sort(_place(scale, item.values))
    x = x[np.isfinite(x)]
    drawing.rules([Box(scale.start, y, min(x, default=scale.start), y)], "grid", 0.8)
    if len(x) < 2:
        drawing.dots([(place, y) for place in x], item.colour, 8)
        return max(x + 2, default=scale.start)
    shown = x[np.linspace(0, len(x) - 1, min(len(x), _MOST_DOTS)).round().astype(int)]
    # Steps of the golden ratio spread neighbours evenly, with no random numbers.
    lift = ((np.arange(len(shown)) * 0.618 + 0.5) % 1 - 0.5) * 10 * (len(x) > 3)
    drawing.fill([Box(x[0], y - 7, x[-1], y + 7).corners], item.colour, 0.12)
    drawing.dots(np.column_stack([shown, y + lift]), item.colour, 5, 0.65)
    drawing.stroke([(np.median(x), y - 9), (np.median(x), y + 9)], item.colour)
    return x[-1]


def _rule(drawing: Drawing, x: float, bottom: float, entry: Entry) -> bool:
    """Draw a rule with its label on top, and say whether there was room for the label."""
    if not 0 <= x <= drawing.width:
        return False
    width = lettering.width(entry.label)
    left = min(max(x - width / 2, MARGIN), drawing.width - MARGIN - width)
    clash = any(w.top < 0 and w.left - 8 < left + width and left < w.right + 8 for w in drawing.words)
    drawing.rules([Box(x, 0, x, bottom)], entry.colour, 1.2, entry.sample, zorder=2)
    if fits := left >= MARGIN and not clash:
        drawing.text(left, -LINE / 2, entry.label, entry.colour)
    return fits
