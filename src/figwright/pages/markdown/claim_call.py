"""The parts of `claim("words", check)` as they were written, which Jinja's syntax tree does not keep."""

import re
from itertools import accumulate
from typing import NamedTuple

_CALL = re.compile(
    r"""claim\(\s*(?P<quote>["'])(?P<words>(?:\\.|(?!(?P=quote))[^\\])*)(?P=quote)\s*,\s*(?P<check>.*?)"""
    r"(?:,\s*own_draw\s*=\s*\w+)?\s*\)",
    re.DOTALL,
)
_DEPTH = {"(": 1, ")": -1}


class ClaimCall(NamedTuple):
    words: str
    check: str


def claim_call(source: str) -> ClaimCall | None:
    """None unless the whole expression is one claim, and its words are a literal."""
    call = _CALL.fullmatch(source)
    if not call or -1 in accumulate(_DEPTH.get(character, 0) for character in call["check"]):
        return None
    return ClaimCall(re.sub(r"""\\(["'\\])""", r"\1", call["words"]), call["check"])
