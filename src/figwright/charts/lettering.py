"""How wide words are, where they break, and how numbers are spelt in a figure."""

import math
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from matplotlib.ft2font import FT2Font, LoadFlags

FONT = Path(__file__).parent / "font" / "SourceSans3-Regular.otf"
SIZE = 14
LINE = 20  # the font's ascent plus descent at SIZE, which is the box that a browser gives a line

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@cache
def _face() -> FT2Font:
    return FT2Font(str(FONT))


@cache
def _advance(character: str) -> float:
    """In ems. The page takes a missing symbol from another font, so it is allowed a whole em."""
    face = _face()
    if not face.get_char_index(ord(character)):
        return 1.0
    glyph = face.load_char(ord(character), LoadFlags.NO_SCALE)
    return glyph.horiAdvance / face.units_per_EM


def width(text: str, size: float = SIZE) -> float:
    """The width of one line in pixels. Kerning is left out: it nearly always narrows."""
    return size * sum(map(_advance, text))


def widest(lines: Iterable[str], size: float = SIZE) -> float:
    return max((width(line, size) for line in lines), default=0.0)


def wrap(text: str, room: float, size: float = SIZE) -> list[str]:
    """The lines of `text`, none wider than `room`."""
    lines: list[str] = []
    for paragraph in text.splitlines():
        line = ""
        for word in _pieces(paragraph, room, size):
            if line and width(f"{line} {word}", size) > room:
                lines.append(line)
                line = ""
            line = f"{line} {word}" if line else word
        lines.append(line)
    return lines


def _pieces(text: str, room: float, size: float) -> Iterator[str]:
    """The words, with any that is wider than a whole line cut up."""
    for word in text.split(" "):
        while len(word) > 1 and width(word, size) > room:
            cut = max((n for n in range(1, len(word)) if width(word[:n], size) <= room), default=1)
            yield word[:cut]
            word = word[cut:]
        yield word


def number(value: float | None, digits: int = 3) -> str:
    """A number as a label: 0.375, 2222, 3.27·10⁻⁵, 10¹². A missing one is a dash."""
    if value is None or math.isnan(value):
        return "–"
    if value < 0:
        return "−" + number(-value, digits)
    if math.isinf(value):
        return "∞"
    rounded = float(f"{value:.{digits}g}")
    if value == 0 or 1e-3 <= rounded < 1e5:
        return f"{abs(value):.0f}" if value == 0 or value >= 10**digits else f"{rounded:.15g}"
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    factor = "" if float(mantissa) == 1 else f"{float(mantissa):.15g}·"
    return factor + power_of_ten(int(exponent))


def power_of_ten(exponent: int) -> str:
    return {0: "1", 1: "10"}.get(exponent, "10" + str(exponent).translate(_SUPERSCRIPTS))
