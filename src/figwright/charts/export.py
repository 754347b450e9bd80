"""From a `draw` function to a file."""

from collections.abc import Callable
from io import StringIO
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure

from figwright.charts import plain, svg, theme
from figwright.charts.sheet import Sheet

Draw = Callable[[Figure], None]

_SVG_SETTINGS: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "figwright",
    "svg.image_inline": True,
}


def render(draw: Draw, width: int) -> str:
    """The figure as a standalone SVG, `width` pixels wide. The same drawing gives the same bytes."""
    with theme.themed():
        sheet, source = _drawn(draw, width), StringIO()
        # Only now, since `draw` may have reset or restyled matplotlib.
        matplotlib.rcParams.update(_SVG_SETTINGS)
        FigureCanvasSVG(sheet).print_svg(source, metadata={"Date": None})
    return svg.tidy(source.getvalue())


def save(draw: Draw, path: str | Path, width: int = 640) -> None:
    """Write the figure as PDF, PNG or SVG, as the path's suffix says. A PNG has three pixels to each one."""
    suffix = Path(path).suffix.lower()
    if suffix == ".svg":
        Path(path).write_bytes(render(draw, width).encode())
    elif suffix in (".pdf", ".png"):
        undated = {"CreationDate": None} if suffix == ".pdf" else {}
        with theme.themed():
            sheet = _drawn(draw, width)
            sheet.patch.set_visible(True)
            sheet.savefig(path, dpi=3 * 72, facecolor="white", metadata=undated)
    else:
        raise ValueError(f"{path}: a figure can be saved as .pdf, .png or .svg")


def _drawn(draw: Draw, width: int) -> Sheet:
    sheet = Sheet(width)
    FigureCanvasSVG(sheet)
    draw(sheet)
    if sheet.rows and sheet.axes:
        raise ValueError("a figure holds either figwright.charts or plain matplotlib axes, not both")
    if sheet.rows:
        sheet.paint()
    else:
        plain.dress(sheet)
    return sheet
