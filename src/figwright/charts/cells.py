"""Grids of cells: a matrix shaded by size, and a table tinted by verdict."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from matplotlib.colors import to_rgb

from figwright.charts import lettering
from figwright.charts.drawing import MARGIN, Box, Drawing, Entry
from figwright.charts.lettering import LINE, SIZE, number
from figwright.charts.scales import Axis, Scale, Values, as_axis, spaced
from figwright.charts.sheet import Canvas, occupy
from figwright.charts.theme import Colour, paint
from figwright.palette import DARK, LIGHT

_SHADES = 16
_TINT = 0.22
DARKEST_UNDER_TEXT = 0.38
_MOST_SHAPES = 600
_ROWS_ALL_NAMED = 16
_LARGEST_SQUARE = 48
_TEXT_SIZES = (SIZE, 12, 11)


@dataclass
class _Grid:
    """Labelled rows and columns, the first row at the top."""

    rows: list[str]
    columns: list[str]
    x: str
    y: str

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
            height = max(min(width, _LARGEST_SQUARE), least)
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


def heat(
    canvas: Canvas,
    values: Values,
    *,
    rows: Iterable[object] | None = None,
    columns: Iterable[object] | None = None,
    x: str = "",
    y: str = "",
    shade: Axis | str = "",
    text: bool | Sequence[Sequence[str]] = False,
    colour: Colour = 0,
) -> None:
    """A matrix shaded by the size of its entries, negative ones in orange, with a key to the shades.

    Rows and columns are numbered from 1 unless named. `text` is true for the values, or is the words
    for each cell; it is left out where the cells are too small for it.
    """
    matrix = np.atleast_2d(np.asarray(values, dtype=float))
    if text is True:
        text = [[number(value, 2) if np.isfinite(value) else "" for value in row] for row in matrix]
    grid = _grid(matrix.shape, rows, columns, x, y)
    occupy(canvas, partial(_paint_heat, grid, matrix, as_axis(shade), text or None, colour))


def table(
    canvas: Canvas,
    cells: Sequence[Sequence[object]],
    *,
    rows: Iterable[object],
    columns: Iterable[object],
    x: str = "",
    y: str = "",
    colours: Mapping[str, Colour] | None = None,
    text: Sequence[Sequence[str]] | None = None,
) -> None:
    """A table of words, in which `colours` tints the cells that hold certain ones. None is an empty cell.

    With `text`, the cells show that instead. A key explains the tints when the words are not shown.
    """
    words = np.array([["" if cell is None else str(cell) for cell in row] for row in cells], dtype=str)
    occupy(canvas, partial(_paint_table, _grid(words.shape, rows, columns, x, y), words, colours or {}, text))


def _grid(
    shape: tuple[int, ...], rows: Iterable[object] | None, columns: Iterable[object] | None, x: str, y: str
) -> _Grid:
    if len(shape) != 2 or 0 in shape:
        raise ValueError(f"a grid needs rows and columns of cells, not the shape {shape}")
    down, across = (
        [str(name) for name in (range(1, count + 1) if names is None else names)]
        for names, count in zip((rows, columns), shape, strict=True)
    )
    if (len(down), len(across)) != shape:
        raise ValueError(
            f"there are names for {len(down)}×{len(across)} cells, but {shape[0]}×{shape[1]} cells"
        )
    return _Grid(down, across, x, y)


def _paint_heat(
    grid: _Grid,
    matrix: np.ndarray,
    axis: Axis,
    text: Sequence[Sequence[str]] | None,
    colour: Colour,
    drawing: Drawing,
) -> None:
    headings = [word for column in grid.columns for word in column.split()] if text else []
    need = lettering.widest([*headings, *(word for row in text or [] for word in row)]) + 10
    area = grid.lay_out(drawing, max(need, min(_LARGEST_SQUARE, 420 / min(matrix.shape))))
    written = text is not None and _write(drawing, area, text)
    darkest = DARKEST_UNDER_TEXT if written else 0.95
    if not axis.log and axis.limits[0] is None:
        axis = replace(axis, limits=(0, axis.limits[1]))
    scale = Scale(axis, [np.abs(matrix[matrix != 0])], snug=True)
    levels = np.nan_to_num(scale(np.abs(matrix)).clip(0, 1) * _SHADES).round()
    signs = {colour: matrix >= 0, "orange": matrix < 0} if (matrix < 0).any() else {colour: matrix >= 0}
    if matrix.size > _MOST_SHAPES:
        drawing.image(_pixels(signs, levels * darkest / _SHADES), area)
    else:
        _tint(drawing, area, np.isfinite(matrix) & (levels == 0), "grid", 0.35)
        for hue, mask in signs.items():
            for level in np.unique(levels[mask & (levels > 0)]):
                _tint(drawing, area, mask & (levels == level), hue, level * darkest / _SHADES)
    _shade_key(drawing, area, scale, list(signs), darkest)


def _paint_table(
    grid: _Grid,
    words: np.ndarray,
    colours: Mapping[str, Colour],
    text: Sequence[Sequence[str]] | None,
    drawing: Drawing,
) -> None:
    shown = words.tolist() if text is None else text
    need = lettering.widest([*grid.columns, *(word for row in shown for word in row)]) + 16
    area = grid.lay_out(drawing, max(need, 44), shown)
    written = _write(drawing, area, shown)
    _tint(drawing, area, ~np.isin(words, ["", *colours]), "grid", 0.6)
    for word, colour in colours.items():
        _tint(drawing, area, words == word, colour, _TINT)
    if text is not None or not written:
        drawing.key([Entry(word, colour, "fill", _TINT) for word, colour in colours.items() if word in words])


def _cell(area: Box, shape: Sequence[int], row: int, column: int) -> Box:
    width, height = (area.right - area.left) / shape[1], area.bottom / shape[0]
    left, top = area.left + column * width, row * height
    return Box(left + 0.5, top + 0.5, left + width - 0.5, top + height - 0.5)


def _tint(drawing: Drawing, area: Box, mask: np.ndarray, colour: Colour, opacity: float) -> None:
    drawing.fill([_cell(area, mask.shape, *cell).corners for cell in np.argwhere(mask)], colour, opacity)


def _write(drawing: Drawing, area: Box, text: Sequence[Sequence[str]]) -> bool:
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


def _pixels(signs: Mapping[Colour, np.ndarray], opacity: np.ndarray) -> np.ndarray:
    """A page cannot recolour an image, so it takes the colours halfway between those of the two themes."""
    dark = dict(zip(LIGHT.values(), DARK.values(), strict=True))
    rgba = np.zeros((*opacity.shape, 4))
    for colour, mask in signs.items():
        rgba[mask, :3] = np.mean([to_rgb(paint(colour)), to_rgb(dark[paint(colour)])], axis=0)
    rgba[..., 3] = opacity
    return rgba


def _shade_key(drawing: Drawing, area: Box, scale: Scale, hues: list[Colour], darkest: float) -> None:
    """A strip of the shades for each sign, over the sizes that they stand for."""
    scale.start = max(area.left, 24)
    scale.end = min(scale.start + 240, drawing.width - 24)
    edges = np.linspace(scale.start, scale.end, _SHADES // 2 + 1)
    y = drawing.bottom + 12
    for hue in hues:
        for step, left in enumerate(edges[:-1]):
            swatch = Box(left, y, edges[step + 1] - 1, y + 8)
            drawing.fill([swatch.corners], hue, (2 * step + 1) * darkest / _SHADES)
        y += 9
    drawing.right = max(drawing.right, scale.end)
    for x, label in scale.ticks(level=True):
        drawing.text(x, y + 11, label, align="center")
    title = ", ".join(filter(None, [scale.axis.title, "negative in orange" * (len(hues) > 1)]))
    drawing.bottom = max(drawing.bottom, y)
    drawing.footing(title, (scale.start + scale.end) / 2)
