"""A stored figure made fit to stand inside a page, in either colour scheme and any number of times."""

import re
from functools import cache
from html import escape

from figwright.palette import LIGHT, SERIES

_ROLES = {colour: role for role, colour in LIGHT.items()} | {"#000000": "ink", "#ffffff": "paper"}
_COLOUR = re.compile(f'(?<=:) ?({"|".join(_ROLES)})(?=[;"][^<>]*>|">)')
# A stored figure's own ids are an i and a number. Any other address is the author's link.
_ID = re.compile(r'( id="|href="#|url\(#)(?=i\d+[")][^<>]*>)')
_TEXT = re.compile(r"<text\b.*?</text>", re.DOTALL)


def inline(svg: str, prefix: str, label: str) -> str:
    """With no label it is a thumbnail: without text, and hidden from screen readers."""
    svg = _themed(svg)
    role = f'role="img" aria-label="{escape(label)}"' if label else 'aria-hidden="true"'
    return _ID.sub(rf"\g<1>{prefix}-", svg if label else _TEXT.sub("", svg)).replace(
        "<svg ", f"<svg {role} ", 1
    )


def suits_a_thumbnail(svg: str) -> bool:
    """Whether it is about square, and has something in colour to show once its text is gone."""
    box, drawn = re.search(r'viewBox="0 0 (\S+) ([^" ]+)', svg), _TEXT.sub("", svg)
    square = bool(box and 0.7 < float(box[2]) / float(box[1]) < 1.2)
    return square and any(LIGHT[role] in drawn for role in SERIES)


@cache
def _themed(svg: str) -> str:
    return _COLOUR.sub(
        lambda found: f"var(--{_ROLES[found[1]]},{found[1]})", svg[svg.index("<svg") :].strip()
    )
