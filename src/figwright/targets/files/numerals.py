"""Numbers as spreadsheets write them, with either decimal mark."""

import re
from collections.abc import Iterable, Sequence
from math import isfinite, nan

from figwright.targets.files import RowError

MISSING = frozenset(
    ["", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "missing", "-", "–", "—", ".", "?"]
)

_NUMERAL = {
    mark: re.compile(
        rf"[-+−]?(\d+|[1-9]\d{{0,2}}([{group} '’]\d{{3}})+|(?=[{mark}]\d))([{mark}]\d*)?([eE][-+−]?\d+)?"
    )
    for mark, group in (".,", ",.")
}
_PLAIN = {
    mark: str.maketrans({mark: ".", "−": "-"} | dict.fromkeys(f"{group} '’")) for mark, group in (".,", ",.")
}


def is_missing(text: str) -> bool:
    return text.lower() in MISSING


def is_numeral(text: str) -> bool:
    return any(pattern.fullmatch(text) for pattern in _NUMERAL.values())


def number(text: str, mark: str) -> float | None:
    """What `text` spells with this decimal mark: NaN for a missing value, None if it is no number."""
    if _NUMERAL[mark].fullmatch(text):
        return float(text.translate(_PLAIN[mark]))
    return nan if is_missing(text) else None


def decimal_mark(cells: Iterable[tuple[int, str]], delimiter: str) -> str:
    """The mark that the first telling cell uses. 1,234 tells nothing: it reads two ways."""
    doubt = None
    for row, text in cells:
        if "." in text or "," in text:
            marks = [mark for mark, pattern in _NUMERAL.items() if pattern.fullmatch(text)]
            if len(marks) == 1:
                return marks[0]
            # Only where semicolons part the columns is a point likely to part the thousands.
            if marks and ("," in text or delimiter == ";"):
                doubt = doubt or (row, text)
    if doubt:
        row, text = doubt
        readings = " or ".join(f"{number(text, mark):g}" for mark in _NUMERAL)
        raise RowError(row, f'"{text}" could be {readings}. Set `decimal` to "." or ","')
    return "."


def label_numbers(texts: Sequence[str]) -> list[float] | None:
    """The labels as numbers, if all are. No label has its thousands marked, but it may use the other mark."""
    numbers = [number(text.replace(",", "."), ".") for text in texts]
    known = [value for value in numbers if value is not None and isfinite(value) and abs(value) < 1e15]
    return known if len(known) == len(texts) else None
