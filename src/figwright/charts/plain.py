"""The part of the house style that settings cannot give to axes made with plain matplotlib."""

from typing import cast

from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.collections import QuadMesh
from matplotlib.patheffects import Normal
from matplotlib.text import Text
from matplotlib.transforms import offset_copy

from figwright.charts import bare, lettering
from figwright.charts.lettering import LINE
from figwright.charts.sheet import NARROW, Sheet, plot_height
from figwright.charts.tickers import set_ticks


def dress(sheet: Sheet) -> None:
    """Give the axes readable ticks and titles, and room for them at this width."""
    rows, columns = _arrange(sheet)
    room = sheet.width / columns - 70
    is_bare = bare.is_bare(sheet)
    if any(axes.child_axes for axes in sheet.axes):
        sheet.draw_without_rendering()  # a secondary axis takes its scale and limits only when it is drawn
    for axes in sheet.axes:
        _dress_axes(axes, 7 if room > 300 else 5 if room > 180 else 3)
        if legend := axes.get_legend():
            for text in legend.get_texts():
                _wrap(text, room - 50)
    if is_bare:
        bare.frame_axes(sheet)
    else:
        _lay_out(sheet, rows, columns, room)


def _dress_axes(axes: Axes, ticks_across: int) -> None:
    set_ticks(axes.xaxis, ticks_across)
    set_ticks(axes.yaxis, 7)
    if depth := getattr(axes, "zaxis", None):
        set_ticks(depth, 7)
    meshes = [artist for artist in axes.collections if isinstance(artist, QuadMesh)]
    for mesh in meshes:
        mesh.set_rasterized(True)  # as shapes it has seams, and costs 180 bytes a cell
    if axes.images or meshes:
        axes.grid(False)
    for child in axes.child_axes:
        _dress_axes(cast(Axes, child), 5)


def _lay_out(sheet: Sheet, rows: int, columns: int, room: float) -> None:
    """Fit the words to the room, and size the figure for matplotlib's layout engine."""
    for axes in sheet.axes:
        _set_titles(axes, room)
        _fit_names(axes, room)
    for text in sheet.texts:
        _wrap(text, sheet.width - 20)
    # As text, mathtext would need matplotlib's fonts on the reader's machine. A path effect makes it shapes.
    for text in sheet.findobj(Text):
        if _is_math(text) and not text.get_path_effects():
            text.set_path_effects([Normal()])
    if any(axes.name == "3d" for axes in sheet.axes):
        sheet.set_layout_engine("constrained", w_pad=30 / 72)  # the engine leaves no room for a z title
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


def _set_titles(axes: Axes, room: float) -> None:
    """Wrap the titles, and lay the y title level above the axis, each in the style that `draw` gave it."""
    _wrap(axes.xaxis.label, room)
    titles, label = bare.titles(axes), axes.yaxis.label
    lift = 12 + LINE * axes.xaxis.get_tick_params().get("labeltop", False)
    if axes.name == "rectilinear" and axes.yaxis.get_label_position() == "left" and label.get_text():
        _wrap(label, room)
        for line in reversed(label.get_text().splitlines()):
            laid = axes.annotate(line, (0, 1), (0, lift), "axes fraction", "offset points")
            laid.set(color=label.get_color(), font=label.get_fontproperties())
            laid.set_parse_math(label.get_parse_math())
            lift += LINE
        label.set_text("")
    for title in titles:
        _wrap(title, room)
        title.set_transform(offset_copy(axes.transAxes, axes.get_figure(root=True), y=lift, units="points"))


def _fit_names(axes: Axes, room: float) -> None:
    """Stand the names along the x axis upright if they would run into each other."""
    if isinstance(axes.xaxis.get_major_locator(), ticker.MaxNLocator) or axes.get_xscale() != "linear":
        return
    labels = axes.get_xticklabels()
    crowded = (lettering.widest(label.get_text() for label in labels) + 4) * len(labels) > room
    if crowded and not labels[0].get_rotation():
        axes.tick_params(axis="x", labelrotation=90)


def _wrap(text: Text, room: float) -> None:
    if not _is_math(text):
        text.set_text("\n".join(lettering.wrap(text.get_text(), max(room, 60))))


def _is_math(text: Text) -> bool:
    return text.get_parse_math() and "$" in text.get_text()
