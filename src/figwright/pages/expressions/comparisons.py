"""Comparisons that refuse to answer where Python's answer would mislead."""

import math
import operator
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from typing import Any

from figwright.pages.expressions.values import ExpressionError, as_text
from figwright.records.tolerance import is_number

# What the expression now being evaluated has compared, in words.
comparisons: ContextVar[list[str]] = ContextVar("comparisons")

_OPERATORS: dict[str, tuple[str, Callable[[Any, Any], bool]]] = {
    "eq": ("==", operator.eq),
    "ne": ("!=", operator.ne),
    "gt": (">", operator.gt),
    "gteq": (">=", operator.ge),
    "lt": ("<", operator.lt),
    "lteq": ("<=", operator.le),
    "in": ("in", lambda item, group: item in group),
    "notin": ("not in", lambda item, group: item not in group),
}


def compare(operands: list[Any], names: tuple[str, ...]) -> bool:
    """A chain such as `a < b <= c`, with its operators under Jinja's names."""
    operands = [list(operand) if isinstance(operand, tuple) else operand for operand in operands]
    holds, text = True, brief(operands[0])
    for name, left, right in zip(names, operands, operands[1:], strict=False):
        sign, test = _OPERATORS[name]
        _check(sign, left, right)
        holds, text = holds and test(left, right), f"{text} {sign} {brief(right)}"
    comparisons.get([]).append(text)
    return holds


def _check(sign: str, left: Any, right: Any) -> None:
    for one, other in ((left, right), (right, left)):
        if isinstance(one, float) and math.isnan(one):
            raise ExpressionError("this compares NaN, which is neither larger nor smaller than anything")
        if sign.endswith("in"):
            continue
        if callable(one) or (isinstance(one, Mapping) and isinstance(other, int | float)):
            raise ExpressionError(f"this compares {brief(one)} with {brief(other)}. Name a result.")
        # Python orders two lists by their first entries that differ, and finds no list equal to a number.
        if isinstance(one, list) and (sign not in ("==", "!=") or isinstance(other, int | float)):
            raise ExpressionError(
                f'"{sign}" does not compare the list {brief(one)} entry by entry. '
                'Use "| max" or "| min", or pick an entry with at().'
            )


def holds_nan(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return any(map(holds_nan, value))
    return isinstance(value, float) and math.isnan(value)


def brief(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(brief, value[:6]))}{', …' if len(value) > 6 else ''}]"
    if isinstance(value, Mapping) or callable(value):
        return "a function" if callable(value) else "a group of values"
    return (
        f'"{value}"' if isinstance(value, str) else as_text(value) if is_number(value) else str(value).lower()
    )
