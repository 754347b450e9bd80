"""A table of words, tinted by what they say."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

import numpy as np

from figwright.charts import lettering
from figwright.charts.cells import Grid, tint, write
from figwright.charts.drawing import Drawing, Entry
from figwright.charts.sheet import Canvas, occupy
from figwright.charts.theme import Colour

_TINT = 0.22


def table(
    canvas: Canvas,
    cells: Sequence[Sequence[object]],
    *,
    rows: Iterable[object],
    columns: Iterable[object],
    colours: Mapping[str, Colour] | None = None,
    text: Sequence[Sequence[str]] | None = None,
) -> None:
    """A table of words, in which `colours` tints the cells that hold certain ones. None is an empty cell.

    With `text`, the cells show that instead. A key explains the tints when the words are not shown.
    """
    words = np.array([["" if cell is None else str(cell) for cell in row] for row in cells], dtype=str)
    occupy(canvas, partial(_paint_table, Grid(words.shape, rows, columns), words, colours or {}, text))


def _paint_table(
    grid: Grid,
    words: np.ndarray,
    colours: Mapping[str, Colour],
    text: Sequence[Sequence[str]] | None,
    drawing: Drawing,
) -> None:
    shown = words.tolist() if text is None else text
    need = lettering.widest([*grid.columns, *(word for row in shown for word in row)]) + 16
    area = grid.lay_out(drawing, max(need, 44), shown)
    written = write(drawing, area, shown)
    tint(drawing, area, ~np.isin(words, ["", *colours]), "grid", 0.6)
    for word, colour in colours.items():
        tint(drawing, area, words == word, colour, _TINT)
    if text is not None or not written:
        drawing.key([Entry(word, colour, "fill", _TINT) for word, colour in colours.items() if word in words])
