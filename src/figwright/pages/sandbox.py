"""The Jinja in which expressions run: sandboxed, strict, and with the filters for numbers."""

import math
from collections.abc import Callable
from typing import Any

from jinja2 import StrictUndefined, Undefined, nodes
from jinja2.parser import Parser
from jinja2.runtime import Context, LoopContext
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import Namespace

from figwright.pages.allowance import before_call, metered, weigh
from figwright.pages.values import ExpressionError, Printed, as_text
from figwright.pages.views import View
from figwright.records import formatting
from figwright.records.tolerance import is_number

# The rest of Jinja's filters and of Python's methods are for layout, or could fill the memory.
_FILTERS = """abs capitalize count default dictsort first float format int items join last length list lower
map max min reject rejectattr replace reverse round safe select selectattr sort string sum title trim unique
upper"""
_METHODS = """capitalize count endswith format get index is_integer items join keys lower replace split
startswith strip title upper values"""
FUNCTIONS: dict[str, Any] = {
    **{name: getattr(math, name) for name in ("sqrt", "log", "log2", "log10", "exp", "pi")},
    "abs": abs,
    "min": min,
    "max": max,
    "all": all,
    "any": any,
    "zip": zip,
    "dict": dict,
}


class MathsParser(Parser):
    def parse_pow(self) -> nodes.Expr:
        """Jinja reads -2**2 as 4."""
        negated = self.stream.current.type == "sub"
        power = super().parse_pow()
        if negated and isinstance(power, nodes.Pow) and isinstance(power.left, nodes.Neg):
            return nodes.Neg(
                nodes.Pow(power.left.node, power.right, lineno=power.lineno), lineno=power.lineno
            )
        return power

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
        self.filters = {name: metered(name, self.filters[name]) for name in _FILTERS.split()} | {
            "sig": _number_filter(formatting.significant, least=1),
            "fixed": _number_filter(formatting.fixed, least=0),
            "percent": _number_filter(formatting.percent, least=0),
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
        return super().call_binop(context, operator, left, right)

    def call(self, context: Context, function: Any, /, *arguments: Any, **named: Any) -> Any:  # type: ignore[override]
        text = getattr(getattr(function, "__wrapped__", function), "__self__", None)
        if isinstance(text, str):
            before_call(function.__name__, (text, *arguments, *named.values()))
        result = super().call(context, function, *arguments, **named)
        weigh(result if isinstance(result, range) else [*arguments])
        return result


def _number_filter(write: Callable[..., str], least: int) -> Callable[..., Any]:
    def written(value: Any, *digits: int) -> Any:
        if isinstance(value, list):
            return [written(item, *digits) for item in value]
        if not is_number(value):
            raise ExpressionError(f"only a number can be rounded, and this is {as_text(defined(value))}")
        if not all(isinstance(count, int) and least <= count <= 30 for count in digits):
            raise ExpressionError(f"the number of digits must be from {least} to 30")
        text = Printed(write(value, getattr(value, "tolerance", None), *digits))
        text.source = getattr(value, "source", None)
        return text

    return written


def defined(value: Any) -> Any:
    if isinstance(value, Undefined):
        value._fail_with_undefined_error()
    return value


sandbox = Sandbox()
