"""A matrix shaded by the size of its entries."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from matplotlib.colors import to_rgb

from figwright.charts import lettering
from figwright.charts.boxes import Box
from figwright.charts.cells import LARGEST_SQUARE, Grid, tint, write
from figwright.charts.drawing import Drawing
from figwright.charts.lettering import number
from figwright.charts.scales import Axis, Scale, Values, as_axis
from figwright.charts.sheet import Canvas, occupy
from figwright.charts.theme import Colour, hex_value
from figwright.palette import DARK, LIGHT

_SHADES = 16
DARKEST_UNDER_TEXT = 0.38
_MOST_SHAPES = 600  # a larger matrix is drawn as an image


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
    grid = Grid(matrix.shape, rows, columns, x, y)
    occupy(canvas, partial(_paint_heat, grid, matrix, as_axis(shade), text or None, colour))


def _paint_heat(
    grid: Grid,
    matrix: np.ndarray,
    axis: Axis,
    text: Sequence[Sequence[str]] | None,
    colour: Colour,
    drawing: Drawing,
) -> None:
    headings = [word for column in grid.columns for word in column.split()] if text else []
    need = lettering.widest([*headings, *(word for row in text or [] for word in row)]) + 10
    area = grid.lay_out(drawing, max(need, min(LARGEST_SQUARE, 420 / min(matrix.shape))))
    written = text is not None and write(drawing, area, text)
    darkest = DARKEST_UNDER_TEXT if written else 0.95
    if not axis.log and axis.limits[0] is None:
        axis = replace(axis, limits=(0, axis.limits[1]))
    scale = Scale(axis, [np.abs(matrix[matrix != 0])], snug=True)
    levels = np.nan_to_num(scale(np.abs(matrix)).clip(0, 1) * _SHADES).round()
    signs = {colour: matrix >= 0, "orange": matrix < 0} if (matrix < 0).any() else {colour: matrix >= 0}
    if matrix.size > _MOST_SHAPES:
        drawing.image(_pixels(signs, levels * darkest / _SHADES), area)
    else:
        tint(drawing, area, np.isfinite(matrix) & (levels == 0), "grid", 0.35)
        for hue, mask in signs.items():
            for level in np.unique(levels[mask & (levels > 0)]):
                tint(drawing, area, mask & (levels == level), hue, level * darkest / _SHADES)
    _shade_key(drawing, area, scale, list(signs), darkest)


def _pixels(signs: Mapping[Colour, np.ndarray], opacity: np.ndarray) -> np.ndarray:
    """A page cannot recolour an image, so it takes the colours halfway between those of the two themes."""
    dark = dict(zip(LIGHT.values(), DARK.values(), strict=True))
    rgba = np.zeros((*opacity.shape, 4))
    for colour, mask in signs.items():
        rgba[mask, :3] = np.mean([to_rgb(hex_value(colour)), to_rgb(dark[hex_value(colour)])], axis=0)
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
