"""Ink on one panel, in pixels: x runs right from its left edge, y down from the top of its plot."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, cast

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.image import BboxImage
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox, TransformedBbox
from numpy.typing import ArrayLike

from figwright.charts import lettering
from figwright.charts.boxes import Box, uncovered
from figwright.charts.lettering import LINE, SIZE
from figwright.charts.theme import DASHES, Colour, hex_value

MARGIN = 4
_SHARE_LEFT_OF_ANCHOR = {"left": 0.0, "center": 0.5, "right": 1.0}


class Margins(NamedTuple):
    """The room left and right of a plot's axes, and between its y axis and its first value of x."""

    left: float = 0
    right: float = 0
    inset: float = 0

    def joined(self, other: Margins) -> Margins:
        """The least that suit both."""
        return Margins(*map(max, self, other, strict=True))


class Entry(NamedTuple):
    """An item of a key. The sample is a dash's name, "dot", "ring", "tick" or "fill"."""

    label: str
    colour: Colour
    sample: str
    opacity: float = 1.0


class _Line(Text):
    """One line of text on its baseline. It skips matplotlib's layout, which is most of what text costs."""

    def draw(self, renderer: RendererBase) -> None:
        x, y = self.get_transform().transform(self.get_position())
        width = lettering.width(self.get_text(), float(self.get_fontsize()))
        width *= cast(float, renderer.points_to_pixels(1))
        x -= width * _SHARE_LEFT_OF_ANCHOR[self.get_horizontalalignment()]
        y = renderer.get_canvas_width_height()[1] - y if renderer.flipy() else y
        pen = renderer.new_gc()
        pen.set_foreground(self.get_color())
        font = self.get_fontproperties()
        renderer.draw_text(pen, x, y, self.get_text(), font, self.get_rotation(), mtext=self)
        pen.restore()


