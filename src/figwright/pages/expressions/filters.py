"""The functions, filters and tests that every expression has. Where Jinja's would mislead, ours stand in."""

import math
from collections.abc import Callable, Iterable, Mapping
from functools import partial, wraps
from typing import Any

from jinja2 import Environment, pass_environment
from jinja2.defaults import DEFAULT_FILTERS, DEFAULT_TESTS
from jinja2.filters import do_round, make_attrgetter
from jinja2.sandbox import safe_range
from jinja2.utils import Namespace

from figwright.pages.expressions.allowance import metered
from figwright.pages.expressions.comparisons import SPELLINGS, compared, defined, holds_nan
from figwright.pages.expressions.values import Counted, ExpressionError, Printed, Rounded, as_text
from figwright.records import formatting
from figwright.records.tolerance import is_number

# The rest of Jinja's filters are for layout, or could fill the memory.
_KEPT = """abs capitalize count default dictsort first format items last length list lower map reject
rejectattr replace reverse select selectattr sort sum title trim unique upper"""


def _entries(items: Iterable[Any]) -> list[Any]:
    """Python goes through a mapping's keys, so `all` of one would always be true."""
    if isinstance(items, Mapping):
        raise ExpressionError("this is a group of values, not a list. Name one, or write .values().")
    return [*map(defined, items)]


def _holds_a_nan(keys: list[Any]) -> bool:
    """Python's `max` and `min` return a NaN or pass over it, depending on where it stands."""
    if any(isinstance(key, list) for key in keys):
        raise ExpressionError('lists have no order. Take "| max" or "| min" of each, or join them with "+".')
    return holds_nan(keys)


def _extreme_function(pick: Callable[..., Any], *values: Any, **named: Any) -> Any:
    entries = _entries(values[0] if len(values) == 1 else values)
    return math.nan if _holds_a_nan(entries) else pick(entries, **named)


def _extreme_filter(name: str) -> Callable[..., Any]:
    @pass_environment
    def extreme(jinja: Environment, items: Any, case_sensitive: bool = False, attribute: Any = None) -> Any:
        entries = _entries(items)
        if _holds_a_nan([*map(make_attrgetter(jinja, attribute), entries)]):
            return math.nan
        return DEFAULT_FILTERS[name](jinja, entries, case_sensitive, attribute)

    return extreme


def _zip(*lists: Iterable[Any]) -> list[tuple[Any, ...]]:
    """A list, since one that `set` has named may be read twice."""
    return list(zip(*lists, strict=False))


@pass_environment
def _join(jinja: Environment, items: Any, d: Any = "", attribute: str | int | None = None) -> str:
    picked = map(make_attrgetter(jinja, attribute), items)
    return as_text(d).join(as_text(defined(item)) for item in picked)


def _round(value: Any, precision: int = 0, method: Any = "common") -> Any:
    if not isinstance(result := do_round(defined(value), precision, method), float):
        return result
    rounded = Rounded(result)
    rounded.places = precision
    rounded.source, rounded.tolerance = getattr(value, "source", None), getattr(value, "tolerance", None)
    return rounded


def _number_filter(write: Callable[..., str], least: int) -> Callable[..., Any]:
    def written(value: Any, n: int | None = None) -> Any:
        digits = () if n is None else (n,)
        if isinstance(value, list):
            return [written(item, n) for item in value]
        if not is_number(value):
            raise ExpressionError(f"only a number can be rounded, and this is {as_text(defined(value))}")
        if not all(isinstance(count, int) and least <= count <= 30 for count in digits):
            raise ExpressionError(f"the number of digits must be from {least} to 30")
        text = Printed(write(value, getattr(value, "tolerance", None), *digits))
        text.source = getattr(value, "source", None)
        return text

    return written


def counted(number: Any, singular: str, plural: str | None = None) -> Counted:
    """The noun agrees with the number as it is printed."""
    if not (is_number(defined(number)) or isinstance(number, Printed)):
        raise ExpressionError('counted() takes a number. To count a list, write "| length | counted(…)".')
    noun = singular if as_text(number) == "1" else plural or f"{singular}s"
    text = Counted(f"{as_text(number)} {noun}")
    text.number = number
    return text


def _test(name: str, test: Any) -> Callable[..., bool]:
    """As strict as an operator. To Jinja, an entry that does not exist "is not none"."""
    if name.endswith("defined"):
        return test
    if name in SPELLINGS:
        return lambda left, right: compared(left, SPELLINGS[name], right)
    strict = wraps(test)(lambda *arguments, **named: test(*map(defined, arguments), **named))
    # These three apply "%", which formats a text.
    return metered("%", strict) if name in ("odd", "even", "divisibleby") else strict


FUNCTIONS: dict[str, Any] = {
    **{name: getattr(math, name) for name in ("sqrt", "log", "log2", "log10", "exp", "pi")},
    "abs": abs,
    "min": partial(_extreme_function, min),
    "max": partial(_extreme_function, max),
    "all": lambda items: all(_entries(items)),
    "any": lambda items: any(_entries(items)),
    "zip": _zip,
    "dict": dict,
    "range": safe_range,
    "namespace": Namespace,
}
_FILTERS: dict[str, Any] = {
    **{name: DEFAULT_FILTERS[name] for name in _KEPT.split()},
    "max": _extreme_filter("max"),
    "min": _extreme_filter("min"),
    # Jinja's own make 0 of what is no number, and write a float with all its digits.
    "int": int,
    "float": float,
    "string": as_text,
    "join": _join,
    "round": _round,
    # A value is text on a page whatever its filters.
    "safe": lambda value: value,
    "sig": _number_filter(formatting.significant, least=1),
    "fixed": _number_filter(formatting.fixed, least=0),
    "percent": _number_filter(formatting.percent, least=0),
    "counted": counted,
}
FILTERS = {name: metered(name, function) for name, function in _FILTERS.items()}
TESTS: dict[str, Any] = {name: _test(name, test) for name, test in DEFAULT_TESTS.items()}
