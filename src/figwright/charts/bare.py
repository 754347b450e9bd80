"""The commonest plain figure, one pair of axes with default ticks, framed as a house chart.

matplotlib's own ticks and layout would take three times as long as everything else.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib import axis as matplotlib_axis
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.text import Text

from figwright.charts import frame, lettering
from figwright.charts.boxes import Box
from figwright.charts.drawing import Drawing
from figwright.charts.scales import Axis, spaced
from figwright.charts.sheet import Sheet, occupy, plot_height
from figwright.charts.theme import hex_value

_SIDES = {"left": True, "bottom": True, "right": False, "top": False}


@dataclass
class _Ticks:
    """What a frame needs of a scale, read from matplotlib's locator and formatter."""

    axis: Axis
    labels: list[tuple[float, str]]
    """Each at its share of the way along."""
    start: float = 0
    end: float = 1

    def ticks(self, *, level: bool) -> list[tuple[float, str]]:
        placed = [(self.start + (self.end - self.start) * share, label) for share, label in self.labels]
        return spaced(sorted(placed), level=level)

    def spine(self) -> list[tuple[float, float]]:
        return [(self.start, self.end)]


def is_bare(sheet: Sheet) -> bool:
    """Whether `draw` made one pair of axes and styled nothing that the frame would replace."""
    if len(sheet.axes) != 1 or sheet.texts or sheet.legends or sheet.get_figheight() != sheet.first_height:
        return False
    axes = sheet.axes[0]
    legend = axes.get_legend()
    return (
        axes.name == "rectilinear"
        and axes.axison
        and to_rgba(axes.get_facecolor())[3] == 0
        and all(_is_unstyled(title, "ink") for title in titles(axes))
        and (axes.get_aspect(), axes.get_box_aspect()) == ("auto", None)
        and not (
            axes.texts
            or axes.tables
            or axes.child_axes
            or axes.get_title("center")
            or axes.get_title("right")
        )
        and (legend is None or legend.get_bbox_to_anchor() is axes.bbox)
        and not (legend and any(text.get_parse_math() for text in legend.get_texts()))
        and {side: axes.spines[side].get_visible() for side in _SIDES} == _SIDES
        and _is_default(axes.xaxis, "bottom")
        and _is_default(axes.yaxis, "left")
    )


def _is_default(axis: matplotlib_axis.Axis, side: str) -> bool:
    ticks: dict[str, Any] = axis.get_tick_params()
    ticks.pop("gridOn", None)
    return (
        axis.get_visible()
        and axis.get_label_position() == side
        and axis.axes.spines[side].get_position() == ("outward", 0)
        and type(axis.get_major_locator()) in (ticker.AutoLocator, ticker.LogLocator)
        and type(axis.get_minor_locator()) in (ticker.NullLocator, ticker.LogLocator)
        and {key: value for key, value in ticks.items() if value is not False}
        == {side: True, f"label{side}": True}
        and len(axis.majorTicks) == 1  # more are made only when `draw` asks for them, to style them
        and _is_unstyled(axis.label, "muted")
    )


def _is_unstyled(text: Text, colour: str) -> bool:
    style = text.get_color(), text.get_fontsize(), text.get_fontweight(), text.get_fontstyle()
    return style == (hex_value(colour), lettering.SIZE, "normal", "normal") and not text.get_parse_math()


def titles(axes: Axes) -> list[Text]:
    """Those of the left, centre and right titles that are set. matplotlib has a name for the centre alone."""
    texts = [child for child in axes.get_children() if isinstance(child, Text) and child.get_text()]
    return [text for text in texts if text not in axes.texts]


def frame_axes(sheet: Sheet) -> None:
    """Hide the axes' own frame, draw the house one, and move the axes into it."""
    axes = sheet.axes[0]
    x, y = _ticks(axes.xaxis), _ticks(axes.yaxis)
    y.start, y.end = plot_height(sheet.width), 0
    overhang = frame.overhang(x)
    x.start, x.end = round(max(frame.label_room(y), overhang)), round(sheet.width - overhang)
    area, drawings = Box(x.start, 0, x.end, y.start), []

    def paint_frame(drawing: Drawing) -> None:
        grids = {
            axes.yaxis: frame.upright_axis(drawing, y, area),
            axes.xaxis: frame.level_axis(drawing, x, area),
        }
        shown = [line for axis, lines in grids.items() if axis.get_tick_params()["gridOn"] for line in lines]
        drawing.rules(shown, "grid", 0.8)
        drawings.append(drawing)

    occupy(sheet, paint_frame).title = axes.get_title("left")
    sheet.paint()
    _hand_over(axes)
    axes.set_position(drawings[0].on_screen(area).transformed(sheet.transFigure.inverted()))


def _ticks(axis: matplotlib_axis.Axis) -> _Ticks:
    values = axis.get_majorticklocs()
    labels = axis.get_major_formatter().format_ticks(list(values))
    start, end, *places = axis.get_transform().transform(np.append(axis.get_view_interval(), values))
    shares = (np.array(places) - start) / (end - start)
    shown = [(share, label) for share, label in zip(shares, labels, strict=True) if abs(share - 0.5) < 0.501]
    return _Ticks(Axis(axis.get_label_text()), shown)


def _hand_over(axes: Axes) -> None:
    axes.set_title("", loc="left")
    axes.set_axis_off()
    axes.set_zorder(1)  # above the grid