class Drawing:
    """Keeps track of how far up and down it reaches, so that the figure can take its height from it."""

    def __init__(self, figure: Figure, width: float, margins: Margins) -> None:
        self.figure, self.width = figure, width
        self.top = self.bottom = 0.0
        self.right = width
        """How far the ink reaches, words aside. A chart that needs less than its panel is centred."""
        self.margins = margins
        """The least that a plot must keep, to line up with those above and below."""
        self.words: list[Box] = []
        self._to_inches = Affine2D()
        self._transform = self._to_inches + figure.dpi_scale_trans

    def put(self, left: float, up: float) -> None:
        """Set the origin, in pixels from the figure's lower left corner."""
        spare = self.width - max([self.right, *(word.right + MARGIN for word in self.words)])
        self._to_inches.clear().scale(1, -1).translate(left + max(spare // 2, 0), up).scale(1 / 72)

    def on_screen(self, box: Box) -> TransformedBbox:
        """The box in matplotlib's display coordinates, wherever the drawing is put."""
        return TransformedBbox(Bbox.from_extents(*box), self._transform)

    def text(
        self,
        x: float,
        y: float,
        lines: str | Sequence[str],
        colour: Colour = "muted",
        align: str = "left",
        size: float = SIZE,
    ) -> None:
        """Lines of text, centred vertically on `y`."""
        lines = [lines] if isinstance(lines, str) else lines
        pitch = LINE * size / SIZE
        for row, line in enumerate(lines):
            middle, width = y + (row - (len(lines) - 1) / 2) * pitch, lettering.width(line, size)
            left = x - width * _SHARE_LEFT_OF_ANCHOR[align]
            if line:
                self._add(_Line(x, middle + 0.31 * size, line, color=hex_value(colour), ha=align, size=size))
                self._claim(Box(left, middle - pitch / 2, left + width, middle + pitch / 2))

    def upright_text(self, x: float, bottom: float, line: str) -> None:
        """One line that reads upwards from `bottom`, centred on `x`."""
        self._add(
            Text(x + 0.31 * SIZE, bottom, line, color=hex_value("muted"), rotation=90, rotation_mode="anchor")
        )
        self._claim(Box(x - LINE / 2, bottom - lettering.width(line), x + LINE / 2, bottom))

    def heading(self, text: str, colour: Colour = "muted") -> None:
        """Text above all that has been drawn."""
        lines = lettering.wrap(text, self.width - 2 * MARGIN)
        self.text(MARGIN, self.top - len(lines) * LINE / 2, lines, colour)

    def footing(self, text: str, x: float) -> None:
        """Text below all that has been drawn, centred on `x` as far as it fits."""
        lines = lettering.wrap(text, self.width - 2 * MARGIN)
        reach = lettering.widest(lines) / 2 + MARGIN
        x = min(max(x, reach), self.width - reach)
        self.text(x, self.bottom + 2 + len(lines) * LINE / 2, lines, align="center")

    def key(self, entries: Sequence[Entry]) -> None:
        """Samples with their labels, above all that has been drawn."""
        spots, x, y, height = [], float(MARGIN), 0.0, 0.0
        for entry in entries:
            indent = 26 if entry.sample in DASHES else 16
            lines = lettering.wrap(entry.label, self.width - 2 * MARGIN - indent)
            width = indent + lettering.widest(lines)
            if x + width > self.width - MARGIN:
                x, y = MARGIN, height
            spots.append((entry, x, y, indent, lines))
            x, height = x + width + 14, max(height, y + len(lines) * LINE)
        top = self.top - height - 2
        for entry, x, y, indent, lines in spots:
            self._sample(entry, x, top + y + LINE / 2)
            colour = entry.colour if entry.opacity == 1 else "muted"
            self.text(x + indent, top + y + len(lines) * LINE / 2, lines, colour)

    def _sample(self, entry: Entry, x: float, y: float) -> None:
        if entry.sample in ("dot", "ring"):
            self.dots([(x + 6, y)], entry.colour, 7, hollow=entry.sample == "ring")
        elif entry.sample == "tick":
            self.stroke([(x + 8, y - 7), (x + 8, y + 7)], entry.colour)
        elif entry.sample == "fill":
            self.fill([Box(x, y - 6, x + 12, y + 6).corners], entry.colour, entry.opacity)
        else:
            self.stroke([(x, y), (x + 21, y)], entry.colour, dash=entry.sample)

    def stroke(
        self,
        points: ArrayLike,
        colour: Colour,
        width: float = 2,
        dash: str = "solid",
        opacity: float = 1,
        clip: Box | None = None,
    ) -> None:
        """A line through the points, broken at each NaN."""
        if dash not in DASHES:
            raise ValueError(f"there is no dash {dash!r}: use one of {', '.join(DASHES)}")
        x, y = np.reshape(points, (-1, 2)).T
        line = Line2D(
            x, y, lw=width, ls=DASHES[dash], c=hex_value(colour), alpha=opacity, solid_capstyle="butt"
        )
        self._add(line, clip)

    def rules(
        self, spans: Iterable[Box], colour: Colour, width: float, dash: str = "solid", zorder: float = 0.5
    ) -> None:
        """Level or upright lines, each a box with no thickness, that pass behind the text drawn so far."""
        points = [
            point
            for span in spans
            for part in uncovered(span, self.words)
            for point in (part[:2], part[2:], (np.nan, np.nan))
        ]
        line = Line2D(
            *np.reshape(points, (-1, 2)).T, lw=width, ls=DASHES[dash], c=hex_value(colour), zorder=zorder
        )
        self._add(line)

    def dots(
        self, points: ArrayLike, colour: Colour, size: float = 6, opacity: float = 1, hollow: bool = False
    ) -> None:
        """Round dots. Those that would land on the same pixel are drawn once."""
        spots = np.reshape(points, (-1, 2))
        spots = spots[np.isfinite(spots).all(axis=1)]
        if not len(spots):
            return
        spots = spots[np.sort(np.unique(spots.round(), axis=0, return_index=True)[1])]
        look: dict[str, Any] = {"mfc": "none", "mew": 1.3} if hollow else {"mew": 0}
        self._add(Line2D(*spots.T, ls="", c=hex_value(colour), marker="o", ms=size, alpha=opacity, **look))

    def fill(
        self, outlines: Iterable[ArrayLike], colour: Colour, opacity: float = 1, clip: Box | None = None
    ) -> None:
        """Polygons as one shape; one that winds the other way is a hole."""
        rings = [np.asarray(outline, dtype=float) for outline in outlines]
        path = Path.make_compound_path(*(Path([*ring, ring[0]], closed=True) for ring in rings if len(ring)))
        self._add(PathPatch(path, facecolor=hex_value(colour), alpha=opacity, linewidth=0, snap=False), clip)

    def image(self, rgba: np.ndarray, box: Box) -> None:
        """Pixels stretched over the box, first row at the top."""
        image = BboxImage(self.on_screen(box), interpolation="nearest")
        image.set_data(rgba)
        self.figure.add_artist(image)

    def _add(self, artist: Artist, clip: Box | None = None) -> None:
        artist.set_transform(self._transform)
        if clip:
            artist.set_clip_box(self.on_screen(clip))
        self.figure.add_artist(artist)

    def _claim(self, box: Box) -> None:
        self.words.append(box)
        self.top, self.bottom = min(self.top, box.top), max(self.bottom, box.bottom)
