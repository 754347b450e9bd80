"""The house style: colours by role, dashes, and the matplotlib settings that carry them."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.font_manager import FontEntry, fontManager
from matplotlib.rcsetup import cycler

from figwright.charts.lettering import FONT, SIZE
from figwright.palette import LIGHT, SERIES

Colour = int | str
"""The n-th series colour, or a name from the palette."""

DASHES: dict[str, Any] = {
    "solid": "-",
    "dashed": (0, (4, 2)),
    "dotted": (0, (1, 1.6)),
    "dash-dot": (0, (5, 1.6, 1, 1.6)),
    "long": (0, (8, 2.5)),
}
# Colours that are easily confused (blue and purple; orange, green, red and ochre) differ in dash.
_SERIES_DASHES = ("solid", "dashed", "solid", "dashed", "dotted", "dash-dot", "long")

# Under names of their own, so that no font installed on the machine can stand in for them.
_BUNDLED = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
_FONTS = {
    "figwright sans": FONT,
    "figwright symbols": _BUNDLED / "STIXGeneral.ttf",
    "figwright others": _BUNDLED / "DejaVuSans.ttf",
}


def hex_value(colour: Colour) -> str:
    name = colour if isinstance(colour, str) else SERIES[colour % len(SERIES)]
    if name not in LIGHT:
        raise ValueError(f"there is no colour {name!r}: use a number or one of {', '.join(LIGHT)}")
    return LIGHT[name]


def series_dash(index: int) -> str:
    return _SERIES_DASHES[index % len(_SERIES_DASHES)]


@contextmanager
def themed() -> Iterator[None]:
    """The house style on matplotlib's defaults, whatever a matplotlibrc says."""
    _register_fonts()
    with matplotlib.rc_context():
        # Validating again would cost a tenth of a figure's time. `_set` is a stable API, despite its name.
        for key, value in _settings().items():
            matplotlib.rcParams._set(key, value.copy() if isinstance(value, list) else value)
        yield


@cache
def _register_fonts() -> None:
    for name, path in _FONTS.items():
        fontManager.ttflist += [
            FontEntry(str(path), name=name, weight=w, size="scalable") for w in (400, 700)
        ]


@cache
def _settings() -> dict[Any, Any]:
    ink, muted, grid = LIGHT["ink"], LIGHT["muted"], LIGHT["grid"]
    sized = ["font.size", "axes.titlesize", "figure.titlesize", "figure.labelsize"]
    house: dict[str, Any] = {
        **dict.fromkeys(sized, SIZE),
        **dict.fromkeys(["axes.edgecolor", "axes.labelcolor", "xtick.color", "ytick.color"], muted),
        **dict.fromkeys(["axes.linewidth", "xtick.major.width", "ytick.major.width"], 0.6),
        **dict.fromkeys(["axes.spines.top", "axes.spines.right", "legend.frameon"], False),
        **dict.fromkeys(["axes.facecolor", "figure.facecolor", "figure.edgecolor"], "none"),
        **{f"axes3d.{axis}axis.panecolor": (grid, 0.4) for axis in "xyz"},
        "font.family": list(_FONTS),
        "text.color": ink,
        "text.parse_math": False,
        "axes.prop_cycle": cycler(color=[LIGHT[name] for name in SERIES]),
        "axes.titlelocation": "left",
        "axes.titley": 1.0,
        "axes.grid": True,
        "axes.grid.axis": "y",
        "axes.axisbelow": True,
        "grid.color": grid,
        "lines.linewidth": 2,
        "lines.markersize": 5,
        "legend.facecolor": "white",
        "legend.edgecolor": grid,
        "legend.labelspacing": 0.6,
        "figure.constrained_layout.h_pad": 6 / 72,
    }
    defaults = {key: value for key, value in matplotlib.rcParamsDefault.items() if key != "backend"}
    return defaults | dict(matplotlib.RcParams(house))
