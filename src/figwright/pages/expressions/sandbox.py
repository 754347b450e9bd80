"""The Jinja in which expressions run: sandboxed, strict, and with the filters for numbers."""

import math
from collections.abc import Callable
from functools import wraps
from typing import Any

from jinja2 import StrictUndefined, Undefined, nodes
from jinja2.filters import do_round, make_attrgetter
from jinja2.parser import Parser
from jinja2.runtime import Context, LoopContext
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import Namespace

from figwright.pages.expressions.allowance import before_call, metered, weigh
from figwright.pages.expressions.comparisons import compare, holds_nan
from figwright.pages.expressions.record_view import View
from figwright.pages.expressions.values import Counted, ExpressionError, Printed, Rounded, Sourced, as_text
from figwright.records import formatting
from figwright.records.tolerance import is_number

# The rest of Jinja's filters and of Python's methods are for layout, or could fill the memory.
_FILTERS = """abs capitalize count default dictsort first float format int items join last length list lower
map max min reject rejectattr replace reverse round safe select selectattr sort string sum title trim unique
upper"""
_METHODS = """capitalize count endswith format get index is_integer items join keys lower replace split
startswith strip title upper values"""


def _extreme(function: Callable[..., Any]) -> Callable[..., Any]:
    """Python's `max` and `min` return a NaN or pass over it, depending on where it stands."""

    @wraps(function)
    def extreme(*arguments: Any, **named: Any) -> Any:
        return math.nan if holds_nan(arguments) else function(*arguments, **named)

    return extreme


FUNCTIONS: dict[str, Any] = {
    **{name: getattr(math, name) for name in ("sqrt", "log", "log2", "log10", "exp", "pi")},
    "abs": abs,
    "min": _extreme(min),
    "max": _extreme(max),
    "all": all,
    "any": any,
    "zip": zip,
    "dict": dict,
}


class MathsParser(Parser):
    def parse_pow(self) -> nodes.Expr:
        """Jinja reads -2**2 as 4, and 2**3**2 as 64."""
        negated, line = self.stream.current.type == "sub", self.stream.current.lineno
        base = self.parse_unary()
        if not self.stream.skip_if("pow"):
            return base
        if negated and isinstance(base, nodes.Neg):
            return nodes.Neg(nodes.Pow(base.node, self.parse_pow(), lineno=line), lineno=line)
        return nodes.Pow(base, self.parse_pow(), lineno=line)

    def parse_compare(self) -> nodes.Expr:
        chain = super().parse_compare()
        if not isinstance(chain, nodes.Compare):
            return chain
        operands = nodes.List([chain.expr, *(each.expr for each in chain.ops)], lineno=chain.lineno)
        names = nodes.Const(tuple(each.op for each in chain.ops), lineno=chain.lineno)
        return nodes.Filter(operands, "_compare", [names], [], None, None, lineno=chain.lineno)

    def parse_concat(self) -> nodes.Expr:
        """As a filter, `~` spends from the allowance."""
        joined = super().parse_concat()
        if not isinstance(joined, nodes.Concat):
            return joined
        parts = nodes.List(joined.nodes, lineno=joined.lineno)
        return nodes.Filter(parts, "join", [], [], None, None, lineno=joined.lineno)


class Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset(("+", "*", "**", "%"))

    def __init__(self) -> None:
        super().__init__(undefined=StrictUndefined, optimized=False)
        self.globals = FUNCTIONS | {name: self.globals[name] for name in ("range", "namespace")}
        self.tests |= {
            name: _strict(test) for name, test in self.tests.items() if not name.endswith("defined")
        }
        self.filters |= {
            "max": _extreme(self.filters["max"]),
            "min": _extreme(self.filters["min"]),
            # Jinja's own make 0 of what is no number, and write a float with all its digits.
            "int": int,
            "float": float,
            "string": as_text,
            "join": _join,
            "round": _round,
        }
        self.filters = {name: metered(name, self.filters[name]) for name in _FILTERS.split()} | {
            "_compare": lambda operands, names: compare([*map(defined, operands)], names),
            "sig": _number_filter(formatting.significant, least=1),
            "fixed": _number_filter(formatting.fixed, least=0),
            "percent": _number_filter(formatting.percent, least=0),
            "counted": metered("counted", _counted),
        }

    def _parse(self, source: str, name: str | None, filename: str | None) -> nodes.Template:
        return MathsParser(self, source, name, filename).parse()

    def getattr(self, obj: Any, attribute: str) -> Any:
        return obj.attribute(attribute) if isinstance(obj, View) else super().getattr(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        return obj[argument] if isinstance(obj, View) else super().getitem(obj, argument)

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        allowed = isinstance(obj, LoopContext | Namespace) or attr in _METHODS.split()
        return allowed and super().is_safe_attribute(obj, attr, value)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        before_call(operator, (left, right))
        if operator == "*" and any(map(_is_series, (left, right))):
            raise ExpressionError('"*" would repeat this list, and not scale it. Pick an entry first.')
        return super().call_binop(context, operator, left, right)

    def call(self, context: Context, function: Any, /, *arguments: Any, **named: Any) -> Any:
        text = getattr(getattr(function, "__wrapped__", function), "__self__", None)
        if isinstance(text, str):
            before_call(function.__name__, (text, *arguments, *named.values()))
        result = super().call(context, function, *arguments, **named)
        weigh(result if isinstance(result, range) else [*arguments])
        return result


def _is_series(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(item, Sourced) for item in value)


def _strict(test: Any) -> Callable[..., bool]:
    """To Jinja, an entry that does not exist "is not none"."""
    return wraps(test)(lambda *arguments, **named: test(*map(defined, arguments), **named))


def _join(items: Any, d: Any = "", attribute: str | int | None = None) -> str:
    picked = map(make_attrgetter(sandbox, attribute), items)
    return as_text(d).join(as_text(defined(item)) for item in picked)


def _round(value: Any, precision: int = 0, method: Any = "common") -> Any:
    if not isinstance(result := do_round(defined(value), precision, method), float):
        return result
    rounded = Rounded(result)
    rounded.places, rounded.source = precision, getattr(value, "source", None)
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


def _counted(number: Any, singular: str, plural: str | None = None) -> Counted:
    """The noun agrees with the number as it is printed."""
    if not (is_number(defined(number)) or isinstance(number, Printed)):
        raise ExpressionError('counted() takes a number. To count a list, write "| length | counted(…)".')
    noun = singular if as_text(number) == "1" else plural or f"{singular}s"
    counted = Counted(f"{as_text(number)} {noun}")
    counted.number = number
    return counted


def defined(value: Any) -> Any:
    if isinstance(value, Undefined):
        value._fail_with_undefined_error()
    return value


sandbox = Sandbox()
