"""The part of the house style that settings cannot give to axes made with plain matplotlib."""

from typing import Literal

from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import QuadMesh

from figwright.charts import bare, lettering
from figwright.charts.lettering import LINE, number
from figwright.charts.scales import log_ticks
from figwright.charts.sheet import NARROW, Sheet, plot_height
from figwright.charts.theme import hex_value

_SIDES: tuple[Literal["left", "center", "right"], ...] = ("left", "center", "right")


def dress(sheet: Sheet) -> None:
    """Give the axes readable ticks and titles, and room for them at this width."""
    rows, columns = _arrange(sheet)
    room = sheet.width / columns - 70
    is_bare = bare.is_bare(sheet)
    for axes in sheet.axes:
        _set_ticks(axes.xaxis, 7 if room > 300 else 5 if room > 180 else 3)
        _set_ticks(axes.yaxis, 7)
        if axes.images or any(isinstance(artist, QuadMesh) for artist in axes.collections):
            axes.grid(False)
        if legend := axes.get_legend():
            for text in legend.get_texts():
                text.set_text(_wrapped(text.get_text(), room - 50))
    if is_bare:
        bare.frame_axes(sheet)
    else:
        _lay_out(sheet, rows, columns, room)


def _lay_out(sheet: Sheet, rows: int, columns: int, room: float) -> None:
    """Fit the words to the room, and size the figure for matplotlib's layout engine."""
    for axes in sheet.axes:
        _set_titles(axes, room)
        _fit_names(axes, room)
    for text in sheet.texts:
        text.set_text(_wrapped(text.get_text(), sheet.width - 20))
    if rows > 1 and sheet.get_figheight() == sheet.first_height:
        sheet.set_figheight(rows * (0.7 * plot_height(sheet.width / columns) + 75) / 72)
    # A page shows the figure at the width asked for, so a size set by `draw` gives only the proportions.
    sheet.set_size_inches(sheet.get_size_inches() * sheet.width / 72 / sheet.get_figwidth())


def _arrange(sheet: Sheet) -> tuple[int, int]:
    """Stack a simple grid of axes if the figure is narrow. Returns the rows and columns."""
    specs = [spec for axes in sheet.axes if (spec := axes.get_subplotspec())]
    if not specs:
        return 1, 1
    grid = specs[0].get_topmost_subplotspec().get_gridspec()
    simple = len(specs) == len(sheet.axes) and all(spec.get_gridspec() is grid for spec in specs)
    if sheet.width >= NARROW or grid.ncols == 1 or not simple:
        return grid.get_geometry()
    cells = sorted({spec.num1 for spec in specs})
    column = sheet.add_gridspec(len(cells), 1)
    for axes, spec in zip(sheet.axes, specs, strict=True):
        axes.set_subplotspec(column[cells.index(spec.num1)])
        if axes.yaxis.get_label_position() == "left":
            axes.tick_params(labelleft=True)
    sheet.set_size_inches(sheet.width / 72, sheet.first_height)
    return len(cells), 1


def _set_ticks(axis: Axis, most: int) -> None:
    """Replace matplotlib's own choices, which need mathtext or crowd a small figure; keep the author's."""
    locator, formatter = axis.get_major_locator(), axis.get_major_formatter()
    if isinstance(formatter, ticker.LogFormatter | ticker.LogitFormatter):
        axis.set_major_formatter(ticker.FuncFormatter(lambda value, _: number(value, 9)))
        axis.set_minor_formatter(ticker.NullFormatter())
    if type(locator) is ticker.LogLocator:
        low, high = sorted(axis.get_view_interval())
        axis.set_minor_locator(ticker.NullLocator())
        if labels := log_ticks(low, high, most):
            axis.set_major_locator(ticker.FixedLocator(list(labels)))
            if isinstance(formatter, ticker.LogFormatter):
                axis.set_major_formatter(ticker.FixedFormatter(list(labels.values())))
        else:
            axis.set_major_locator(ticker.MaxNLocator(most - 2))
    elif type(locator) is ticker.AutoLocator:
        axis.set_major_locator(ticker.MaxNLocator(most, steps=[1, 2, 5, 10]))
        if type(formatter) is ticker.ScalarFormatter:
            axis.set_major_formatter(ticker.FuncFormatter(lambda value, _: _tick(axis, value)))


def _tick(axis: Axis, value: float) -> str:
    low, high = axis.get_view_interval()
    return number(value if abs(value) > 1e-9 * abs(high - low) else 0, 12)


def _set_titles(axes: Axes, room: float) -> None:
    """Wrap the titles, and lay the y title level above the axis."""
    axes.xaxis.label.set_text(_wrapped(axes.get_xlabel(), room))
    lines = []
    if axes.name == "rectilinear" and axes.yaxis.get_label_position() == "left" and axes.get_ylabel():
        lines = lettering.wrap(axes.get_ylabel(), room)
        axes.set_ylabel("")
    for row, line in enumerate(reversed(lines)):
        lift = (0, 12 + row * LINE)
        axes.annotate(line, (0, 1), lift, "axes fraction", "offset points", color=hex_value("muted"))
    for side in _SIDES:
        if title := axes.get_title(side):
            axes.set_title(_wrapped(title, room), loc=side, pad=12 + len(lines) * LINE)


def _fit_names(axes: Axes, room: float) -> None:
    """Stand the names along the x axis upright if they would run into each other."""
    if isinstance(axes.xaxis.get_major_locator(), ticker.MaxNLocator) or axes.get_xscale() != "linear":
        return
    labels = axes.get_xticklabels()
    crowded = (lettering.widest(label.get_text() for label in labels) + 4) * len(labels) > room
    if crowded and not labels[0].get_rotation():
        axes.tick_params(axis="x", labelrotation=90)


def _wrapped(text: str, room: float) -> str:
    return "\n".join(lettering.wrap(text, max(room, 60)))
