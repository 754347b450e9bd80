"""A grid of cells with named rows and columns, which heat maps and tables are drawn on."""

from collections.abc import Iterable, Sequence

import numpy as np

from figwright.charts import lettering
from figwright.charts.boxes import Box
from figwright.charts.drawing import MARGIN, Drawing
from figwright.charts.lettering import LINE, SIZE
from figwright.charts.scales import spaced
from figwright.charts.theme import Colour

LARGEST_SQUARE = 48
_ROWS_ALL_NAMED = 16
_TEXT_SIZES = (SIZE, 12, 11)


class Grid:
    """Labelled rows and columns, the first row at the top."""

    def __init__(
        self,
        shape: tuple[int, ...],
        rows: Iterable[object] | None,
        columns: Iterable[object] | None,
        x: str = "",
        y: str = "",
    ) -> None:
        if len(shape) != 2 or 0 in shape:
            raise ValueError(f"a grid needs rows and columns of cells, not the shape {shape}")
        self.rows, self.columns, self.x, self.y = _names(rows, shape[0]), _names(columns, shape[1]), x, y
        if (named := (len(self.rows), len(self.columns))) != shape:
            raise ValueError(
                f"there are names for {named[0]}×{named[1]} cells, but {shape[0]}×{shape[1]} cells"
            )

    def lay_out(
        self, drawing: Drawing, widest_cell: float, text: Sequence[Sequence[str]] | None = None
    ) -> Box:
        """Draw the labels and return the area of the cells, square if they can be, or as high as `text`."""
        room = max(0.34 * drawing.width, drawing.width - widest_cell * len(self.columns) - 4 * MARGIN)
        names = [lettering.wrap(row, room) for row in self.rows]
        left = round(lettering.widest(line for name in names for line in name)) + 7 + MARGIN
        width = min(widest_cell, (drawing.width - left - MARGIN) / len(self.columns))
        least = LINE * max(map(len, names))
        if text is not None:
            cells = [words for row in text for words in row]
            lines = max(min(len(lettering.wrap(words, width - 3)), len(words.split()), 3) for words in cells)
            height = max(least, LINE * lines) + 8.0
        elif len(names) <= _ROWS_ALL_NAMED:
            height = max(min(width, LARGEST_SQUARE), least)
        else:
            height = min(max(width * len(names), 120), 480) / len(names)
        area = Box(left, 0, left + width * len(self.columns), height * len(names))
        # Scaled so that a name of several lines counts as one line high.
        for _, row in spaced([(n * height * LINE / least, str(n)) for n in range(len(names))], level=False):
            drawing.text(left - 7, (int(row) + 0.5) * height, names[int(row)], align="right")
        drawing.right, drawing.bottom = area.right + MARGIN, max(drawing.bottom, area.bottom)
        self._head_columns(drawing, area, width)
        return area

    def _head_columns(self, drawing: Drawing, area: Box, width: float) -> None:
        heads = [(area.left + (n + 0.5) * width, column) for n, column in enumerate(self.columns)]
        base = min(drawing.top, -2)
        if lettering.widest(word for column in self.columns for word in column.split()) <= width - 4:
            for x, column in heads:
                lines = lettering.wrap(column, width - 4)
                drawing.text(x, base - len(lines) * LINE / 2, lines, align="center")
        elif max(map(len, self.columns)) <= 4:
            for x, column in spaced(heads, level=True):
                if x + lettering.width(column) / 2 <= drawing.width:
                    drawing.text(x, base - LINE / 2, column, align="center")
        else:
            for x, column in spaced(heads, level=False):
                drawing.upright_text(min(x, drawing.width - LINE / 2), base - 3, column)
        drawing.heading(", ".join(f"{title} {way}" for title, way in ((self.y, "↓"), (self.x, "→")) if title))


def _names(given: Iterable[object] | None, count: int) -> list[str]:
    return [str(name) for name in (range(1, count + 1) if given is None else given)]


def _cell(area: Box, shape: Sequence[int], row: int, column: int) -> Box:
    width, height = (area.right - area.left) / shape[1], area.bottom / shape[0]
    left, top = area.left + column * width, row * height
    return Box(left + 0.5, top + 0.5, left + width - 0.5, top + height - 0.5)


def tint(drawing: Drawing, area: Box, mask: np.ndarray, colour: Colour, opacity: float) -> None:
    drawing.fill([_cell(area, mask.shape, *cell).corners for cell in np.argwhere(mask)], colour, opacity)


def write(drawing: Drawing, area: Box, text: Sequence[Sequence[str]]) -> bool:
    """Write in the cells at the largest size that fits them all, and say whether one does."""
    shape = len(text), len(text[0])
    first = _cell(area, shape, 0, 0)
    room = first.right - first.left - 2
    for size in _TEXT_SIZES:
        if lettering.widest((word for row in text for words in row for word in words.split()), size) > room:
            continue
        lines = {cell: lettering.wrap(text[cell[0]][cell[1]], room, size) for cell in np.ndindex(shape)}
        if max(map(len, lines.values())) * LINE * size / SIZE <= first.bottom - first.top + 1:
            for cell, words in lines.items():
                left, top, right, bottom = _cell(area, shape, *cell)
                drawing.text((left + right) / 2, (top + bottom) / 2, words, "ink", "center", size)
            return True
    return False
