"""Rectangles in pixels, with y running down. A level or upright line is one with no thickness."""

from collections.abc import Iterable
from typing import NamedTuple


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def corners(self) -> list[tuple[float, float]]:
        left, top, right, bottom = self
        return [(left, top), (right, top), (right, bottom), (left, bottom)]


def uncovered(span: Box, words: Iterable[Box]) -> list[Box]:
    """What is left of a level or upright line once the parts behind words are taken out."""
    parts = [span]
    for word in words:
        cover = Box(word.left - 3, word.top + 2, word.right + 3, word.bottom - 2)
        parts = [rest for part in parts for rest in _without(part, cover)]
    return parts


def _without(line: Box, cover: Box) -> list[Box]:
    if (
        line.right < cover.left
        or line.left > cover.right
        or line.bottom < cover.top
        or line.top > cover.bottom
    ):
        return [line]
    if line.top == line.bottom:
        ends = [line._replace(right=cover.left), line._replace(left=cover.right)]
    else:
        ends = [line._replace(bottom=cover.top), line._replace(top=cover.bottom)]
    return [end for end in ends if end.right - end.left + end.bottom - end.top > 2]
