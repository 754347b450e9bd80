"""Comparisons that refuse to answer where Python's answer would mislead."""

import math
import operator
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from typing import Any

from jinja2 import Undefined

from figwright.pages.expressions.allowance import spend
from figwright.pages.expressions.values import ExpressionError, Printed, as_text
from figwright.records.tolerance import is_number

# What the expression now being evaluated has compared, in words.
comparisons: ContextVar[list[str]] = ContextVar("comparisons")

_OPERATORS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    ">": operator.gt,
    ">=": operator.ge,
    "<": operator.lt,
    "<=": operator.le,
    "in": lambda item, group: item in group,
    "not in": lambda item, group: item not in group,
}
SPELLINGS = {sign: sign for sign in _OPERATORS} | {
    **dict.fromkeys(("eq", "equalto"), "=="),
    **dict.fromkeys(("gt", "greaterthan"), ">"),
    **dict.fromkeys(("lt", "lessthan"), "<"),
    **dict.fromkeys(("ge", "gteq"), ">="),
    **dict.fromkeys(("le", "lteq"), "<="),
    "ne": "!=",
    "notin": "not in",
}
"""The sign for each name that Jinja gives a comparison, as an operator or as a test."""


def compare_chain(operands: list[Any], names: tuple[str, ...]) -> bool:
    """A chain such as `a < b <= c`, which is noted in `comparisons`."""
    holds, text = True, brief(defined(operands[0]))
    for name, left, right in zip(names, operands, operands[1:], strict=False):
        holds &= compared(left, SPELLINGS[name], right)
        text += f" {SPELLINGS[name]} {brief(defined(right))}"
    comparisons.get([]).append(text)
    return holds


def compared(left: Any, sign: str, right: Any) -> bool:
    left, right = (list(side) if isinstance(side, tuple) else defined(side) for side in (left, right))
    if isinstance(right, list | str):
        spend(len(right) // 8)
    _check(sign, left, right)
    return _OPERATORS[sign](left, right)


def _check(sign: str, left: Any, right: Any) -> None:
    for one, other in ((left, right), (right, left)):
        if isinstance(one, float) and math.isnan(one):
            raise ExpressionError("this compares NaN, which is neither larger nor smaller than anything")
        if sign.endswith("in"):
            continue
        if callable(one) or (isinstance(one, Mapping) and isinstance(other, int | float)):
            raise ExpressionError(f"this compares {brief(one)} with {brief(other)}. Name a result.")
        # As text, 9 is larger than 10, and equal to no number.
        if isinstance(one, Printed) and (sign not in ("==", "!=") or is_number(other)):
            raise ExpressionError(f'{brief(one)} is text by now. Compare the number, or use "| round".')
        # Python orders two lists by their first entries that differ, and finds no list equal to a number.
        if isinstance(one, list) and (sign not in ("==", "!=") or isinstance(other, int | float)):
            raise ExpressionError(
                f'"{sign}" does not compare the list {brief(one)} entry by entry. '
                'Use "| max" or "| min", or pick an entry with at().'
            )


def defined(value: Any) -> Any:
    """Even a strict Undefined fails only when it is used, and `is` or `isinstance` is no use."""
    if isinstance(value, Undefined):
        value._fail_with_undefined_error()
    return value


def holds_nan(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return any(map(holds_nan, value))
    return isinstance(value, float) and math.isnan(value)


def brief(value: Any) -> str:
    """A value as a message shows it."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(brief, value[:6]))}{', …' if len(value) > 6 else ''}]"
    if callable(value):
        return "a function"
    if isinstance(value, Mapping):
        return "a group of values"
    if isinstance(value, str):
        return f'"{value}"'
    return as_text(value) if is_number(value) else str(value).lower()
