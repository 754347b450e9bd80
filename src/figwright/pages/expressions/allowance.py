"""A limit on the work of one passage's expressions, so that none can exhaust time or memory."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any

from figwright.pages.expressions.values import ExpressionError

MOST_WORK = 2_000_000
_FORMATTING = ("format", "format_map", "%")
# A field of `%` or `format` that is a thousand wide, or whose width is an argument.
_WIDE_FIELD = re.compile(r"%[^a-zA-Z%]*(\*|\d{4})|\{[^}]*:[^}]*(\{|\d{4})")
_left: ContextVar[list[int]] = ContextVar("left")


@contextmanager
def allowance() -> Iterator[None]:
    """A fresh allowance, unless this is inside another, which it then shares."""
    token = _left.set(_left.get([MOST_WORK]))
    try:
        yield
    finally:
        _left.reset(token)


def spend(work: int) -> None:
    left = _left.get([MOST_WORK])
    left[0] -= work
    if left[0] < 0:
        raise ExpressionError(f"the expressions here handle more than the limit of {MOST_WORK:,} items")


def weigh(value: Any) -> int:
    """Spend a value's characters, digits and entries as if it were written out, and return their number."""
    if isinstance(value, list | tuple | dict):
        spend(len(value))
        return len(value) + sum(map(weigh, value.items() if isinstance(value, dict) else value))
    size = len(value) if isinstance(value, str | range) else 0
    if isinstance(value, int):
        # Arithmetic on long integers takes more than linear time.
        size = (value.bit_length() // 64) ** 2
    spend(size)
    return size


def before_call(name: str, arguments: tuple[Any, ...]) -> None:
    """Spend what a filter, method or operator is given, and what it would make of that."""
    sizes = [*map(weigh, arguments)]
    whole = [abs(argument) for argument in arguments if isinstance(argument, int)]
    if name in ("join", "replace") and len(sizes) > 1:
        spend(sizes[0] * max(sizes[1:]) // 8)
    elif name in _FORMATTING and isinstance(arguments[0], str) and _WIDE_FIELD.search(arguments[0]):
        spend(MOST_WORK + 1)
    elif name == "*" and whole and any(isinstance(argument, str | list | tuple) for argument in arguments):
        spend(max(sizes) * whole[0])
    elif name == "**" and len(whole) == 2:
        spend(((whole[0].bit_length() - 1) * whole[1] // 64) ** 2 if whole[0] else 0)
    elif name == "sum" and any(isinstance(argument, list | tuple) for argument in arguments[1:]):
        # Adding up lists copies the total at each step.
        spend(sizes[0] * len(arguments[0]) // 64)
    elif name == "round":
        places = whole[1:] if isinstance(arguments[0], int) else whole
        spend(sum(places) ** 2)


def metered(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    """A filter or test that spends from the allowance."""
    # Some are handed Jinja's environment or context first.
    skipped = int(hasattr(function, "jinja_pass_arg"))

    @wraps(function)
    def call(*arguments: Any, **named: Any) -> Any:
        before_call(name, (*arguments[skipped:], *named.values()))
        result = function(*arguments, **named)
        return list(result) if isinstance(result, Iterator) else result

    return call
