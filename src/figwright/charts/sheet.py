"""The figure as rows of panels. Charts are drawn last, when all that goes into them is known."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from matplotlib.figure import Figure

from figwright.charts.drawing import Drawing, Margins

NARROW = 480
"""Below this width, labels move inside a plot, and plain axes stack."""
_NARROWEST_PANEL = 280
_GUTTER = 20


@dataclass
class Panel:
    """A place for one chart."""

    title: str = ""
    paint: Callable[[Drawing], None] | None = None
    margins: Callable[[float], Margins] | None = None
    """What a plot needs at a given width."""


Canvas = Figure | Panel


class Sheet(Figure):
    """The figure that `draw` is given. One point is one pixel."""

    def __init__(self, width: int) -> None:
        super().__init__(figsize=(width / 72, (plot_height(width) + 75) / 72), dpi=72, layout="constrained")
        self.width, self.first_height = width, self.get_figheight()
        self.patch.set_visible(False)
        self.rows: list[list[Panel | None]] = []

    def tight_layout(self, **_: object) -> None:
        """Nothing to do: the figure is laid out when it is exported."""

    def paint(self) -> None:
        """Draw every chart, and take the height that they need."""
        origins, down = [], 2.0
        margins = self._shared_margins()
        for row in self.rows:
            width = self._panel_width(row)
            drawings = self._paint_row(row, width, margins[width])
            down -= min(drawing.top for drawing in drawings)
            origins += [(drawing, n * (width + _GUTTER), down) for n, drawing in enumerate(drawings)]
            down += math.ceil(max(drawing.bottom for drawing in drawings)) + _GUTTER
        height = math.ceil(down) - _GUTTER + 2
        self.set_layout_engine("none")
        self.set_size_inches(self.width / 72, height / 72)
        for drawing, left, down in origins:
            drawing.put(left, height - down)

    def _panel_width(self, row: list[Panel | None]) -> int:
        return (self.width + _GUTTER) // len(row) - _GUTTER

    def _shared_margins(self) -> dict[int, Margins]:
        """For each width of panel, margins that suit all its plots, so that stacked axes line up."""
        shared: dict[int, Margins] = defaultdict(Margins)
        for row in self.rows if len(self.rows) > 1 else []:
            width = self._panel_width(row)
            for margins in (panel.margins(width) for panel in row if panel and panel.margins):
                shared[width] = shared[width].joined(margins)
        return shared

    def _paint_row(self, row: list[Panel | None], width: int, margins: Margins) -> list[Drawing]:
        painted = [(panel, Drawing(self, width, margins)) for panel in row if panel]
        for panel, drawing in painted:
            if panel.paint:
                panel.paint(drawing)
        top = math.floor(min(drawing.top for _, drawing in painted))
        for panel, drawing in painted:
            drawing.top = top
            drawing.heading(panel.title, "ink")
        return [drawing for _, drawing in painted]


def plot_height(width: float) -> int:
    """The height of the area inside the axes, for a panel of this width."""
    return round(min(286, max(150, 0.7 * width)))


def panels(figure: Figure, titles: int | Iterable[str], *, columns: int | None = None) -> list[Panel]:
    """So many panels, or one for each title: side by side where there is room, else stacked.

    `columns` is the most to set side by side in a wide figure; a narrow one takes half as many.
    """
    if not isinstance(figure, Sheet):
        raise TypeError("charts need the figure that draw() is given, or one of its charts.panels()")
    made = [Panel(str(title)) for title in ([""] * titles if isinstance(titles, int) else titles)]
    room = figure.width // _NARROWEST_PANEL
    across = max(1, min(len(made), room * (columns or 2) // 2))
    for start in range(0, len(made), across):
        row = made[start : start + across]
        figure.rows.append([*row, *[None] * (across - len(row))])
    return made


def occupy(canvas: Canvas, paint: Callable[[Drawing], None]) -> Panel:
    """Have a chart drawn in a panel, or across the figure below any that came before."""
    panel = canvas if isinstance(canvas, Panel) else panels(canvas, 1)[0]
    if panel.paint:
        raise ValueError("this panel already holds a chart: add to that chart, or ask for another panel")
    panel.paint = paint
    return panel
